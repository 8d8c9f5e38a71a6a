#!/usr/bin/env python3
"""Writes pseudo-Boolean certificates, has trefoil and VeriPB verify each, and prints a Markdown table of the times.

It needs `cargo install veripb`. docs/benchmarks.md has the method and the results.
"""

import argparse
import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from running import build, timed
from suites import CASES, Case, Writer, public_graphs


def cases(write: Writer, graphs: Path | None) -> Iterator[Case]:
    yield from (
        write.extreme(f"{end}-{measure}", 7) for measure in ("independent", "dependents") for end in ("min", "max")
    )
    for goal in ("reverse", "mirror"):
        yield write.case("lotus", goal, "transform", f'puzzle = "lotus"\ngoal = "{goal}"\n')
    yield Case("lotus", "the pair 65 apart", "transform", CASES / "hard/farthest-pair.toml")
    yield from (write.all_lit(size) for size in (19, 39))
    yield write.case("flips", "worst 9", "worst", 'puzzle = "lights"\nsize = 9\ntask = "worst"\n')
    yield from public_graphs(graphs, ["anna.col", "homer.col", "CA-GrQc.txt"], "cover")
    yield from public_graphs(graphs, ["petersen.graph6", "tutte.graph6"], "cycle")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, help="a build of trefoil, in place of a new one")
    parser.add_argument("--graphs", type=Path, help="the folder of the public graphs")
    options = parser.parse_args()
    program = str(options.program or build())
    print("| instance | value | model, MB | proof, MB | `solve`, s | `check`, s | `veripb`, s |")
    print("| --- |" + " ---: |" * 6)
    with tempfile.TemporaryDirectory() as scratch:
        folder, answer = Path(scratch, "proof"), Path(scratch, "answer.json")
        files = [folder / "model.opb", folder / "proof.pbp"]
        for case in cases(Writer(Path(scratch), 1), options.graphs):
            solve = [program, "solve", str(case.path), "--task", case.task, "--threads", "1", "--json"]
            printed, solving = timed([*solve, "--certificate", str(folder), "--proof-format", "veripb"])
            if json.loads(printed)["evidence"] != "certificate":
                sys.exit(f"{case.name} has no certificate: {json.loads(printed)['no_certificate']}")
            answer.write_text(printed)
            _, checking = timed([program, "check", str(case.path), str(answer), "--strict"])
            verdict, verifying = timed(["veripb", *map(str, files)])
            if "s VERIFIED" not in verdict:
                sys.exit(f"VeriPB does not verify {case.name}: {verdict}")
            sizes = " | ".join(f"{path.stat().st_size / 1e6:.2f}" for path in files)
            value = json.loads(printed)["value"] or "none"
            print(f"| {case.name} | {value} | {sizes} | {solving:.2f} | {checking:.2f} | {verifying:.2f} |", flush=True)


if __name__ == "__main__":
    main()
