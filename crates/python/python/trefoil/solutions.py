"""What solves each task, as plain data. Rows, columns and moves count from 0."""

from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

Grid: TypeAlias = list[list[int | None]]
"""Rows of numbers, with None where there is no peg or no cell. A layout has the degrees of each piece."""


class Turn(NamedTuple):
    """The piece in a row and a column is turned to so many degrees."""

    row: int
    col: int
    to: int


class Step(NamedTuple):
    """One edge is removed and one added. Under `keep-end`, both begin with the end that stays."""

    cut: tuple[Any, Any]
    join: tuple[Any, Any]


class _Solution:
    """Solutions are equal, and hash alike, if their lists are equal."""

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(_frozen(list(vars(self).values())))


def _frozen(value: object) -> object:
    if isinstance(value, dict):
        return frozenset(value.items())
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


@dataclass(frozen=True, eq=False)
class Presses(_Solution):
    """Solves `solve`."""

    moves: list[Any]
    """The first slice of each run, the (row, col) of each press, the nodes to press, or places in `flips`."""


@dataclass(frozen=True, eq=False)
class Worst(_Solution):
    """Solves `worst`."""

    start: Any
    """A hardest start, with 1 for each lit cell: a list, a Grid, or a dict by node."""
    moves: list[Any]
    """A shortest way from it to the goal, as in Presses."""


@dataclass(frozen=True, eq=False)
class Census(_Solution):
    """Solves `census`."""

    count: int
    """The solvable starts."""
    histogram: list[int] | None
    """The same by the moves that they need, where that can be had."""


@dataclass(frozen=True, eq=False)
class Measures(_Solution):
    """Solves `measure`."""

    independent: int
    """The pieces that none blocks."""
    dependents: int
    """The largest number of dependents."""
    grid: Grid
    """Each piece's number of dependents."""


@dataclass(frozen=True, eq=False)
class Layout(_Solution):
    """Solves the four extremal tasks."""

    layout: Grid


@dataclass(frozen=True, eq=False)
class Count(_Solution):
    """Solves `count`."""

    count: int


@dataclass(frozen=True, eq=False)
class Plan(_Solution):
    """Solves `transform`."""

    moves: list[Turn]
    layout: Grid
    """The layout reached."""


@dataclass(frozen=True, eq=False)
class Farthest(_Solution):
    """Solves `farthest`."""

    moves: list[Turn]
    layout: Grid
    """One of the farthest layouts."""
    histogram: list[int]
    """The layouts by distance from the start."""


@dataclass(frozen=True, eq=False)
class Pair(_Solution):
    """Solves `most-work`."""

    start: Grid
    moves: list[Turn]
    layout: Grid


@dataclass(frozen=True, eq=False)
class Steps(_Solution):
    """Solves `straighten`."""

    steps: list[Step]


@dataclass(frozen=True, eq=False)
class Paths(_Solution):
    """Solves `cover`, and with one path `path`."""

    paths: list[list[Any]]


@dataclass(frozen=True, eq=False)
class Cycle(_Solution):
    """Solves `cycle`."""

    cycle: list[Any]
    """Each node once."""


Solution: TypeAlias = (
    Presses | Worst | Census | Measures | Layout | Count | Plan | Farthest | Pair | Steps | Paths | Cycle
)


@dataclass(frozen=True)
class Stats:
    """What a search cost. A figure is None where no solver that ran has such a thing."""

    variables: int
    """After presolve and lowering, as are the constraints."""
    constraints: int
    conflicts: int | None
    nodes: int | None
    cuts: int | None
    cores: int | None
    trace: list[tuple[float, int | None, int | None]]
    """The seconds, the value and the bound, at each change of those two."""
