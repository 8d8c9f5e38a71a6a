"""Bob's chain, path covers, and Hamiltonian cycles and paths."""

from collections.abc import Hashable
from typing import Any, Literal, TypedDict, Unpack, overload

from trefoil import _native
from trefoil._graphs import Graph, GraphLike
from trefoil._instance import Instance
from trefoil._keywords import filled
from trefoil.solutions import Cycle, Paths, Steps


class WithoutEnds(TypedDict, total=False):
    rule: str
    directed: bool | None


class Keys(WithoutEnds, total=False):
    source: Hashable
    target: Hashable


@overload
def chain(
    graph: GraphLike, *, task: Literal["straighten"] | None = None, **keys: Unpack[WithoutEnds]
) -> Instance[Steps]: ...
@overload
def chain(
    graph: GraphLike, *, task: Literal["cover", "path"] | None = None, **keys: Unpack[Keys]
) -> Instance[Paths]: ...
@overload
def chain(graph: GraphLike, *, task: Literal["cycle"], **keys: Unpack[Keys]) -> Instance[Cycle]: ...
@overload
def chain(graph: GraphLike, *, task: str, **keys: Unpack[Keys]) -> Instance[Any]: ...
def chain(graph: GraphLike, *, task: str | None = None, **keys: Unpack[Keys]) -> Instance[Any]:
    """A question about a graph of NetworkX, or about a list or an array of pairs. Solutions have its own nodes.

    task: `straighten` for a tree; `cover`, `cycle` or `path` for any graph.
        By default it is `straighten`, or with an end `path`.
    rule: what a step of `straighten` may do: `keep-end` (the default) or `free`.
    directed: whether each edge leads only from its first node to its second; by default, as the graph says.
    source, target: the nodes at which a `path` has to begin and end.
    """
    given = filled("chain", keys, Keys.__annotations__)
    numbered = Graph(graph, given["directed"])
    names = numbered.listed[0]
    ends = [None if given[end] is None else names[numbered.index(given[end], end)] for end in ("source", "target")]
    task = task or ("straighten" if ends == [None, None] else "path")
    return Instance(_native.chain(numbered.listed, task, given["rule"] or "keep-end", ends), numbered.nodes)
