#!/usr/bin/env python3
"""Runs the hard suite on trefoil and on CP-SAT, side by side, and prints Markdown tables.

Both sides get all the cores and the same limit, and an unproven run counts as the limit. trefoil's time is
its whole process; CP-SAT's is its solver's alone. docs/benchmarks.md has the method and the results.
"""

import argparse
import hashlib
import json
import os
import statistics
import sys
import tempfile
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

from running import HERE, Run, build, execute
from suites import Case, Writer, hard

# The one backend that stands alone on every task.
PURE = ["--backend", "cadical", "--pure"]
ROUTES = {"auto": ["--backend", "auto"], "pure": PURE}
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
# CP-SAT runs its full portfolio only with 8 workers, however few the cores.
SETTINGS = list(dict.fromkeys([f"--workers={max(CORES, 8)}", "--workers=1 --linear", f"--workers={CORES}"]))
# A run of trefoil is repeated, and its median taken, until this many runs or this many seconds.
REPEATS, REPEAT_SECONDS = 5, 2.0

Results = dict[Case, dict[str, Run]]


def run_trefoil(program: Path, case: Case, flags: list[str], limit: float) -> Run:
    command = [str(program), "solve", str(case.path), "--json", f"--task={case.task}", f"--time-limit={limit}", *flags]
    runs: list[Run] = []
    while len(runs) < REPEATS and sum(run.seconds for run in runs) < REPEAT_SECONDS:
        runs.append(execute(command, limit, whole_process=True))
    return sorted(runs, key=lambda run: run.seconds)[len(runs) // 2]


def run_cpsat(case: Case, limit: float) -> Run:
    """The best of the settings. Each has until the best time so far."""
    runs: list[Run] = []
    plan_settings = [f"{setting} --cap-step={step}" for setting in SETTINGS for step in (4, 1)]
    for setting in plan_settings if case.task == "transform" else SETTINGS:
        to_beat = min((run.seconds for run in runs), default=limit)
        command = [sys.executable, str(HERE / "cpsat_peer.py"), str(case.path), case.task, f"--limit={to_beat}"]
        runs.append(execute(command + setting.split(), limit, whole_process=False))
    return min(runs, key=lambda run: (not run.proven, run.seconds))


class Journal:
    """The finished runs, one JSON line each, so that a benchmark that was cut off can go on."""

    def __init__(self, path: Path) -> None:
        self.path = path
        lines = [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []
        self.runs = {line["key"]: Run(**line["run"]) for line in lines}

    def get(self, key: str, measure: Callable[[], Run]) -> Run:
        if key not in self.runs:
            self.runs[key] = measure()
            with self.path.open("a") as file:
                print(json.dumps({"key": key, "run": asdict(self.runs[key])}), file=file)
        return self.runs[key]


def ratio(runs: dict[str, Run], route: str) -> float:
    return runs["cp-sat"].seconds / runs[route].seconds


def shown(number: float) -> str:
    return f"{number:,.0f}" if number >= 10 else f"{number:.1f}" if number >= 1 else f"{number:.2f}"


def report(results: Results) -> None:
    print("| family | instances | proven by CP-SAT | `auto` | its least | proven | `--pure` | its least | proven |")
    print("| --- |" + " ---: |" * 8)
    for family in dict.fromkeys(case.family for case in results):
        rows = [runs for case, runs in results.items() if case.family == family]
        cells = [family, str(len(rows)), str(sum(runs["cp-sat"].proven for runs in rows))]
        for route in ROUTES:
            ratios = [ratio(runs, route) for runs in rows]
            cells += [f"**{shown(statistics.geometric_mean(ratios))}**", shown(min(ratios))]
            cells.append(str(sum(runs[route].proven for runs in rows)))
        print(f"| {' | '.join(cells)} |")
    print("\n| instance | value | CP-SAT, s | `auto`, s | ratio | `--pure`, s | ratio |\n| --- |" + " ---: |" * 6)
    for case, runs in results.items():
        value = next((str(run.value) for run in runs.values() if run.proven and run.value is not None), "")
        own = (f"{runs[route]} | {shown(ratio(runs, route))}" for route in ROUTES)
        print(f"| {case.name} | {value} | {runs['cp-sat']} | {' | '.join(own)} |")


def measure(case: Case, program: Path, journal: Journal, limit: float, seed: int) -> dict[str, Run]:
    key = f"{case.name}; limit {limit}; seed {seed}"
    runs = {"cp-sat": journal.get(f"cp-sat; {key}", lambda: run_cpsat(case, limit))}
    digest = hashlib.sha256(program.read_bytes()).hexdigest()
    for route, flags in ROUTES.items():
        runs[route] = journal.get(
            f"{route}; {key}; {digest}", lambda: run_trefoil(program, case, [*flags, f"--seed={seed}"], limit)
        )
    print(f"{case.name}: {', '.join(f'{name} {run}' for name, run in runs.items())}", file=sys.stderr)
    if len({(run.status, run.value) for run in runs.values() if run.proven}) > 1:
        sys.exit(f"{case.name}: the proven answers disagree: {runs}")
    return runs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--graphs", type=Path, help="the folder of the public graphs that suites.py names")
    parser.add_argument("--family", choices=["lotus", "flips", "graphs"], action="append", help="run only these")
    parser.add_argument("--limit", type=float, default=60.0, help="seconds for each run (default: 60)")
    parser.add_argument("--seed", type=int, default=0, help="the seed of the random instances and of trefoil")
    parser.add_argument("--trefoil", type=Path, help="the program to time (default: build it)")
    parser.add_argument("--journal", type=Path, help="keep each run in this file, and skip those that it has")
    args = parser.parse_args()
    program = args.trefoil or build()
    with tempfile.TemporaryDirectory() as folder:
        journal = Journal(args.journal or Path(folder) / "journal")
        cases = list(hard(Writer(Path(folder), args.seed), args.graphs, program))
        wanted = [case for case in cases if not args.family or case.family in args.family]
        report({case: measure(case, program, journal, args.limit, args.seed) for case in wanted})


if __name__ == "__main__":
    main()
