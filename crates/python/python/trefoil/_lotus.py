"""25 Lotus Flowers, Ginkgo and other rotating pieces."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, SupportsIndex, TypedDict, Unpack, overload

from trefoil._grids import GridLike, cells, from_one
from trefoil._instance import Instance
from trefoil._keywords import filled, plain
from trefoil._reading import of_keys
from trefoil.errors import InputError
from trefoil.solutions import Count, Farthest, Layout, Measures, Pair, Plan

Start = GridLike | None
Extremal = Literal["min-independent", "max-independent", "min-dependents", "max-dependents"]


class Keys(TypedDict, total=False):
    puzzle: str
    radius: SupportsIndex
    board: GridLike
    locked: Iterable[Iterable[int] | str]
    require: Mapping[str, object]
    lattice: str
    piece: Mapping[str, Iterable[int]]


@overload
def lotus(
    start: Start = None, *, goal: GridLike, task: Literal["transform"] | None = None, **keys: Unpack[Keys]
) -> Instance[Plan]: ...
@overload
def lotus(
    start: Start = None, *, task: Literal["measure"] | None = None, **keys: Unpack[Keys]
) -> Instance[Measures]: ...
@overload
def lotus(start: Start = None, *, task: Extremal, **keys: Unpack[Keys]) -> Instance[Layout]: ...
@overload
def lotus(start: Start = None, *, task: Literal["count"], **keys: Unpack[Keys]) -> Instance[Count]: ...
@overload
def lotus(start: Start = None, *, task: Literal["farthest"], **keys: Unpack[Keys]) -> Instance[Farthest]: ...
@overload
def lotus(start: Start = None, *, task: Literal["most-work"], **keys: Unpack[Keys]) -> Instance[Pair]: ...
@overload
def lotus(start: Start = None, *, goal: Start = None, task: str | None, **keys: Unpack[Keys]) -> Instance[Any]: ...
def lotus(start: Start = None, *, goal: Start = None, task: str | None = None, **keys: Unpack[Keys]) -> Instance[Any]:
    """A board of rotating pieces. By default it has the 25 Lotus Flowers, in the diagonal layout.

    start: degrees for each peg and None or NaN for none, as nested lists or an array; or text, as a file has it; or a
        name, such as `reverse`.
    goal: the same, with "?" where any position will do; or `mirror`; or an extremal task.
    task: `transform` (the default with a goal), `measure` (the default without), `min-independent`, `max-independent`,
        `min-dependents`, `max-dependents`, `count`, `farthest` or `most-work`.
    puzzle: `lotus` or `ginkgo`.
    radius, board: the board as a disc, or as a grid with 1 or "o" for each peg, unless the start shows it.
    locked: the (row, col) of each piece that never turns.
    require: side conditions, such as {"independent": (2, 4), "symmetry": "mirror", "pinned": [(2, 3, 0)]}.
    lattice, piece: another puzzle of the family, such as "square" and {"positions": [0, 90], "blocks": [0, 90]}.
    """
    given = filled("lotus", keys, Keys.__annotations__)
    given.update(puzzle=given["puzzle"] or "lotus", board=_pegs(cells(given["board"])))
    if given["puzzle"].lower() not in ("lotus", "ginkgo"):
        raise InputError(f"`puzzle` is `lotus` or `ginkgo` here, not {given['puzzle']!r:.60}")
    if given["locked"] is not None:
        given["locked"] = [peg if isinstance(peg, str) else _placed(peg, "locked") for peg in given["locked"]]
    if isinstance(given["require"], Mapping):
        given["require"] = {key: _condition(key, value) for key, value in given["require"].items()}
    return of_keys({**given, "task": task, "start": cells(start), "goal": cells(goal)})


def _condition(key: str, value: Any) -> Any:
    if key == "pinned" and value is not None:
        return [_placed(pin, key) for pin in value]
    if isinstance(value, range):
        if value.step != 1 or not value:
            raise InputError(f"`{key}` is a number, (low, high), or a range with no gaps; not {value}")
        return [value[0], value[-1]]
    return value


def _pegs(board: Any) -> Any:
    """A board's grid, with the letters of a file for 1 and 0."""
    if isinstance(board, list):
        return [_pegs(item) for item in board]
    return {1: "o", 0: "."}.get(board, board)


def _placed(item: Any, key: str) -> list[Any]:
    """A row, a column and whatever follows them, as a file counts."""
    if not isinstance(item, Iterable):
        raise InputError(f"`{key}` is a list of places, such as [(2, 3)], and {item!r:.60} is none")
    numbers = list(plain(item))
    return [from_one(index, key) for index in numbers[:2]] + numbers[2:]
