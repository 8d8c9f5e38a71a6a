import networkx as nx
import pytest

import trefoil


@pytest.fixture(autouse=True)
def away_from_the_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def endless():
    """An instance that has solutions at once, and no proof for as long as any test could wait."""
    return trefoil.lotus(radius=40, task="max-independent")


EVERY_TASK = [
    (lambda: trefoil.wheel([1, 0, 0, 0, 0, 0, 0], span=3), trefoil.Presses, 5),
    (lambda: trefoil.lights(task="worst"), trefoil.Worst, 15),
    (lambda: trefoil.lights(size=3, task="census"), trefoil.Census, None),
    (lambda: trefoil.lights(nx.grid_2d_graph(3, 3)), trefoil.Presses, 5),
    (lambda: trefoil.lotus(), trefoil.Measures, None),
    (lambda: trefoil.lotus(goal="reverse"), trefoil.Plan, 25),
    (lambda: trefoil.lotus(task="max-independent"), trefoil.Layout, 17),
    (lambda: trefoil.lotus(radius=1, task="min-independent"), trefoil.Layout, 2),
    (lambda: trefoil.lotus(radius=1, task="min-dependents"), trefoil.Layout, 1),
    (lambda: trefoil.lotus(radius=1, task="max-dependents"), trefoil.Layout, 3),
    (lambda: trefoil.lotus(puzzle="ginkgo", radius=1, task="count"), trefoil.Count, None),
    (lambda: trefoil.lotus(radius=0, task="farthest"), trefoil.Farthest, 1),
    (lambda: trefoil.lotus(radius=0, task="most-work"), trefoil.Pair, 1),
    (lambda: trefoil.chain(nx.star_graph(4)), trefoil.Steps, 2),
    (lambda: trefoil.chain(nx.star_graph(4), task="cover"), trefoil.Paths, 3),
    (lambda: trefoil.chain(nx.petersen_graph(), task="path"), trefoil.Paths, None),
    (lambda: trefoil.chain(nx.hypercube_graph(3), task="cycle"), trefoil.Cycle, None),
]


@pytest.fixture(params=EVERY_TASK)
def case(request):
    """An instance of each task, the class of its solution, and its optimum."""
    build, kind, value = request.param
    return build(), kind, value
