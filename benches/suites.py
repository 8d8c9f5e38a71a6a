"""The two suites: quick instances as a check against slowing down, and hard ones for the comparison with CP-SAT."""

import random
import sys
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from running import HERE, timed

CASES = HERE.parent / "crates/trefoil/tests/cases"
QUICK_GRAPHS = ["jean.col", "anna.col", "homer.col", "graph20.col", "graph48.col", "graph171.col", "alb1000.hcp"]
HARD_COVERS = ["homer.col", "CA-GrQc.txt", "graph48.col", "graph171.col", "graph400.col", "alb1000.hcp"]
# Every 120th graph of the FHCP Challenge Set, but for graph119, which CP-SAT solves within a second.
HARD_CYCLES = [f"graph{number}.col" for number in range(239, 1001, 120)]

Moves = list[list[int]]


@dataclass(frozen=True)
class Case:
    family: str
    name: str
    task: str
    path: Path


def lines(side: int, length: int) -> Moves:
    """A move flips so many cells in a row or in a column."""
    runs = [(across, range(first, first + length)) for across in range(side) for first in range(side - length + 1)]
    in_rows = [[row * side + at for at in run] for row, run in runs]
    return in_rows + [[at * side + col for at in run] for col, run in runs]


def cube(dimension: int) -> Moves:
    return [[vertex, *(vertex ^ 1 << bit for bit in range(dimension))] for vertex in range(1 << dimension)]


def king(side: int) -> Moves:
    near = [range(max(at - 1, 0), min(at + 2, side)) for at in range(side)]
    return [[row * side + col for row in rows for col in cols] for rows in near for cols in near]


def scrambled(moves: Moves, rng: random.Random) -> str:
    """A start that random moves lead to, so that it is solvable."""
    start = [0] * (1 + max(map(max, moves)))
    for cell in (cell for move in moves if rng.getrandbits(1) for cell in move):
        start[cell] ^= 1
    return "".join(map(str, start))


@dataclass(frozen=True)
class Writer:
    """Writes instances into a folder."""

    folder: Path
    seed: int

    def case(self, family: str, name: str, task: str, text: str) -> Case:
        path = self.folder / f"{name.replace(' ', '-').replace(',', '')}.toml"
        path.write_text(text)
        return Case(family, name, task, path)

    def extreme(self, task: str, radius: int, condition: str = "", require: str = "") -> Case:
        text = f'puzzle = "lotus"\ntask = "{task}"\nradius = {radius}\n' + f"require = {{ {require} }}\n" * bool(
            require
        )
        return self.case("lotus", f"{task} {radius}" + f", {condition}" * bool(condition), task, text)

    def pair(self, name: str, start: str, goal: str) -> Case:
        return self.case(
            "lotus", name, "transform", f'puzzle = "lotus"\nstart = """\n{start}"""\ngoal = """\n{goal}"""\n'
        )

    def generated(self, program: Path, *flags: str) -> list[dict[str, str]]:
        folder = self.folder / "".join(flags)
        timed([str(program), "generate", "lotus", *flags, f"--seed={self.seed}", "--threads=1", f"--output={folder}"])
        return [tomllib.loads(path.read_text()) for path in sorted(folder.iterdir())]

    def all_lit(self, size: int) -> Case:
        rows = f"{'1' * size}\n" * size
        return self.case("flips", f"lights {size}", "solve", f'puzzle = "lights"\nstart = """\n{rows}"""\n')

    def wheel(self, slices: int, span: int) -> Case:
        moves = [[(first + offset) % slices for offset in range(span)] for first in range(slices)]
        start = scrambled(moves, random.Random(f"{slices} {span} {self.seed}"))
        text = f'puzzle = "wheel"\nspan = {span}\nstart = "{start}"\n'
        return self.case("flips", f"wheel {slices} span {span}", "solve", text)

    def flips(self, name: str, moves: Moves) -> Case:
        flips = [[cell + 1 for cell in move] for move in moves]
        start = scrambled(moves, random.Random(f"{name} {self.seed}"))
        return self.case(
            "flips", f"{name}, random", "solve", f'puzzle = "lights"\nflips = {flips}\nstart = "{start}"\n'
        )


def public_graphs(folder: Path | None, names: list[str], task: str) -> Iterator[Case]:
    if folder is None:
        print(f"no --graphs folder was named, so {len(names)} public graphs are left out", file=sys.stderr)
    elif missing := [name for name in names if not (folder / name).is_file()]:
        sys.exit(f"{folder} lacks {', '.join(missing)}")
    else:
        yield from (Case("graphs", f"{task} {Path(name).stem}", task, folder / name) for name in names)


def quick(write: Writer, graphs: Path | None) -> Iterator[Case]:
    yield from (write.extreme("max-independent", radius) for radius in (5, 6, 7))
    yield from (write.extreme(task, radius) for task in ("min-independent", "min-dependents") for radius in (7, 9, 11))
    yield from (write.all_lit(size) for size in (14, 19, 23))
    yield from (write.wheel(300, 12), write.wheel(1000, 10))
    yield from public_graphs(graphs, QUICK_GRAPHS, "cover")


def hard(write: Writer, graphs: Path | None, program: Path) -> Iterator[Case]:
    """Instances on which CP-SAT needs a second or more. `program` draws the Lotus pairs."""
    for task, radii in [
        ("max-independent", (7, 12, 20)),
        ("min-independent", (11, 20)),
        ("min-dependents", (15, 20)),
        ("max-dependents", (20,)),
    ]:
        yield from (write.extreme(task, radius) for radius in radii)
    yield write.extreme("max-independent", 6, "at most 9 dependents", "dependents = [0, 9]")
    yield write.extreme("min-dependents", 6, "49 independent", "independent = 49")
    yield write.extreme("max-independent", 12, "three-fold", 'symmetry = "three-fold"')
    yield Case("lotus", "the pair 65 apart", "transform", CASES / "hard/farthest-pair.toml")
    [pair] = write.generated(program, "--moves=55")
    yield write.pair("a pair 55 apart", pair["start"], pair["goal"])
    start, goal = write.generated(program, "--radius=10", "--count=2")
    yield write.pair("a random pair, radius 10", start["start"], goal["start"])

    yield from (write.all_lit(size) for size in (14, 19, 39))
    for name in ["tromino12", "bicycle90", "bicycle108", "bicycle144", "row-column21", "torus31"]:
        yield Case("flips", name, "solve", CASES / f"hard/{name}.toml")
    # CP-SAT needs less than a second for the stored puzzles of these three kinds.
    yield from (write.flips("cube7", cube(7)), write.flips("domino24", lines(24, 2)), write.flips("king17", king(17)))

    for path in [CASES / "coxeter-gadgets.col", CASES / "hard/snark-of-cliques.col"]:
        yield Case("graphs", f"cover {path.stem}", "cover", path)
    yield from public_graphs(graphs, HARD_COVERS, "cover")
    yield from public_graphs(graphs, HARD_CYCLES, "cycle")
