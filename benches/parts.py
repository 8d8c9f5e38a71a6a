#!/usr/bin/env python3
"""Splits a hard instance of each puzzle, solves the parts one by one, and prints a Markdown table of their times.

Each is the first of its family that takes CaDiCaL neither too little time nor too much. docs/benchmarks.md has the
method and the results.
"""

import argparse
import heapq
import json
import random
import sys
import tempfile
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

from running import PROVEN, Run, build, execute, timed
from suites import Case, Writer

TRIES = 20
SOLVING = ["--backend", "cadical", "--threads", "1", "--json"]


def flips(write: Writer) -> Iterator[Case]:
    """79 moves, each of 7 random cells of 56."""
    for draw in count(1):
        rng = random.Random(f"{draw} {write.seed}")
        yield write.flips(f"79 moves on 56 cells, draw {draw}", [rng.sample(range(56), 7) for _ in range(79)])


def layouts(write: Writer) -> Iterator[Case]:
    """The most independent flowers at radius 7, with ever fewer dependents."""
    for most in range(20, 0, -1):
        yield write.extreme("max-independent", 7, f"at most {most} dependents", f"dependents = [0, {most}]")


def digraphs(write: Writer) -> Iterator[Case]:
    """Two arcs leave each vertex. The first ones make two cycles, and the second ones exchange heads within triples.

    Each exchange keeps the number of cycles even, as in Rankin's theorem on change ringing. So none is Hamiltonian.
    """
    size = 78
    for draw in count(1):
        order = random.Random(f"{draw} {write.seed}").sample(range(size), size)
        cycles = order[: size // 2], order[size // 2 :]
        heads = {tail: cycle[(at + 1) % len(cycle)] for cycle in cycles for at, tail in enumerate(cycle)}
        arcs = [[tail + 1, heads[own] + 1] for tail in range(size) for own in (tail, tail // 3 * 3 + (tail + 1) % 3)]
        text = f'puzzle = "chain"\ntask = "cycle"\ndirected = true\nlinks = {arcs}\n'
        yield write.case("graphs", f"no cycle through {size} vertices, draw {draw}", "cycle", text)


FAMILIES = {"flips": flips, "lotus": layouts, "graphs": digraphs}


def makespan(times: list[float], cores: int) -> float:
    """When the last part ends, if each in turn goes to the first free core."""
    ends = [0.0] * cores
    for seconds in times:
        heapq.heapreplace(ends, ends[0] + seconds)
    return max(ends)


def first_within(program: Path, family: Iterator[Case], least: float, most: float) -> tuple[Case, Run]:
    for case in islice(family, TRIES):
        whole = execute([str(program), "solve", str(case.path), *SOLVING, f"--time-limit={most}"], most, True)
        if whole.proven and whole.seconds >= least:
            return case, whole
        print(f"passed over: {case.name}: {whole}", file=sys.stderr)
    sys.exit(f"none of {TRIES} instances takes {least} to {most} seconds")


def measure(program: Path, case: Case, whole: Run, counts: list[int], cores: list[int]) -> None:
    for parts in counts:
        folder = case.path.with_suffix(f".{parts}")
        _, split = timed([str(program), "split", str(case.path), f"--parts={parts}", "--threads=1", f"-o={folder}"])
        times = []
        for part in sorted(folder.glob("*.toml")):
            answer, seconds = timed([str(program), "solve", str(part), *SOLVING])
            part.with_suffix(".json").write_text(answer)
            times.append(seconds)
        merged = json.loads(timed([str(program), "merge", str(folder), "--json"])[0])
        if merged["status"] not in PROVEN or (merged["status"], merged["value"]) != (whole.status, whole.value):
            sys.exit(f"{case.name}: the parts give {merged['status']} {merged['value']}, and the whole {whole}")
        spans = [makespan(times, each) for each in cores]
        gains = [f"{whole.seconds / span:.0f} ({whole.seconds / (span + split):.1f})" for span in spans]
        shares = f"{sum(times) / whole.seconds:.2f} | {max(times) / whole.seconds:.3f}"
        print(f"| {case.name} | {whole.seconds:.0f} | {len(times)} | {split:.1f} | {shares} | {' | '.join(gains)} |")
        sys.stdout.flush()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, help="a build of trefoil, in place of a new one")
    parser.add_argument("--families", nargs="+", choices=FAMILIES, default=list(FAMILIES))
    parser.add_argument("--least", type=float, default=30.0, help="the seconds that the whole must take")
    parser.add_argument("--most", type=float, default=150.0, help="the seconds that it may take")
    parser.add_argument("--parts", type=int, nargs="+", default=[64, 1000])
    parser.add_argument("--cores", type=int, nargs="+", default=[64, 1000])
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    program, gains = options.program or build(), " | ".join(f"on {each} cores" for each in options.cores)
    print(f"| instance | whole, s | parts | split, s | all parts / whole | longest / whole | {gains} |")
    print("| --- |" + " ---: |" * (5 + len(options.cores)))
    with tempfile.TemporaryDirectory() as folder:
        write = Writer(Path(folder), options.seed)
        for family in options.families:
            case, whole = first_within(program, FAMILIES[family](write), options.least, options.most)
            measure(program, case, whole, options.parts, options.cores)


if __name__ == "__main__":
    main()
