import os
import signal
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import networkx as nx
import pytest
from distributed import Client, LocalCluster, WorkerPlugin

import trefoil

BOARD = trefoil.lotus(radius=4, task="max-independent")


def proven(answer):
    return answer.status, answer.value, answer.bound


class Faulty(Executor):
    """Solves each part at once, but for those with these numbers, on which it raises `failure`."""

    def __init__(self, numbers, failure):
        self.numbers, self.failure, self.count = numbers, failure, 0

    def submit(self, function, /, *arguments):
        future = Future()
        self.count += 1
        if self.count in self.numbers:
            future.set_exception(self.failure)
        else:
            future.set_result(function(*arguments))
        return future


@pytest.mark.parametrize(
    "instance",
    [
        BOARD,
        trefoil.lights(size=9),
        trefoil.lotus(goal="mirror"),
        trefoil.chain(nx.petersen_graph(), task="cycle"),
        trefoil.chain(nx.hypercube_graph(4), task="cycle"),
        trefoil.chain(nx.karate_club_graph(), task="cover"),
    ],
)
def test_threads_give_the_answer_of_one_process(instance):
    with ThreadPoolExecutor(2) as pool:
        answer = trefoil.solve(instance, executor=pool, parts=6)
    assert proven(answer) == proven(trefoil.solve(instance))
    assert answer.instance == instance and trefoil.check(instance, answer).claim == "confirmed"


def test_processes_make_one_certificate():
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        answer = trefoil.solve(BOARD, executor=pool, parts=5, certificate="proof")
    assert (answer.value, answer.evidence, os.listdir()) == (25, "certificate", ["proof"])
    assert Path("proof/proof.pbp").read_text().count("wiplvl") == 5
    assert trefoil.check(BOARD, answer, certificate="proof").claim == "confirmed"


def test_a_dask_cluster_survives_a_worker_that_is_killed_halfway(tmp_path):
    class Killer(WorkerPlugin):
        """Kills the first worker that begins its fourth part."""

        begun = 0

        def transition(self, key, start, finish, **_):
            self.begun += finish == "executing"
            if self.begun == 4 and not (tmp_path / "killed").exists():
                (tmp_path / "killed").touch()
                os.kill(os.getpid(), signal.SIGKILL)

    cluster = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0")
    with cluster, Client(cluster) as client:
        client.register_plugin(Killer())
        answer = trefoil.solve(BOARD, executor=client, parts=16)
    assert (tmp_path / "killed").exists()
    assert proven(answer) == proven(trefoil.solve(BOARD)) == ("optimal", 25, 25)


def test_a_part_that_fails_is_named_and_leaves_the_answer_unproven():
    with pytest.warns(RuntimeWarning, match="1 of the parts failed.*the node is down"):
        answer = trefoil.solve(BOARD, executor=Faulty({3}, OSError("the node is down")), parts=4)
    assert (proven(answer), answer.reason) == (("feasible", 25, None), "there is no answer to part 3")
    with pytest.raises(OSError, match="down"):
        trefoil.solve(BOARD, executor=Faulty({1, 2}, OSError("down")), parts=2)


def test_the_time_limit_is_for_the_whole_call(endless):
    with ThreadPoolExecutor(1) as pool:
        answer = trefoil.solve(endless, executor=pool, parts=3, time_limit=0.5)
    assert answer.status == "feasible" and "part 1" in answer.reason


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"executor": None, "parts": 4}, trefoil.InputError, "goes with `executor`"),
        ({"executor": 4}, TypeError, "not int"),
        ({"parts": 0}, trefoil.InputError, "from 1"),
        ({"on_solution": print}, trefoil.InputError, "cannot follow"),
        ({"backend": "direct"}, trefoil.RefusedError, "on a backend"),
        ({"all": True}, trefoil.RefusedError, "listed"),
        ({"certificate": "proof", "proof_format": "lrat"}, trefoil.InputError, "veripb"),
    ],
)
def test_what_does_not_go_with_an_executor_is_refused(options, error, words):
    with pytest.raises(error, match=words):
        trefoil.solve(BOARD, **{"executor": Faulty((), None), "parts": 2} | options)


def test_a_pseudo_boolean_certificate_that_tuttes_graph_has_no_cycle():
    answer = trefoil.solve(trefoil.chain(nx.tutte_graph(), task="cycle"), certificate="proof", proof_format="veripb")
    assert sorted(os.listdir(answer.certificate)) == ["certificate.json", "instance.toml", "model.opb", "proof.pbp"]
