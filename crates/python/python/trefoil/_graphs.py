"""Graphs of NetworkX, and pairs of nodes."""

from collections.abc import Hashable, Iterable
from typing import Any, Protocol, TypeAlias, runtime_checkable

from trefoil._keywords import plain
from trefoil.errors import InputError


@runtime_checkable
class NetworkXGraph(Protocol):
    """What is used of a graph of NetworkX, which need not be installed."""

    @property
    def nodes(self) -> Any: ...
    @property
    def edges(self) -> Any: ...
    def is_directed(self) -> bool: ...


GraphLike: TypeAlias = NetworkXGraph | Iterable[Iterable[Any]]


class Graph:
    """A user's graph, with its nodes numbered."""

    def __init__(self, graph: GraphLike, directed: bool | None) -> None:
        self._indices: dict[Hashable, int] = {}
        if directed not in (None, False, True):
            raise InputError(f"`directed` is True or False, not {directed!r:.60}")
        if isinstance(graph, NetworkXGraph):
            if directed and not graph.is_directed():
                raise InputError("this graph's edges have no directions to keep; `to_directed()` gives each both")
            self._indices.update((node, index) for index, node in enumerate(graph.nodes))
            pairs, directed = graph.edges(), graph.is_directed() if directed is None else directed
        elif isinstance(graph, str | bytes | dict) or not isinstance(graph, Iterable):
            raise TypeError(f"expected a graph of NetworkX or pairs of nodes, not {type(graph).__name__}")
        else:
            pairs = plain(graph)
        edges = [self._edge(pair) for pair in pairs]
        self.nodes = tuple(self._indices)
        self.listed = (_names(self.nodes), edges, bool(directed))

    def _edge(self, pair: Any) -> tuple[int, int]:
        indices = self._indices
        try:
            first, second = pair
        except (TypeError, ValueError):
            raise InputError(f"an edge is a pair of nodes, and {pair!r:.60} is not") from None
        return indices.setdefault(first, len(indices)), indices.setdefault(second, len(indices))

    def index(self, node: Hashable, role: str) -> int:
        """The number of a node that is given as `role`."""
        if node not in self._indices:
            raise InputError(f"`{role}` has {node!r:.60}, but the graph has no such node")
        return self._indices[node]


def _names(nodes: tuple[Hashable, ...]) -> list[str]:
    """What pictures and files call the nodes. No two are called alike, as 1 and "1" would be."""
    for show in (str, repr):
        names = [show(node) for node in nodes]
        if len(set(names)) == len(names):
            return names
    return [f"{index}: {node}" for index, node in enumerate(nodes)]
