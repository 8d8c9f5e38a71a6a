"""The wheel and Lights Out."""

from collections.abc import Iterable, Mapping, Set
from typing import Any, Literal, SupportsIndex, TypedDict, Unpack, overload

from trefoil import _native
from trefoil._graphs import Graph, GraphLike, NetworkXGraph
from trefoil._grids import NO_CELL, GridLike, cells, from_one
from trefoil._instance import Instance
from trefoil._keywords import filled
from trefoil._reading import of_keys
from trefoil.errors import InputError
from trefoil.solutions import Census, Presses, Worst

CLASSIC_SIZE = 5
"""The side of a board whose size nothing gives."""

State = GridLike | None


class WheelKeys(TypedDict, total=False):
    slices: SupportsIndex
    goal: State


class LightsKeys(TypedDict, total=False):
    goal: State
    size: SupportsIndex
    rows: SupportsIndex
    cols: SupportsIndex
    wrap: bool | str
    neighbours: str | Iterable[Iterable[int]]
    shape: GridLike
    flips: Iterable[Iterable[int]]
    cells: SupportsIndex
    graph: GraphLike
    directed: bool | None


@overload
def wheel(
    start: State = None, *, span: SupportsIndex, task: Literal["solve"] = ..., **keys: Unpack[WheelKeys]
) -> Instance[Presses]: ...
@overload
def wheel(
    start: State = None, *, span: SupportsIndex, task: Literal["worst"], **keys: Unpack[WheelKeys]
) -> Instance[Worst]: ...
@overload
def wheel(
    start: State = None, *, span: SupportsIndex, task: Literal["census"], **keys: Unpack[WheelKeys]
) -> Instance[Census]: ...
@overload
def wheel(start: State = None, *, span: SupportsIndex, task: str, **keys: Unpack[WheelKeys]) -> Instance[Any]: ...
def wheel(start: State = None, *, span: SupportsIndex, task: str = "solve", **keys: Unpack[WheelKeys]) -> Instance[Any]:
    """A wheel on which each move turns `span` slices in a row.

    start, goal: 1 or 0 for each slice, as text, a list or an array; or `all` or `none`. The goal is `none` by default.
    task: `solve`, `worst` or `census`. Only the first needs a start.
    slices: how many there are, unless the start shows it.
    """
    given = filled("wheel", keys, WheelKeys.__annotations__)
    states = {"start": _state(start, "start"), "goal": _state(given["goal"], "goal")}
    return of_keys({"puzzle": "wheel", "task": task, "span": span, **given, **states})


@overload
def lights(
    start: State | NetworkXGraph = None, *, task: Literal["solve"] = ..., **keys: Unpack[LightsKeys]
) -> Instance[Presses]: ...
@overload
def lights(
    start: State | NetworkXGraph = None, *, task: Literal["worst"], **keys: Unpack[LightsKeys]
) -> Instance[Worst]: ...
@overload
def lights(
    start: State | NetworkXGraph = None, *, task: Literal["census"], **keys: Unpack[LightsKeys]
) -> Instance[Census]: ...
@overload
def lights(start: State | NetworkXGraph = None, *, task: str, **keys: Unpack[LightsKeys]) -> Instance[Any]: ...
def lights(start: State | NetworkXGraph = None, *, task: str = "solve", **keys: Unpack[LightsKeys]) -> Instance[Any]:
    """Lights Out on a board or a graph, or any flip puzzle. By default it is 5 by 5, and all lit.

    start, goal: 1 or 0 for each cell, as text, nested lists or an array; or `all` or `none`. The goal is `none` by
        default. None or NaN is a hole in the board. On a graph: also the set of the lit nodes, or a dict by node.
    task: `solve`, `worst` or `census`.
    size, rows, cols: the size of the board, unless the start shows it.
    wrap: True for a torus; `rows` or `cols` for a cylinder.
    neighbours: `plus`, `king`, `knight`, `hex`, `row-column`, or a list of (rows, cols) offsets.
    shape: a grid with 1 for each cell that exists.
    flips, cells: in place of a board, the cells that each move flips, and how many cells there are.
    graph, directed: in place of a board, a graph as `chain` takes one. A graph of NetworkX can stand for the start.
    """
    given = filled("lights", keys, LightsKeys.__annotations__)
    if isinstance(start, NetworkXGraph):
        if given["graph"] is not None:
            raise InputError("there are two graphs; with `graph`, the first argument is the start")
        given["graph"], start = start, None
    if start is None and task.strip().lower() == "solve":
        start = "all"
    if given["graph"] is not None:
        return _on_graph(start, task, given)
    grids = {"start": cells(start), "goal": cells(given["goal"]), "shape": cells(given["shape"])}
    if grids["shape"] is None and given["flips"] is None:
        grids["shape"] = _outline(grids["start"]) or _outline(grids["goal"])
    states = {key: _text(grid, key, has_holes=grids["shape"] is not None) for key, grid in grids.items()}
    is_drawn = any(state not in (None, "all", "none") for state in states.values())
    if not is_drawn and all(given[key] is None for key in ("size", "rows", "cols", "flips", "cells")):
        given["size"] = CLASSIC_SIZE
    if given["flips"] is not None:
        given["flips"] = [[from_one(cell, "flips") for cell in flipped] for flipped in given["flips"]]
    return of_keys({"puzzle": "lights", "task": task, **given, **states})


def _outline(grid: Any) -> list[list[int]] | None:
    """The shape of a board that a grid shows, if it has holes."""
    if not isinstance(grid, list):
        return None
    rows = [row for row in grid if isinstance(row, list)] or [grid]
    shape = [[int(cell is not NO_CELL) for cell in row] for row in rows]
    return None if all(map(all, shape)) else shape


def _state(state: object, key: str) -> Any:
    return _text(cells(state), key, has_holes=False)


def _text(grid: Any, key: str, has_holes: bool) -> Any:
    """A grid with its lists of cells as text, which takes far less room to read."""
    if isinstance(grid, int):
        raise InputError(f"`{key}` is a grid or text, not the number {grid}; a board's side is `size`")
    if not isinstance(grid, list) or all(type(row) is str for row in grid):
        return grid
    rows = [row if isinstance(row, list) else [row] for row in grid]
    return "\n".join(
        _row(row, key, has_holes) for row in (rows if any(isinstance(row, list) for row in grid) else [grid])
    )


def _row(row: list[Any], key: str, has_holes: bool) -> str:
    for cell in row:
        if cell is NO_CELL and not has_holes or cell not in (0, 1) and not isinstance(cell, str):
            raise InputError(f"`{key}` has the cell {None if cell is NO_CELL else cell!r:.60}; a cell is 1 or 0")
    if not row:
        raise InputError(f"`{key}` has an empty row")
    return "".join("0" if cell is NO_CELL else str(cell) for cell in row)


def _on_graph(start: object, task: str, given: dict[str, Any]) -> Instance[Any]:
    for key, value in given.items():
        if value is not None and key not in ("graph", "directed", "goal"):
            raise InputError(f"`{key}` describes a board, and cannot go with a graph")
    graph = Graph(given["graph"], given["directed"])
    goal = _by_node(graph, "none" if given["goal"] is None else given["goal"], "goal")
    lit = goal if start is None else _by_node(graph, start, "start")
    return Instance(_native.lights(graph.listed, task, lit, goal), graph.nodes)


def _by_node(graph: Graph, state: object, key: str) -> list[bool]:
    """Whether each node is lit, in their order."""
    if isinstance(state, str) and state in ("all", "none"):
        return [state == "all"] * len(graph.nodes)
    if isinstance(state, Set | Mapping):
        by_node = state if isinstance(state, Mapping) else dict.fromkeys(state, 1)
        by_index = {graph.index(node, key): cell for node, cell in by_node.items()}
        state = [by_index.get(index, 0) for index in range(len(graph.nodes))]
    text = _state(state, key)
    if not isinstance(text, str) or not set(text) <= {"0", "1"}:
        raise InputError(f"on a graph, `{key}` is 1 or 0 for each node in order, a set of nodes, or a dict by node")
    return [cell == "1" for cell in text]
