"""Lotus for CP-SAT: the extremes on a disc, with their side conditions, and the fewest moves between two layouts."""

from itertools import pairwise, product
from typing import Any

from ortools.sat.python import cp_model

Peg = tuple[int, int]
Literal = cp_model.LiteralT
Order = dict[tuple[Peg, int, Peg, int], Literal]
# The step from a peg that each angle stands for, as (x, y).
STEPS = {"0": (0, 1), "180": (0, -1), "120": (-1, 0), "60": (-1, 0), "240": (1, 0), "300": (1, 0)}


def places(peg: Peg) -> list[Peg]:
    x, y = peg
    return [(x - 1, y), (x + 1, y), (x, y - 1 if (x + y) % 2 else y + 1)]


def third_turn(peg: Peg) -> Peg:
    across, up = peg[0], 3 * peg[1] - sum(peg) % 2
    return (-across - up) // 2, ((3 * across - up) // 2 + 1) // 3


def depths(pegs: list[Peg]) -> dict[Peg, int]:
    """How many flowers lie beyond each peg, at least, on its way off the board."""
    board, depth = set(pegs), dict[Peg, int]()
    for least in range(len(pegs)):
        depth |= {p: least for p in pegs if p not in depth and any(q in depth or q not in board for q in places(p))}
        if len(depth) == len(pegs):
            break
    return depth


class Disc:
    """A valid layout, and its two measures."""

    def __init__(self, model: cp_model.CpModel, radius: int) -> None:
        span = range(-2 * radius, 2 * radius + 1)
        self.model = model
        self.pegs = [(x, y) for y in span for x in span if 3 * x * x + (3 * y - (x + y) % 2) ** 2 <= 4 * radius**2]
        self.board = board = set(self.pegs)
        self.points = points = {(p, q): model.new_bool_var("") for p in self.pegs for q in places(p)}
        inside = [(p, q) for p, q in points if q in board]
        for p in self.pegs:
            model.add_exactly_one(points[p, q] for q in places(p))
        for p, q in inside:
            model.add_at_most_one(points[p, q], points[q, p])
        for x, y in self.pegs:
            ring = [(x, y), (x + 1, y), (x + 2, y), (x + 2, y + 1), (x + 1, y + 1), (x, y + 1)]
            if (x + y) % 2 == 0 and board.issuperset(ring):
                model.add(sum(points[p, q] + points[q, p] for p, q in pairwise([*ring, ring[0]])) <= 5)
        self.depth = {p: model.new_int_var(least, len(board) - 1, "") for p, least in depths(self.pegs).items()}
        for p, q in inside:
            model.add(self.depth[p] > self.depth[q]).only_enforce_if(points[p, q])

    def independent(self) -> cp_model.LinearExpr:
        free = {p: self.model.new_bool_var("") for p in self.pegs}
        for p in self.pegs:
            blockers = [self.points[q, p] for q in places(p) if q in self.board]
            self.model.add_bool_or([free[p], *blockers])
            for blocker in blockers:
                self.model.add_implication(blocker, ~free[p])
            self.model.add(sum(blockers) + 2 * free[p] <= 2)
        return cp_model.LinearExpr.sum(list(free.values()))

    def dependents(self) -> cp_model.LinearExpr:
        model, n = self.model, len(self.pegs)
        value = model.new_int_var(0, n - 1, "")
        size = {p: model.new_int_var(1, n, "") for p in self.pegs}
        carried = {arc: model.new_int_var(0, n, "") for arc in self.points}
        for (p, q), chosen in self.points.items():
            model.add(carried[p, q] == 0).only_enforce_if(~chosen)
            model.add(carried[p, q] == size[p]).only_enforce_if(chosen)
        for p in self.pegs:
            model.add(size[p] == 1 + sum(carried[q, p] for q in places(p) if q in self.board))
            model.add(size[p] == sum(carried[p, q] for q in places(p)))
            model.add(self.depth[p] + size[p] <= value + 1)
        model.add_max_equality(value + 1, list(size.values()))
        return value


def extreme(model: cp_model.CpModel, spec: dict[str, Any]) -> None:
    disc, require = Disc(model, spec.get("radius", 3)), dict(spec.get("require", {}))
    sense, aim = spec["task"].split("-")
    for name, measure in [("independent", disc.independent), ("dependents", disc.dependents)]:
        if name == aim or name in require:
            value = measure()
            if name == aim:
                (model.minimize if sense == "min" else model.maximize)(value)
            if (ends := require.pop(name, None)) is not None:
                model.add_linear_constraint(value, *(ends if isinstance(ends, list) else [ends, ends]))
    if require == {"symmetry": "three-fold"}:
        for (p, q), chosen in disc.points.items():
            if p != (0, 0):
                model.add(chosen == disc.points[third_turn(p), third_turn(q)])
    elif require:
        raise SystemExit(f"this condition is not modelled: {require}")


def read_layout(grid: str) -> dict[Peg, Peg]:
    """Where each flower points."""
    rows = enumerate(line.split() for line in grid.strip().splitlines())
    angles = {(x, -row): angle for row, cells in rows for x, angle in enumerate(cells) if angle != "."}
    # `places` has the pegs that can point up at even x + y.
    (x, y), angle = next(iter(angles.items()))
    shift = (x + y + int(angle) // 60) % 2
    return {(x + shift, y): (x + shift + STEPS[angle][0], y + STEPS[angle][1]) for (x, y), angle in angles.items()}


class Flower:
    """At most `cap` turns, each with a time. A flower that may need more can escape: it makes its first and last
    turns, points nowhere between them, and pays for one more. The optimum is then a lower bound."""

    def __init__(self, model: cp_model.CpModel, peg: Peg, ends: list[Peg], cap: int, most: int, horizon: int) -> None:
        self.made = [model.new_bool_var("") for _ in range(cap)]
        self.time = [model.new_int_var(0, horizon, "") for _ in range(cap)]
        self.escape = model.new_bool_var("")
        start, goal = ({q: model.new_constant(q == end) for q in places(peg)} for end in ends)
        self.spells = [start, *({q: model.new_bool_var("") for q in places(peg)} for _ in range(cap - 1)), goal]
        for turn in range(1, cap):
            model.add_exactly_one([*self.spells[turn].values()] + [self.escape] * (turn == cap // 2))
            model.add(self.time[turn - 1] < self.time[turn])
        for made, (before, after) in zip(self.made, pairwise(self.spells), strict=True):
            for q in places(peg):
                model.add(before[q] == after[q]).only_enforce_if(~made)
                model.add_bool_or([~made, ~before[q], ~after[q]])
        for earlier, later in pairwise([*self.made, self.escape]):
            model.add_implication(later, earlier)
        if cap >= most:
            model.add(self.escape == 0)


def forbid_needless_turns(model: cp_model.CpModel, flowers: dict[Peg, Flower], first: Order) -> None:
    """Between two turns of a flower, the neighbours that it points at before and after them both turn."""
    for p, flower in flowers.items():
        cap = len(flower.made)
        for spell, q in product(range(1, cap), places(p)):
            reasons: list[Literal] = [~flower.made[spell], *[flower.escape] * (spell == cap // 2)]
            if q in flowers:
                reasons.append(flowers[q].escape)
                for turn in range(len(flowers[q].made)):
                    within = model.new_bool_var("")
                    model.add_bool_and([first[p, spell - 1, q, turn], first[q, turn, p, spell]]).only_enforce_if(within)
                    reasons.append(within)
            for beside in (spell - 1, spell + 1):
                model.add_bool_or([*reasons, ~flower.spells[beside][q]])


def transform(model: cp_model.CpModel, spec: dict[str, Any], caps: dict[Peg, int], least: int) -> dict[Peg, Flower]:
    """States a plan of `least` moves or more under `caps`, to which it adds the flowers that have none yet."""
    start, goal = read_layout(spec["start"]), read_layout(spec["goal"])
    # While its neighbours keep still a flower turns twice at most, so its distance from the rim limits its turns.
    most = {p: 2 ** (depth + 2) - 2 for p, depth in depths(list(start)).items()}
    horizon = sum(caps.setdefault(p, 2) for p in start)
    flowers = {p: Flower(model, p, [start[p], goal[p]], caps[p], most[p], horizon) for p in start}
    first: Order = {}
    for p, q in ((p, q) for p in flowers for q in places(p) if q in flowers and p < q):
        for i, j in product(range(caps[p]), range(caps[q])):
            earlier = model.new_bool_var("")
            first[p, i, q, j], first[q, j, p, i] = earlier, ~earlier
            model.add(flowers[p].time[i] < flowers[q].time[j]).only_enforce_if(earlier)
            model.add(flowers[p].time[i] > flowers[q].time[j]).only_enforce_if(~earlier)
    for (p, i, q, j), before in first.items():
        if i > 0:
            model.add_implication(before, first[p, i - 1, q, j])
    for p, q in ((p, q) for p in flowers for q in places(p) if q in flowers):
        # Each turn comes before or after each spell in which the neighbour points at this flower.
        for (i, made), (j, spell) in product(enumerate(flowers[p].made), enumerate(flowers[q].spells)):
            before_it = [~flowers[q].made[j - 1], first[p, i, q, j - 1]] if j > 0 else []
            blocked = [~made, ~spell[p], *before_it]
            if j < caps[q]:
                model.add_bool_or([*blocked, first[q, j, p, i]])
                blocked.append(flowers[q].made[j])
            model.add_bool_or(blocked)
    forbid_needless_turns(model, flowers, first)
    moves = sum(sum(flower.made) + flower.escape for flower in flowers.values())
    model.add(moves >= least)
    model.minimize(moves)
    return flowers
