"""Solving an instance in parts, on somebody else's executor."""

import json
import tempfile
import time
import warnings
from collections.abc import Callable, Sequence
from concurrent import futures
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Protocol

from trefoil import _native
from trefoil._options import Solving, resolved
from trefoil.errors import InputError

PARTS = 64
"""How many parts there are, unless `parts` says otherwise."""
GRACE = 2.0
"""The seconds past the time limit in which the answers of parts that were stopped by it may come back."""


class Executor(Protocol):
    """A `concurrent.futures` executor, or a Dask client."""

    @property
    def submit(self) -> Callable[..., Any]: ...


def solve_in_parts(
    instance: _native.Instance, keywords: dict[str, Any], start: str | None, executor: object, parts: object
) -> tuple[_native.Answer, bool]:
    """The merged answer, and whether Ctrl-C ended the wait for it."""
    pool, count = _pool(executor), PARTS if parts is None else parts
    if not isinstance(count, int) or not 1 <= count < 2**32:
        raise InputError(f"`parts` is a whole number from 1, not {count!r:.60}")
    limit, folder = keywords["time_limit"], keywords["certificate"]
    deadline = None if limit is None else time.time() + limit
    # Whatever the backend is, the first solution is sought in every way, with at most half of the time.
    first = resolved("solve", {"threads": keywords["threads"], "seed": keywords["seed"]}, Solving)
    cut = _native.split(instance, count, first | {"time_limit": limit and limit / 2}, start)
    with ExitStack() as stack:
        folders: list[Path | None] = [None] * len(cut)
        if folder is not None:
            beside = next(parent for parent in Path(folder).absolute().parents if parent.is_dir())
            scratch = tempfile.TemporaryDirectory(prefix=".trefoil-", dir=beside, ignore_cleanup_errors=True)
            proofs = Path(stack.enter_context(scratch))
            folders = [proofs / str(number) for number in range(len(cut))]
        own = keywords | {"threads": keywords["threads"] or 1}
        pending = [
            pool.submit(solve_part, part.to_toml(), own | {"certificate": folder}, deadline)
            for part, folder in zip(cut, folders, strict=True)
        ]
        answers, interrupted = _gather(pending, deadline)
        if found := next((answer for answer in answers if answer and _is_decisive(answer)), None):
            return _native.solve(instance, keywords, found, None)
        return _native.merge(list(zip(cut, answers, strict=True)), _until(keywords, deadline)), interrupted


def solve_part(text: str, keywords: dict[str, Any], deadline: float | None) -> str:
    """Runs on a worker, which may begin long after the call did."""
    [part] = _native.parse(text.encode(), "part.toml", None)
    return _native.solve(part, _until(keywords, deadline), None, None)[0].to_json()


def _pool(executor: object) -> futures.Executor:
    if executor is None:
        raise InputError("`parts` goes with `executor`")
    if hasattr(executor, "get_executor"):
        # Dask would otherwise take a part for one that it has solved before.
        executor = executor.get_executor(pure=False)
    if not isinstance(executor, futures.Executor):
        raise TypeError(f"expected a concurrent.futures executor or a Dask client, not {type(executor).__name__}")
    return executor


def _until(keywords: dict[str, Any], deadline: float | None) -> dict[str, Any]:
    return keywords | {"time_limit": None if deadline is None else max(deadline - time.time(), 0)}


def _is_decisive(answer: str) -> bool:
    """Whether a part has found what was asked for, such as a cycle, so that the others do not matter."""
    keys = json.loads(answer)
    return keys["solution"] is not None and keys["value"] is None


def _gather(pending: Sequence[futures.Future[str]], deadline: float | None) -> tuple[list[str | None], bool]:
    """Each part's answer, if it comes in time, and whether Ctrl-C ended the wait. What has not begun is cancelled."""
    answers: dict[futures.Future[str], str] = {}
    failures: list[BaseException] = []
    interrupted = False
    try:
        for future in futures.as_completed(pending, None if deadline is None else deadline + GRACE - time.time()):
            failure = futures.CancelledError() if future.cancelled() else future.exception()
            if isinstance(failure, InputError):
                raise failure
            if failure is not None:
                failures.append(failure)
            elif _is_decisive(answers.setdefault(future, future.result())):
                break
    except TimeoutError:
        pass
    except KeyboardInterrupt:
        interrupted = True
    finally:
        for future in pending:
            future.cancel()
    if len(failures) == len(pending):
        raise failures[0]
    if failures:
        warnings.warn(
            f"{len(failures)} of the parts failed, the first with {failures[0]!r}", RuntimeWarning, stacklevel=4
        )
    return [answers.get(future) for future in pending], interrupted
