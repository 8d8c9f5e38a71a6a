"""Solving, checking and exporting."""

import warnings
from collections.abc import Callable, Iterator
from typing import Any, TypeVar, Unpack

from trefoil import _native
from trefoil._answer import Answer
from trefoil._claims import Claim, as_json
from trefoil._instance import Instance
from trefoil._job import Executor, solve_in_parts
from trefoil._options import Checking, Lowering, Searching, Solving, resolved
from trefoil._wording import in_python
from trefoil.errors import InputError

S = TypeVar("S")


def solve(
    instance: Instance[S],
    *,
    start_from: Claim | None = None,
    on_solution: Callable[[Answer[S]], object] | None = None,
    executor: Executor | None = None,
    parts: int | None = None,
    **options: Unpack[Solving],
) -> Answer[S]:
    """Solves an instance, and checks the answer by the rules and by an independent method.

    Other threads of Python run meanwhile. At the time limit or on Ctrl-C, it returns the best answer so far.

    backend: `auto` (the default), `direct`, `cadical`, `varisat`, `microlp`, or `external`.
    time_limit: in seconds.
    threads, seed: all cores and 0 by default. One thread and one seed give the same answer every time.
    all, max_solutions: lists the optimal solutions too, up to 100,000 by default.
    count_only: counts them instead.
    distinct: takes one of each symmetry class.
    certificate, proof_format: the folder to write a certificate to, and its kind of proof: `lrat` or `veripb`.
    executor, parts: splits it into at most so many parts, 64 by default, and solves those on a `concurrent.futures`
        executor or a Dask client. `threads` is then for each part, and is 1 by default.
    stats: adds the solvers' work, and the value and the bound over time.
    start_from: a solution to begin from, or an answer that has one.
    on_solution: is called, on this thread, with each better solution as a `feasible` answer. True ends the search.
    pure: gives the named backend the whole instance, with no help from the puzzle's own methods.
    presolve, strategy, eager, cardinality, acyclicity, solver_options: how the backend gets the model.
    solver_command, solver_format: the program that is the backend `external`, and what it takes.
    """
    inside, keywords = _inside(instance), resolved("solve", options, Solving)
    start = None if start_from is None else as_json(instance, start_from)
    if executor is None and parts is None:
        relay = None if on_solution is None else lambda native: on_solution(Answer(instance, native))
        native, interrupted = _native.solve(inside, keywords, start, relay)
    elif on_solution is None:
        native, interrupted = solve_in_parts(inside, keywords, start, executor, parts)
    else:
        raise InputError("`on_solution` cannot follow a search on an `executor`")
    answer = Answer(instance, native, interrupted)
    if lack := native.shortfall() or answer.no_certificate and f"no certificate: {answer.no_certificate}":
        warnings.warn(in_python(lack), RuntimeWarning, stacklevel=2)
    return answer


def optima(instance: Instance[S], **options: Unpack[Searching]) -> Iterator[S]:
    """Solves an instance, and then finds its optimal solutions as they are asked for. The options are `solve`'s.

    If it ends without an exception, those were all. The time limit runs from this call to the last solution.
    """
    search = _native.optima(_inside(instance), resolved("optima", options, Searching))

    def each() -> Iterator[S]:
        while (solution := search.next(instance.nodes)) is not None:
            yield solution

    return each()


def check(instance: Instance[S], answer: Claim, **options: Unpack[Checking]) -> Answer[S]:
    """Checks an answer from anywhere: by the rules, and by the `certificate` in a folder or else by a moment's search.

    One that is shown to be wrong raises MismatchError. Otherwise `claim` says whether all of it was established.
    A bare solution claims only to obey the rules, and gets its value.
    """
    return Answer(
        instance, _native.check(_inside(instance), as_json(instance, answer), resolved("check", options, Checking))
    )


def export(instance: Instance[Any], format: str, *, bound: int | None = None, **options: Unpack[Lowering]) -> str:
    """The complete model for another solver, as `cnf`, `xcnf`, `wcnf`, `opb`, `opb-classic`, `lp` or `mps`.

    With a `bound`, it has only the solutions of that value or better.
    """
    return _native.export(_inside(instance), format, bound, resolved("export", options, Lowering))


def import_output(instance: Instance[S], output: str | bytes) -> Answer[S]:
    """The checked answer that a solver's output for an `export` stands for."""
    data = output.encode() if isinstance(output, str) else output
    return Answer(instance, _native.import_output(_inside(instance), data))


def backends() -> list[str]:
    """The backends of this build that need no outside program."""
    return _native.backends()


def set_memory_limit(size: int) -> None:
    """Takes so many bytes as all that this process may hold, in place of what the system reports."""
    if not 1_000_000 <= size < 2**64:
        raise InputError(f"a limit on memory is at least 1,000,000 bytes, not {size}")
    _native.set_memory_limit(int(size))


def _inside(instance: object) -> _native.Instance:
    if not isinstance(instance, Instance):
        raise TypeError(f"expected an instance, as chain() or read() gives one, not {type(instance).__name__}")
    return instance._native
