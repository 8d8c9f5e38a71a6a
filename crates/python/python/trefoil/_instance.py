"""An instance."""

import json
from functools import cached_property
from typing import Any, Generic, TypeVar

from trefoil import _native
from trefoil._showing import picture
from trefoil._wording import in_python

S = TypeVar("S", covariant=True)


class Instance(Generic[S]):
    """A valid puzzle and the question asked of it, whose solutions are of the class S.

    It prints as text, draws itself in Jupyter, and can be pickled if its nodes can.

    puzzle: wheel, lights, lotus, ginkgo or chain.
    rule: the rule, if the task depends on one.
    notes: what was assumed or dropped in reading it.
    task, title: the question asked, and what its file calls it.
    """

    puzzle: str
    task: str
    rule: str | None
    title: str | None
    notes: tuple[str, ...]

    def __init__(self, native: _native.Instance, nodes: tuple[Any, ...] | None = None) -> None:
        if not isinstance(native, _native.Instance):
            raise TypeError("an instance comes from wheel(), lights(), lotus(), chain(), parse() or read()")
        self._native = native
        self._nodes = nodes
        self.puzzle, self.task, self.rule, self.title = native.puzzle, native.task, native.rule, native.title
        self.notes = tuple(map(in_python, native.notes))

    @cached_property
    def nodes(self) -> tuple[Any, ...] | None:
        """The nodes of its graph, if it has one: the objects that it was built of, or the names in its file."""
        if self._nodes is not None:
            return self._nodes
        names = self._native.names()
        return None if names is None else tuple(names)

    def to_toml(self) -> str:
        """Its file, which `parse` and the command line read."""
        return self._native.to_toml()

    def to_dict(self) -> dict[str, Any]:
        """The keys of that file."""
        return dict(json.loads(self._native.to_json()))

    def svg(self) -> str:
        """Its picture, without its solution."""
        return self._native.svg()

    def _repr_svg_(self) -> str | None:
        return picture(self.svg)

    def __str__(self) -> str:
        return self._native.text()

    def __repr__(self) -> str:
        size = "" if self.nodes is None else f", {len(self.nodes)} nodes"
        return f"<trefoil.Instance: {self.puzzle}, {self.task}{size}>"

    def __eq__(self, other: object) -> bool:
        return self._native == other._native if isinstance(other, Instance) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(line for line in self.to_toml().splitlines() if not line.startswith("title = ")))

    def __getstate__(self) -> dict[str, Any]:
        return {"toml": self.to_toml(), "nodes": self._nodes, "notes": self.notes}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Instance.__init__(self, _native.parse(state["toml"].encode(), "pickle.toml", None)[0], state["nodes"])
        self.notes = state["notes"]
