#!/usr/bin/env python3
"""Runs the quick suite on two builds of trefoil, in turns, and prints a Markdown table of their times.

It is the check against slowing down: a ratio is the new build's time over the old one's, each the median of
whole processes. docs/benchmarks.md has the method and the results.
"""

import argparse
import statistics
import sys
import tempfile
from pathlib import Path

from running import execute
from suites import Case, Writer, quick

LIMIT = 120.0
# Each build is run this often, or until it has taken this many seconds, and at least three times.
REPEATS, REPEAT_SECONDS = 41, 3.0
HEADLINES = {
    "most-work": ("most-work", 'puzzle = "lotus"\ntask = "most-work"\n'),
    "lights 79": ("solve", 'puzzle = "lights"\nstart = """\n' + f"{'1' * 79}\n" * 79 + '"""\n'),
}


def medians(builds: list[Path], case: Case, flags: list[str]) -> list[float]:
    times: list[list[float]] = [[] for _ in builds]
    values = set()
    while len(times[0]) < 3 or (len(times[0]) < REPEATS and sum(times[0]) < REPEAT_SECONDS):
        for build, seconds in zip(builds, times, strict=True):
            command = [str(build), "solve", str(case.path), "--json", "--task", case.task, *flags]
            run = execute([*command, "--time-limit", str(LIMIT)], LIMIT, whole_process=True)
            seconds.append(run.seconds)
            values.add(run.value)
    if len(values) > 1:
        sys.exit(f"the builds disagree on {case.name}: {values}")
    return [statistics.median(seconds) for seconds in times]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old", type=Path, help="the build to compare with")
    parser.add_argument("new", type=Path)
    parser.add_argument("--graphs", type=Path, help="the folder of the suite's graphs; without it they are left out")
    parser.add_argument("--backend", default="auto")
    parser.add_argument("--threads", type=int, help="by default, all cores")
    parser.add_argument("--headlines", action="store_true", help="also most-work and the 79 x 79 grid")
    arguments = parser.parse_args()
    flags = ["--backend", arguments.backend] + ([f"--threads={arguments.threads}"] if arguments.threads else [])
    with tempfile.TemporaryDirectory() as folder:
        cases = list(quick(Writer(Path(folder), seed=0), arguments.graphs))
        for name, (task, text) in HEADLINES.items() if arguments.headlines else ():
            cases.append(Case("headline", name, task, Path(folder) / f"{task}.toml"))
            cases[-1].path.write_text(text)
        print("| instance | old, ms | new, ms | ratio |\n| --- | ---: | ---: | ---: |")
        ratios = []
        for case in cases:
            old, new = medians([arguments.old, arguments.new], case, flags)
            ratios.append(new / old)
            print(f"| {case.name} | {1000 * old:.1f} | {1000 * new:.1f} | {new / old:.2f} |", flush=True)
    print(f"\ngeometric mean {statistics.geometric_mean(ratios):.2f}, worst {max(ratios):.2f}")


if __name__ == "__main__":
    main()
