"""What is to be checked or started from, as the JSON that the library reads."""

import json
from collections.abc import Mapping
from typing import Any, TypeAlias

from trefoil._answer import Answer
from trefoil._grids import cells, from_one
from trefoil._instance import Instance
from trefoil.errors import InputError
from trefoil.solutions import Cycle, Layout, Paths, Plan, Presses, Solution, Steps

Claim: TypeAlias = Answer[Any] | Solution | str | Mapping[str, Any]
"""An answer, its JSON, the keys of that, or just a solution."""


def as_json(instance: Instance[Any], claim: Claim) -> str:
    if isinstance(claim, Answer):
        return claim.to_json()
    if isinstance(claim, str):
        return claim
    return json.dumps(dict(claim) if isinstance(claim, Mapping) else {"solution": _keys(instance, claim)})


def _keys(instance: Instance[Any], solution: object) -> dict[str, Any]:
    """A solution as a file has it: counted from 1, and with the names of nodes."""
    names = dict(zip(instance.nodes or (), instance._native.names() or (), strict=True))

    def named(nodes: Any) -> list[str]:
        for node in nodes:
            if node not in names:
                raise InputError(f"the solution has {node!r:.60}, but the graph has no such node")
        return [names[node] for node in nodes]

    def counted(move: Any) -> Any:
        return (
            [from_one(index, "moves") for index in move] if isinstance(move, tuple | list) else from_one(move, "moves")
        )

    match solution:
        case Presses(moves):
            return {"moves": named(moves) if names else [counted(move) for move in moves]}
        case Layout(layout):
            return {"layout": cells(layout)}
        case Plan(moves, layout):
            turns = [{"row": counted(row), "col": counted(col), "to": int(to)} for row, col, to in moves]
            return {"moves": turns, "layout": cells(layout) or None}
        case Steps(steps):
            return {"steps": [{"cut": named(cut), "join": named(join)} for cut, join in steps]}
        case Paths(paths):
            return {"paths": [named(path) for path in paths]}
        case Cycle(cycle):
            return {"cycle": named(cycle)}
    raise TypeError(
        "expected an answer, its JSON, or a solution of the class Presses, Layout, Plan, Steps, Paths or Cycle; "
        f"not {type(solution).__name__}"
    )
