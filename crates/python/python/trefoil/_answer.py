"""An answer."""

import json
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar, cast

from trefoil import _native
from trefoil._instance import Instance
from trefoil._showing import picture
from trefoil._wording import in_python
from trefoil.solutions import Stats

S = TypeVar("S", covariant=True)


class Answer(Generic[S]):
    """A checked answer, whose solutions are of the class S.

    It prints as the command line prints it, draws itself in Jupyter, and can be pickled if its nodes can.
    """

    instance: Instance[S]
    status: Literal["optimal", "feasible", "infeasible", "unknown"]
    """`optimal` and `infeasible` are proven."""
    value: int | None
    """The value of the solution, if there is one and the task has values."""
    bound: int | None
    """No solution is better than this."""
    optima: int | None
    """With `count_only`: how many optimal solutions were counted."""
    complete: bool | None
    """With `all` or `count_only`: whether there are no others."""
    ended_by: str | None
    """If there may be: the cap or the limit that came first."""
    backend: str
    """The backend that was asked for, or else the one that proved the bound, or `direct`."""
    found_by: str | None
    proved_by: str | None
    method: str | None
    """How the bound was proven, in words."""
    evidence: str | None
    """What stands behind the bound, such as `certificate` or `exhaustive-search`."""
    reason: str | None
    """Why there is no solution, or what was out of reach."""
    checks: tuple[str, ...]
    """The checks that it passed beyond its replay by the rules."""
    claim: Literal["confirmed", "unconfirmed"] | None
    """After `check`: whether its status, value and bound were established."""
    certificate: Path | None
    no_certificate: str | None
    """Why there is no certificate, if one was asked for."""
    seconds: float
    stats: Stats | None
    interrupted: bool
    """Whether Ctrl-C ended the search. A loop of searches can test this to end too."""

    def __init__(self, instance: Instance[S], native: _native.Answer, interrupted: bool = False) -> None:
        self._native = native
        self.instance = instance
        self.interrupted = interrupted
        vars(self).update(native.fields())
        self.ended_by = self.ended_by and in_python(self.ended_by)
        self.no_certificate = self.no_certificate and in_python(self.no_certificate)

    @cached_property
    def solution(self) -> S | None:
        """The best solution found."""
        return cast(S | None, self._native.solution(self.instance.nodes))

    @cached_property
    def solutions(self) -> list[S]:
        """With `all`: the optimal solutions."""
        return self._native.solutions(self.instance.nodes)

    def to_json(self) -> str:
        """The line that `trefoil solve --json` prints. It counts from 1, and has the names of nodes."""
        return self._native.to_json()

    def to_dict(self) -> dict[str, Any]:
        """The keys of that line."""
        return dict(json.loads(self.to_json()))

    def svg(self, view: Literal["solution", "strip", "animation", "histogram"] = "solution") -> str:
        """Its picture: the solution, a frame after each move, the moves in a loop, or the chart of a histogram."""
        return self._native.svg(view)

    def _repr_svg_(self) -> str | None:
        return picture(self.svg)

    def __str__(self) -> str:
        return self._native.text()

    def __repr__(self) -> str:
        figures = {"value": self.value, "bound": self.bound}
        shown = "".join(f", {name} {figure}" for name, figure in figures.items() if figure is not None)
        return f"<trefoil.Answer: {self.status}{shown}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Answer):
            return NotImplemented
        return self.instance == other.instance and self.to_json() == other.to_json()

    def __hash__(self) -> int:
        return hash(self.to_json())

    def __getstate__(self) -> dict[str, Any]:
        return {"json": self._native.store(), "nodes": self.instance._nodes, "interrupted": self.interrupted}

    def __setstate__(self, state: dict[str, Any]) -> None:
        native = _native.Answer.restore(state["json"])
        Answer.__init__(self, Instance(native.instance(), state["nodes"]), native, state["interrupted"])
