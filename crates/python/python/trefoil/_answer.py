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

    status: `optimal` and `infeasible` are proven.
    value: the value of the solution, if there is one and the task has values.
    bound: no solution is better than this.
    optima: with `count_only`: how many optimal solutions were counted.
    complete: with `all` or `count_only`: whether there are no others.
    ended_by: if there may be: the cap or the limit that came first.
    backend: the backend that was asked for, or else the one that proved the bound, or `direct`.
    method: how the bound was proven, in words.
    evidence: what stands behind the bound, such as `certificate` or `exhaustive-search`.
    reason: why there is no solution, or what was out of reach.
    checks: the checks that it passed beyond its replay by the rules.
    claim: after `check`: whether its status, value and bound were established.
    no_certificate: why there is no certificate, if one was asked for.
    interrupted: whether Ctrl-C ended the search. A loop of searches can test this to end too.
    count: the count, for a task that has one in place of a value.
    found_by, proved_by: the backend that found the solution, and the one that proved the bound; or `direct`.
    certificate, stats: the folder and the Stats, if they were asked for.
    seconds: the time to solve and check.
    """

    instance: Instance[S]
    status: Literal["optimal", "feasible", "infeasible", "unknown"]
    value: int | None
    bound: int | None
    count: int | None
    optima: int | None
    complete: bool | None
    ended_by: str | None
    backend: str
    found_by: str | None
    proved_by: str | None
    method: str | None
    evidence: str | None
    reason: str | None
    checks: tuple[str, ...]
    claim: Literal["confirmed", "unconfirmed"] | None
    certificate: Path | None
    no_certificate: str | None
    seconds: float
    stats: Stats | None
    interrupted: bool

    def __init__(self, instance: Instance[S], native: _native.Answer, interrupted: bool = False) -> None:
        self._native = native
        self.instance = instance
        self.interrupted = interrupted
        vars(self).update(native.fields())
        self.ended_by = self.ended_by and in_python(self.ended_by)
        self.no_certificate = self.no_certificate and in_python(self.no_certificate)

    @property
    def notes(self) -> tuple[str, ...]:
        """What was assumed or dropped in reading its instance."""
        return self.instance.notes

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
        if self.count is not None:
            shown += f", count {self.count}" if self.count < 10**30 else f", count of {self.count.bit_length()} bits"
        return f"<trefoil.Answer: {self.status}{shown}{', interrupted' if self.interrupted else ''}>"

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
