#!/usr/bin/env python3
"""Looks for a Hamiltonian cycle in each graph of a folder, beside clingo and CP-SAT on a sample, and prints Markdown.

Every solver gets one thread, the same limit, and the same copy of each graph with its vertices shuffled. Each cycle is
verified here. trefoil's time is its whole process; a peer's is its solver's alone. docs/benchmarks.md has the results.
"""

import argparse
import json
import random
import re
import statistics
import sys
import tempfile
from pathlib import Path

from hamilton_peers import Edges, read_graph
from running import HERE, build, timed

PEERS = ["clingo", "cp-sat"]

# For each solver and graph, the seconds to a cycle.
Times = dict[str, dict[str, float | None]]


def shuffle(source: Path, target: Path, seed: int) -> tuple[int, Edges]:
    (count, edges), rng = read_graph(source), random.Random(f"{source.stem} {seed}")
    names = [0, *rng.sample(range(1, count + 1), count)]
    edges = rng.sample([(names[a], names[b]) for a, b in edges], len(edges))
    target.write_text(f"p edge {count} {len(edges)}\n" + "".join(f"e {a} {b}\n" for a, b in edges))
    return count, edges


def is_cycle(cycle: list[int], count: int, edges: Edges) -> bool:
    known = {frozenset(edge) for edge in edges}
    steps = zip(cycle, cycle[1:] + cycle[:1], strict=True)
    return sorted(cycle) == list(range(1, count + 1)) and all(frozenset(step) in known for step in steps)


def run(solver: str, program: Path, graph: Path, limit: float, threads: int) -> tuple[list[int] | None, float]:
    if solver == "trefoil":
        command = [str(program), "solve", str(graph), "--task", "cycle", "--json", "--time-limit", str(limit)]
        command += ["--threads", str(threads)]
    else:
        command = [sys.executable, str(HERE / "hamilton_peers.py"), solver, str(graph), str(limit)]
    printed, seconds = timed(command)
    answer = json.loads(printed)
    if solver in PEERS:
        return answer["cycle"], answer["seconds"]
    return answer["solution"] and [int(name) for name in answer["solution"]["cycle"]], seconds


def report(times: Times, limit: float) -> None:
    print(f"| solver | graphs | cycles in {limit:g} s | in a tenth of that | median, s |")
    print("| --- | ---: | ---: | ---: | ---: |")
    sample = next((list(row) for solver, row in times.items() if solver != "trefoil"), [])
    rows = [("trefoil", list(times["trefoil"]))] + [(solver, sample) for solver in times if sample]
    for solver, graphs in rows:
        seconds = [times[solver][graph] or float("inf") for graph in graphs]
        within = [sum(each <= most for each in seconds) for most in (limit, limit / 10)]
        median = statistics.median(seconds)
        shown = f"{median:.2f}" if median <= limit else f"over {limit:g}"
        print(f"| {solver} | {len(graphs)} | {within[0]} | {within[1]} | {shown} |")
    missed = [graph for graph, seconds in times["trefoil"].items() if seconds is None]
    print(f"\ntrefoil missed: {', '.join(missed) or 'none'}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="graphs in DIMACS (.col) or TSPLIB (.hcp) form")
    parser.add_argument("--limit", type=float, default=10, help="seconds for each run")
    parser.add_argument("--every", type=int, default=10, help="the sample is one graph in so many; 0 for none")
    parser.add_argument("--threads", type=int, default=1, help="for trefoil alone")
    parser.add_argument("--seed", type=int, default=0, help="of the shuffling")
    parser.add_argument("--program", type=Path, help="a build of trefoil, in place of building one")
    options = parser.parse_args()
    sources = [path for path in options.folder.iterdir() if path.suffix in (".col", ".hcp")]
    if not sources:
        sys.exit(f"{options.folder} holds no .col or .hcp file")
    sources.sort(key=lambda path: [int(number) for number in re.findall(r"\d+", path.stem)])
    program = options.program or build()
    times: Times = {}
    with tempfile.TemporaryDirectory() as folder:
        graph = Path(folder) / "graph.col"
        for place, source in enumerate(sources, 1):
            count, edges = shuffle(source, graph, options.seed)
            is_sampled = options.every > 0 and place % options.every == 0
            for solver in ["trefoil", *PEERS] if is_sampled else ["trefoil"]:
                cycle, seconds = run(solver, program, graph, options.limit, options.threads)
                if cycle and not is_cycle(cycle, count, edges):
                    sys.exit(f"{solver} gave a false cycle of {source.name}")
                times.setdefault(solver, {})[source.stem] = seconds if cycle and seconds <= options.limit else None
                print(source.stem, solver, f"{seconds:.2f}" if cycle else "none", file=sys.stderr)
    report(times, options.limit)


if __name__ == "__main__":
    main()
