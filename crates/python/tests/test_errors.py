"""Exceptions name their cause."""

import errno
import pickle
import re

import networkx as nx
import numpy as np
import pytest

import trefoil


def test_an_error_in_a_file_has_its_place(tmp_path):
    (tmp_path / "bad.toml").write_text("puzzle = 'wheel'\nspan = 'x'\n")
    with pytest.raises(ValueError) as raised:
        trefoil.read("bad.toml")
    for error in (raised.value, pickle.loads(pickle.dumps(raised.value))):
        assert (type(error), error.file, error.line) == (trefoil.InputError, "bad.toml", 2)
        assert str(error) == f"bad.toml:2: {error.reason}" and "span = 'x'" in error.__notes__[0]


def test_a_missing_file_is_pythons_own_error_too():
    with pytest.raises(FileNotFoundError, match="cannot read none.toml") as raised:
        trefoil.read("none.toml")
    assert isinstance(raised.value, trefoil.Error) and pickle.loads(pickle.dumps(raised.value)).file == "none.toml"
    assert raised.value.errno == errno.ENOENT


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: trefoil.wheel("10", span=3), trefoil.InputError, "the span must be from 1"),
        (lambda: trefoil.lights([[1, 10]]), trefoil.InputError, "the cell 10"),
        (lambda: trefoil.lights([[1, 0.5]]), trefoil.InputError, "0.5"),
        (lambda: trefoil.lights([[1, 0], [1]]), trefoil.InputError, "row 2"),
        (lambda: trefoil.lights(np.ones((2, 2, 2))), trefoil.InputError, "rows of whole numbers"),
        (lambda: trefoil.lights(size=10**6), trefoil.InputError, "1 to 100000000"),
        (lambda: trefoil.lights(flips=[[-1]]), trefoil.InputError, "count from 0"),
        (lambda: trefoil.lights(nx.path_graph(2), size=2), trefoil.InputError, "cannot go with a graph"),
        (lambda: trefoil.lights(neighbors="king"), TypeError, "did you mean 'neighbours'"),
        (lambda: trefoil.lotus([[240, 60]]), trefoil.InputError, "overlap"),
        (lambda: trefoil.lotus(locked=(2, 3)), trefoil.InputError, "a list of places"),
        (lambda: trefoil.lotus(task="max-independant"), trefoil.InputError, "did you mean `max-independent`"),
        (lambda: trefoil.chain(nx.cycle_graph(3)), trefoil.InputError, '`task="cover"` takes any graph'),
        (lambda: trefoil.chain([(1, 2, 3)]), trefoil.InputError, "a pair of nodes"),
        (lambda: trefoil.chain({1: [2]}), TypeError, "not dict"),
        (lambda: trefoil.chain([(1, 2)], task="path", source=3), trefoil.InputError, "no such node"),
        (lambda: trefoil.parse("Bw\nCF\n", task="cover"), trefoil.InputError, "`parse_all`"),
        (lambda: trefoil.parse("a,b,c\nd,e,f\n", columns=(0, 7)), trefoil.InputError, "`columns`"),
        (lambda: trefoil.chain(nx.cycle_graph(4), task="cycle", directed=True), trefoil.InputError, "no directions"),
        (lambda: trefoil.wheel([1, None], span=1), trefoil.InputError, "the cell None"),
        (lambda: trefoil.lights(5), trefoil.InputError, "`size`"),
        (lambda: trefoil.lights(size=(3, 4)), trefoil.InputError, "`size`: invalid type"),
        (lambda: trefoil.solve(trefoil.lights(), all=2), trefoil.InputError, "True or False"),
        (lambda: trefoil.solve(trefoil.lights(), distinct=True), trefoil.InputError, "goes with `all`"),
        (lambda: trefoil.solve(nx.path_graph(2)), TypeError, "expected an instance"),
        (lambda: trefoil.solve(trefoil.lights(), backend="kissat"), trefoil.InputError, "the choices are auto"),
        (lambda: trefoil.solve(trefoil.lights(), time_limit=float("nan")), trefoil.InputError, "time_limit"),
        (lambda: trefoil.solve(trefoil.lights(), pure=True), trefoil.InputError, "named backend"),
        (lambda: trefoil.solve(trefoil.lotus(), backend="varisat"), trefoil.RefusedError, "no constraint encoding"),
        (lambda: trefoil.check(trefoil.lights(), {"solution": {"moves": []}}), trefoil.MismatchError, "differs"),
    ],
)
def test_a_slip_is_named(call, kind, words):
    with pytest.raises(kind, match=re.escape(words)):
        call()
