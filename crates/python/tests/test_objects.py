"""Instances and answers pickle, compare and draw."""

import multiprocessing
import pickle
import re
from concurrent.futures import ProcessPoolExecutor
from xml.etree import ElementTree

import networkx as nx
import pytest

import trefoil


@pytest.mark.filterwarnings("ignore:`most-work` finds one farthest pair")
def test_pickles_come_back_whole(case):
    instance = case[0]
    answer = trefoil.solve(instance, stats=True, max_solutions=2)
    copy = pickle.loads(pickle.dumps(answer))
    assert copy == answer and {copy.instance, pickle.loads(pickle.dumps(instance))} == {instance}
    assert (copy.solution, copy.solutions, copy.instance.nodes) == (answer.solution, answer.solutions, instance.nodes)


def test_another_process_solves_on_the_same_nodes():
    instance = trefoil.chain(nx.grid_2d_graph(2, 2), task="cycle")
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert sorted(pool.submit(trefoil.solve, instance).result().solution.cycle) == sorted(instance.nodes)


def test_everything_draws_itself(case):
    instance = case[0]
    for shown in (instance, trefoil.solve(instance)):
        assert ElementTree.fromstring(shown._repr_svg_()).tag.endswith("svg")
        assert str(shown) != repr(shown)


def test_a_nodes_name_stays_text():
    name = "<script>&"
    picture = ElementTree.fromstring(trefoil.solve(trefoil.chain([(name, "b")], task="cover")).svg())
    assert name in "".join(picture.itertext()) and not picture.findall(".//{*}script")


def test_what_is_too_large_to_draw_is_left_to_its_repr():
    long, refused = trefoil.chain(nx.random_labeled_tree(200_000, seed=1)), trefoil.lights(size=3000)
    assert len(long.svg()) > 2_000_000
    assert long._repr_svg_() is None and trefoil.solve(long)._repr_svg_() is None and refused._repr_svg_() is None


def test_two_pictures_in_one_page_share_no_name():
    names = []
    for puzzle in ("lotus", "ginkgo"):
        svg = trefoil.solve(trefoil.lotus(puzzle=puzzle, radius=1))._repr_svg_()
        ids, styles = set(re.findall(r' id="([^"]*)', svg)), set(re.findall(r"^\.([\w-]+)", svg, re.M))
        assert ids >= set(re.findall(r'(?:href="|url\()#([\w-]*)', svg)) and styles & set(
            re.findall(r'class="([^"]*)', svg)
        )
        names.append(ids | styles)
    assert names[0].isdisjoint(names[1])
