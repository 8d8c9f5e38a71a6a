#!/usr/bin/env python3
"""The speed baseline: the same instances, modelled carefully for OR-Tools CP-SAT.

Prints one JSON line. `seconds` is the solver's own time: starting Python and building the model are not charged to it.
"""

import argparse
import json
import tomllib
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import cpsat_lotus
from hamilton_peers import read_graph, state_cycle
from ortools.sat.python import cp_model

MODELLED_KEYS = {
    "puzzle",
    "version",
    "name",
    "task",
    "start",
    "goal",
    "span",
    "flips",
    "rows",
    "cols",
    "wrap",
    "radius",
    "require",
}


@dataclass
class Answer:
    status: str = "unknown"
    value: int | None = None
    bound: int | None = None
    seconds: float = 0.0


def presses_by_cell(spec: dict[str, Any]) -> tuple[list[int], list[list[int]]]:
    """Whether each cell is lit, and the presses that flip it."""
    lit = [int(digit) for digit in "".join(spec["start"].split())]
    if spec["puzzle"] == "wheel":
        return lit, [[(i - k) % len(lit) for k in range(spec["span"])] for i in range(len(lit))]
    if "flips" in spec:
        return lit, [[j for j, move in enumerate(spec["flips"]) if i + 1 in move] for i in range(len(lit))]
    cols = spec.get("cols", len(spec["start"].split()[0]))
    rows, touching = len(lit) // cols, []
    for r, c in (divmod(cell, cols) for cell in range(len(lit))):
        around = [(r, c), (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]
        around = [(r % rows, c % cols) for r, c in around] if spec.get("wrap") else around
        touching.append([r * cols + c for r, c in around if 0 <= r < rows and 0 <= c < cols])
    return lit, touching


def flips(model: cp_model.CpModel, spec: dict[str, Any], linear: bool) -> None:
    lit, touching = presses_by_cell(spec)
    press = [model.new_bool_var("") for _ in range(1 + max(j for presses in touching for j in presses))]
    for on, presses in zip(lit, touching, strict=True):
        if linear:
            model.add(sum(press[j] for j in presses) == on + 2 * model.new_int_var(0, len(presses) // 2, ""))
        else:
            model.add_bool_xor([press[j] for j in presses] + ([] if on else [True]))
    model.minimize(sum(press))


def cover(model: cp_model.CpModel, path: Path) -> None:
    count, edges = read_graph(path)
    begins = [(0, v, model.new_bool_var("")) for v in range(1, count + 1)]
    others = [(v, 0) for v in range(1, count + 1)] + sorted(arc for edge in edges for arc in (edge, edge[::-1]))
    model.add_multiple_circuit(begins + [(a, b, model.new_bool_var("")) for a, b in others])
    paths = model.new_int_var(1, count, "")
    model.add(paths == sum(chosen for _, _, chosen in begins))
    model.minimize(paths)


def solve(model: cp_model.CpModel, solver: cp_model.CpSolver, limit: float) -> Answer:
    solver.parameters.max_time_in_seconds = max(limit, 0)
    answer = Answer(solver.status_name(solver.solve(model)).lower(), seconds=solver.wall_time)
    if answer.status in ("optimal", "feasible") and model.has_objective():
        answer.value, answer.bound = round(solver.objective_value), round(solver.best_objective_bound)
    return answer


def transform(spec: dict[str, Any], solver: cp_model.CpSolver, limit: float, cap_step: int) -> Answer:
    """Solves under caps on each flower's turns, and raises those that the optimum escapes."""
    caps, total = dict[cpsat_lotus.Peg, int](), Answer()
    while total.status == "unknown":
        model = cp_model.CpModel()
        flowers = cpsat_lotus.transform(model, spec, caps, total.bound or 0)
        last = solve(model, solver, limit - total.seconds)
        total.seconds, total.bound = total.seconds + last.seconds, last.bound or total.bound
        escaped = [peg for peg, flower in flowers.items() if last.value is not None and solver.value(flower.escape)]
        if not escaped:
            total.status, total.value = last.status, last.value
        if last.status != "optimal":
            break
        caps |= {peg: caps[peg] + cap_step for peg in escaped}
    return total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="a wheel, lights or Lotus instance, or a graph")
    parser.add_argument("task")
    parser.add_argument("--limit", type=float, default=60, help="in seconds")
    parser.add_argument("--workers", type=int, default=8)
    parser.add_argument("--linear", action="store_true", help="the whole linear relaxation, with parities as sums")
    parser.add_argument("--cap-step", type=int, default=1, help="the turns by which a flower's cap rises")
    args = parser.parse_args()
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    solver.parameters.num_workers = args.workers
    if args.linear:
        solver.parameters.linearization_level = 2
    spec = tomllib.loads(args.file.read_text()) if args.file.suffix == ".toml" else {}
    if unknown := spec.keys() - MODELLED_KEYS:
        raise SystemExit(f"{args.file}: these keys are not modelled: {', '.join(sorted(unknown))}")
    if args.task == "cover":
        cover(model, args.file)
    elif args.task == "cycle":
        state_cycle(model, read_graph(args.file)[1])
    elif args.task == "solve":
        flips(model, spec, args.linear)
    elif args.task != "transform":
        cpsat_lotus.extreme(model, spec)
    if args.task == "transform":
        answer = transform(spec, solver, args.limit, args.cap_step)
    else:
        answer = solve(model, solver, args.limit)
    print(json.dumps(asdict(answer)))


if __name__ == "__main__":
    main()
