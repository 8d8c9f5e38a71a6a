"""What the wheel brings beside the module: its command, its types, the manual's examples and the notebook."""

import doctest
import json
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

import nbformat
from nbclient import NotebookClient

import trefoil

PACKAGE = Path(__file__).resolve().parents[1]
COMMAND = Path(sysconfig.get_path("scripts"), "trefoil")


def run(*command, text=""):
    return subprocess.run(command, input=text, capture_output=True, text=True)


def test_the_wheel_is_for_every_later_python():
    assert "-abi3-" in metadata.distribution("trefoil").read_text("WHEEL")
    assert metadata.version("trefoil") == trefoil.__version__


def test_the_command_solves_fails_and_starts_itself_again(tmp_path):
    (tmp_path / "trefoil.py").write_text("raise SystemExit('a script of the user, and not the package')")
    wheel = run(COMMAND, "example", "wheel").stdout
    assert json.loads(run(COMMAND, "solve", "-", "--json", text=wheel).stdout)["value"] == 5
    assert run(COMMAND, "solve", "none.toml").returncode == 2
    compared = run(COMMAND, "compare", "-", "--json", "--backend", "varisat,microlp", text=wheel)
    assert [json.loads(line)["value"] for line in compared.stdout.splitlines()] == [5, 5]


def test_mypy_knows_a_solutions_class_from_its_task(tmp_path):
    (tmp_path / "program.py").write_text("""
from typing import assert_type
import networkx as nx
import numpy as np
import trefoil

assert_type(trefoil.solve(trefoil.wheel("100", span=2), time_limit=10).solution, trefoil.Presses | None)
assert_type(next(trefoil.optima(trefoil.lights(np.ones((3, 3)), task="worst"))), trefoil.Worst)
assert_type(trefoil.lotus(goal="mirror", locked=[(2, 3)]), trefoil.Instance[trefoil.Plan])
assert_type(trefoil.chain([(1, 2)], rule="free"), trefoil.Instance[trefoil.Steps])
graph: nx.Graph[int] = nx.Graph()
assert_type(trefoil.solve(trefoil.chain(graph, task="cover")).solutions, list[trefoil.Paths])
assert_type(trefoil.solve(trefoil.read("a.toml")).value, int | None)
trefoil.solve(trefoil.lights(graph), time_limit="long")  # type: ignore[arg-type]
""")
    checked = run(sys.executable, "-m", "mypy", "--strict", "program.py")
    assert checked.returncode == 0, checked.stdout


def test_the_stub_describes_the_compiled_module():
    checked = run(sys.executable, "-m", "mypy.stubtest", "trefoil._native")
    assert checked.returncode == 0, checked.stdout


def test_the_manuals_examples():
    manual = doctest.testfile(str(PACKAGE / "../../docs/python.md"), module_relative=False)
    for results in (manual, doctest.testmod(trefoil)):
        assert results.attempted > 0 and results.failed == 0


def test_the_notebook_runs_and_draws():
    notebook = NotebookClient(nbformat.read(PACKAGE / "examples/tour.ipynb", as_version=4)).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/svg+xml" in output.get("data", {}) for output in outputs) == 6
