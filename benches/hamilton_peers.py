#!/usr/bin/env python3
"""Looks for a Hamiltonian cycle with clingo or with CP-SAT's circuit constraint, on one thread.

usage: hamilton_peers.py clingo|cp-sat GRAPH SECONDS

GRAPH is in DIMACS form. It prints one JSON object: the `cycle`, or null, and the solver's own `seconds`.
"""

import json
import sys
import time
from pathlib import Path

import clingo
from ortools.sat.python import cp_model

Edges = list[tuple[int, int]]

# Each edge is taken one way or the other, and every vertex is reached from a start of least degree. The cycle leaves
# the start by the lower of its two neighbours, which halves the search.
PROGRAM = """
{ arc(X,Y); arc(Y,X) } 1 :- edge(X,Y).
:- vertex(X), not 1 { arc(X,Y) } 1.
:- vertex(Y), not 1 { arc(X,Y) } 1.
reached(S) :- start(S).
reached(Y) :- reached(X), arc(X,Y).
:- vertex(X), not reached(X).
:- start(S), arc(S,X), arc(Y,S), X > Y.
#show arc/2.
"""


def read_graph(path: Path) -> tuple[int, Edges]:
    """The number of vertices and the edges, each once, of an edge list or a file in DIMACS or TSPLIB form."""
    rows = [line.replace(":", " ").split() for line in path.read_text().splitlines()]
    pairs = (row[-2:] for row in rows if row[:1] == ["e"] or len(row) == 2 and row[0].isdigit())
    edges = [(int(a), int(b)) for a, b in pairs]
    declared = (int(row[-2] if row[0] == "p" else row[1]) for row in rows if row[:1] in (["p"], ["DIMENSION"]))
    names = range(1, count + 1) if (count := next(declared, 0)) else sorted({end for edge in edges for end in edge})
    number = {name: place for place, name in enumerate(names, 1)}
    return len(number), list({frozenset((a, b)): (number[a], number[b]) for a, b in edges if a != b}.values())


def by_clingo(count: int, edges: Edges, limit: float) -> tuple[Edges, float]:
    degrees = [0] * (count + 1)
    for a, b in edges:
        degrees[a] += 1
        degrees[b] += 1
    start = min(range(1, count + 1), key=degrees.__getitem__)
    facts = f"vertex(1..{count}). start({start}). " + " ".join(f"edge({a},{b})." for a, b in edges)
    started, control = time.perf_counter(), clingo.Control(["--configuration=trendy"])
    control.add("base", [], facts + PROGRAM)
    control.ground([("base", [])])
    arcs: Edges = []

    def keep(model: clingo.Model) -> None:
        arcs.extend((arc.arguments[0].number, arc.arguments[1].number) for arc in model.symbols(shown=True))

    with control.solve(on_model=keep, async_=True) as handle:
        handle.wait(max(0.0, limit - (time.perf_counter() - started)))
        handle.cancel()
    return arcs, time.perf_counter() - started


def state_cycle(model: cp_model.CpModel, edges: Edges) -> list[tuple[int, int, cp_model.IntVar]]:
    arcs = [(a - 1, b - 1, model.new_bool_var("")) for edge in edges for a, b in (edge, edge[::-1])]
    model.add_circuit(arcs)
    return arcs


def by_cpsat(edges: Edges, limit: float) -> tuple[Edges, float]:
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    arcs = state_cycle(model, edges)
    solver.parameters.max_time_in_seconds = limit
    solver.parameters.num_workers = 1
    found = solver.solve(model) == cp_model.OPTIMAL
    return [(a + 1, b + 1) for a, b, taken in arcs if found and solver.value(taken)], solver.wall_time


def main() -> None:
    peer, (count, edges), limit = sys.argv[1], read_graph(Path(sys.argv[2])), float(sys.argv[3])
    arcs, seconds = by_clingo(count, edges, limit) if peer == "clingo" else by_cpsat(edges, limit)
    after, cycle = dict(arcs), [1]
    while arcs and len(cycle) < count:
        cycle.append(after[cycle[-1]])
    print(json.dumps({"cycle": cycle if arcs else None, "seconds": seconds}))


if __name__ == "__main__":
    main()
