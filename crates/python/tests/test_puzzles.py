"""Every puzzle and task, from the objects that Python's users have."""

import copy
import itertools
import random

import networkx as nx
import numpy as np
import pytest

import trefoil


def test_every_task_has_its_class_of_solution(case):
    instance, kind, value = case
    answer = trefoil.solve(instance)
    assert (answer.status, answer.value, type(answer.solution)) == ("optimal", value, kind)
    assert trefoil.parse(instance.to_toml()) == instance
    assert trefoil.check(instance, answer).claim == "confirmed"
    assert len({answer.solution, copy.deepcopy(answer.solution)}) == 1
    if kind in (trefoil.Presses, trefoil.Layout, trefoil.Plan, trefoil.Steps, trefoil.Paths, trefoil.Cycle):
        checked = trefoil.check(instance, answer.solution)
        assert (checked.value, checked.solution) == (value, answer.solution)


@pytest.mark.parametrize("seed", range(10))
def test_presses_index_the_array_that_was_given(seed):
    rng = np.random.default_rng(seed)
    lit = rng.integers(0, 2, size=(3, 4)).astype(rng.choice([bool, np.uint8, np.float32]))
    instance = trefoil.lights(lit)
    assert instance == trefoil.lights(lit.tolist()) == trefoil.lights(list(lit))
    padded = np.pad(lit.astype(bool), 1)
    for row, col in trefoil.solve(instance).solution.moves:
        padded[row : row + 3, col : col + 3] ^= np.array([[0, 1, 0], [1, 1, 1], [0, 1, 0]], dtype=bool)
    assert not padded[1:-1, 1:-1].any()


@pytest.mark.parametrize(
    ("built", "text"),
    [
        (
            lambda: trefoil.wheel(np.array([1, 0, 0]), span=np.int64(2), goal="all"),
            "span = 2\nstart = '100'\ngoal = '111'",
        ),
        (lambda: trefoil.lights(), "size = 5\nstart = 'all'"),
        (lambda: trefoil.lights([[1], [0]]), "start = '1/0'"),
        (lambda: trefoil.lights(["10", "01"], wrap="rows"), "start = '10/01'\nwrap = 'rows'"),
        (lambda: trefoil.lights(size=2, neighbours=np.array([[0, 1]])), "start = '11/11'\nneighbours = [[0, 1]]"),
        (lambda: trefoil.lights([[1, None], [0, 1]], shape=[[1, 0], [1, 1]]), "start = '10/01'\nshape = '10/11'"),
        (lambda: trefoil.lights(np.array([[1, np.nan], [1, 1]])), "start = '10/11'\nshape = '10/11'"),
        (lambda: trefoil.lights([["#", "."], [".", "#"]]), "start = '10/01'"),
        (lambda: trefoil.chain(nx.path_graph(2).edges, source=1), "links = [[0, 1]]\nfrom = 1"),
        (lambda: trefoil.lights([0, 1], flips=[{0}, (0, 1)]), "start = '01'\nflips = [[1], [1, 2]]"),
        (lambda: trefoil.lights({"b"}, graph=[("a", "b")]), "start = '01'\nlinks = [['a', 'b']]"),
        (lambda: trefoil.lotus(locked=[(2, 3), "A"], goal="mirror"), "locked = [[3, 4], [1, 3]]\ngoal = 'mirror'"),
        (lambda: trefoil.lotus(board=np.ones((2, 3), dtype=bool)), "board = ['ooo', 'ooo']"),
        (lambda: trefoil.lotus([[0, 60]], goal=[["?", 180]]), "start = '0 60'\ngoal = '? 180'"),
        (
            lambda: trefoil.lotus(task="min-dependents", require={"independent": range(2, 5), "pinned": [(2, 3, 0)]}),
            "task = 'min-dependents'\nrequire = { independent = [2, 4], pinned = [[3, 4, 0]] }",
        ),
        (lambda: trefoil.chain(np.array([[1, 2], [2, 3]]), rule="free"), "links = [[1, 2], [2, 3]]\nrule = 'free'"),
    ],
)
def test_what_is_built_is_what_its_file_gives(built, text):
    instance = built()
    assert instance == trefoil.parse(f"puzzle = '{instance.puzzle}'\n{text}")


def test_a_solution_is_a_start():
    for puzzle in ("lotus", "ginkgo"):
        most = trefoil.solve(trefoil.lotus(puzzle=puzzle, radius=2, task="max-independent"))
        for layout in (most.solution.layout, np.array(most.solution.layout, dtype=float)):
            assert trefoil.solve(trefoil.lotus(layout, puzzle=puzzle)).solution.independent == most.value
    for keys in ({"size": 4}, {"shape": "011/111"}, {"graph": nx.cycle_graph("abcdef")}, {"flips": [[0], [0, 1]]}):
        worst = trefoil.solve(trefoil.lights(task="worst", **keys))
        assert trefoil.solve(trefoil.lights(worst.solution.start, **keys)).value == worst.value


def test_turns_index_the_layout():
    start = trefoil.solve(trefoil.lotus(goal="diagonal")).solution.layout
    plan = trefoil.solve(trefoil.lotus(start, goal="mirror")).solution
    for row, col, degrees in plan.moves:
        start[row][col] = degrees
    assert start == plan.layout


class Anonymous:
    def __repr__(self):
        return "the same"


@pytest.mark.parametrize(
    "nodes", [[5, 3, 9, 4, 0, 7], [1, "1", (1,), 1.5, frozenset(), ""], [Anonymous() for _ in range(6)]]
)
@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph])
def test_a_cover_has_the_graphs_own_nodes_and_is_least(nodes, kind):
    rng = random.Random(0)
    for _ in range(5):
        graph = kind()
        graph.add_nodes_from(nodes)
        graph.add_edges_from(rng.choices(list(itertools.product(nodes, nodes)), k=6))
        answer = trefoil.solve(trefoil.chain(graph, task="cover"))
        assert sorted(id(node) for path in answer.solution.paths for node in path) == sorted(map(id, nodes))
        assert all(graph.has_edge(*edge) for path in answer.solution.paths for edge in itertools.pairwise(path))
        gaps = (
            sum(not graph.has_edge(*pair) for pair in itertools.pairwise(order))
            for order in itertools.permutations(nodes)
        )
        assert answer.value == 1 + min(gaps)


def test_steps_straighten_a_tree():
    tree = nx.relabel_nodes(nx.random_labeled_tree(30, seed=1), lambda node: ("link", node))
    for step in trefoil.solve(trefoil.chain(tree)).solution.steps:
        tree.remove_edge(*step.cut)
        tree.add_edge(*step.join)
    assert nx.is_isomorphic(tree, nx.path_graph(30))


def test_a_count_is_an_int_of_any_size():
    assert trefoil.solve(trefoil.lotus(task="count")).solution.count == 6_901_819_392
    assert trefoil.solve(trefoil.wheel(slices=20_000, span=1, task="census")).solution.count == 2**20_000


def test_files_and_examples(tmp_path):
    (tmp_path / "two.g6").write_text("Bw\nCF\n")
    triangle, _ = trefoil.read_all("two.g6", task="cycle")
    assert sorted(trefoil.solve(triangle).solution.cycle) == sorted(triangle.nodes)
    (tmp_path / "edges.csv").write_text("1.5,a,b\n2.5,b,c\n")
    path = trefoil.read(tmp_path / "edges.csv", columns=(1, 2), header=False, source="c")
    assert trefoil.solve(path).solution.paths == [["c", "b", "a"]]
    assert trefoil.example("lotus", set={"radius": 1, "start": "diagonal"}) == trefoil.lotus(radius=1, goal="reverse")
    assert {trefoil.example(name).puzzle for name in trefoil.examples()} >= {"wheel", "lights", "lotus", "chain"}


def test_what_is_dropped_is_noted():
    for build in (trefoil.chain, trefoil.lights):
        assert trefoil.solve(build(nx.MultiGraph([(0, 1), (0, 1)]))).notes == ("dropped 1 repeated edge",)
