"""Options, callbacks, listings and interrupts."""

import itertools
import signal
import sys
import threading
from datetime import timedelta

import pytest

import trefoil

# Without a limit, a search that sees no end gives up by itself.
HOUR = 3600


@pytest.mark.parametrize("backend", trefoil.backends())
def test_every_backend_solves(backend):
    answer = trefoil.solve(trefoil.wheel("1000000", span=3), backend=backend, time_limit=timedelta(minutes=9))
    assert (answer.status, answer.value, answer.bound) == ("optimal", 5, 5)
    assert backend in (answer.backend, "auto")


def test_the_options_reach_the_solver():
    board = trefoil.lotus(radius=2, task="max-independent")
    choices = [{}, {"cardinality": "adder"}, {"eager": True}, {"acyclicity": "levels"}]
    answers = [trefoil.solve(board, backend="cadical", pure=True, stats=True, threads=1, **own) for own in choices]
    assert len({answer.stats.constraints for answer in answers}) == len(choices)
    assert {answer.value for answer in answers} == {trefoil.solve(board).value}
    assert trefoil.solve(board, backend="cadical", solver_options={"elim": False}).status == "optimal"
    with pytest.raises(trefoil.RefusedError, match="no_such"):
        trefoil.solve(board, backend="cadical", solver_options={"no_such": 1})


def test_an_outside_solver_is_run():
    with pytest.raises(trefoil.SolverError, match="exit"):
        trefoil.solve(trefoil.lotus(goal="mirror"), solver_command=[sys.executable, "-c", "exit(3)"], pure=True)


def test_listing_counting_and_iterating_agree():
    board = trefoil.lotus(radius=2, task="max-independent")
    for distinct in (False, True):
        listed = trefoil.solve(board, all=True, distinct=distinct)
        assert listed.complete and listed.solutions == list(trefoil.optima(board, distinct=distinct))
        assert trefoil.solve(board, count_only=True, distinct=distinct).optima == len(listed.solutions)
    capped = trefoil.solve(board, max_solutions=1)
    assert (len(capped.solutions), capped.complete) == (1, False)
    assert len(list(itertools.islice(trefoil.optima(trefoil.lotus(radius=6, task="max-dependents")), 9))) == 9


def test_export_and_import():
    wheel = trefoil.wheel("1000000", span=3)
    assert "Minimize" in trefoil.export(wheel, "lp")
    assert trefoil.import_output(wheel, "v 1 -2 3 4 -5 6 7 0").solution == trefoil.solve(wheel).solution
    unproven = trefoil.import_output(wheel, "s UNSATISFIABLE")
    assert (unproven.status, unproven.claim) == ("unknown", None)


def test_a_certificate_is_checked_and_its_lack_is_told(tmp_path, endless):
    board = trefoil.lotus(radius=2, task="max-independent")
    answer = trefoil.solve(board, certificate=tmp_path / "proof")
    assert trefoil.check(board, answer.to_dict(), certificate=answer.certificate).evidence == "certificate"
    with pytest.warns(RuntimeWarning, match="no certificate: the answer is not proven"):
        assert trefoil.solve(endless, certificate="none", time_limit=0).certificate is None


def test_a_callback_runs_on_the_callers_thread_and_can_end_the_search(endless):
    heard = []
    answer = trefoil.solve(endless, on_solution=lambda better: heard.append((better, threading.get_ident())) or True)
    [(first, thread)] = heard
    assert (first.status, thread) == ("feasible", threading.get_ident())
    assert (answer.status, answer.interrupted) == ("feasible", False) and answer.value >= first.value
    assert trefoil.solve(endless, start_from=answer, time_limit=0).value >= answer.value


def test_a_callbacks_exception_ends_the_search(endless):
    with pytest.raises(ZeroDivisionError):
        trefoil.solve(endless, on_solution=lambda _: 1 / 0)


def soon(number):
    """Sends a signal from another thread, which can only run if the search has let go of the interpreter's lock."""
    threading.Timer(0.3, signal.raise_signal, [number]).start()


def test_ctrl_c_gives_the_best_answer_so_far(endless):
    soon(signal.SIGINT)
    answer = trefoil.solve(endless, time_limit=HOUR)
    assert (answer.status, answer.interrupted) == ("feasible", True)
    assert answer.bound > answer.value == trefoil.solve(trefoil.lotus(answer.solution.layout)).solution.independent
    assert trefoil.solve(trefoil.lights()).status == "optimal"


def test_ctrl_c_is_raised_where_there_is_no_answer_to_give(endless):
    with pytest.raises(KeyboardInterrupt):
        soon(signal.SIGINT)
        trefoil.optima(endless, time_limit=HOUR)


def test_another_signals_exception_is_not_swallowed(endless):
    before = signal.signal(signal.SIGTERM, lambda *_: sys.exit(7))
    try:
        with pytest.raises(SystemExit):
            soon(signal.SIGTERM)
            trefoil.solve(endless, time_limit=HOUR)
    finally:
        signal.signal(signal.SIGTERM, before)
