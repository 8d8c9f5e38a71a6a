"""The keywords that say how to solve."""

import os
import shlex
from collections.abc import Callable, Mapping, Sequence
from datetime import timedelta
from typing import Any, TypedDict

from trefoil._keywords import filled
from trefoil.errors import InputError

MAX_SOLUTIONS = 100_000
"""Where `all` stops, unless `max_solutions` says otherwise."""


class Limits(TypedDict, total=False):
    time_limit: float | timedelta | None
    threads: int | None
    seed: int


class Checking(Limits, total=False):
    certificate: str | os.PathLike[str] | None


class Lowering(TypedDict, total=False):
    cardinality: str
    acyclicity: str


class Searching(Checking, Lowering, total=False):
    backend: str
    proof_format: str
    pure: bool
    presolve: bool
    distinct: bool
    strategy: str
    eager: bool
    solver_options: Mapping[str, object]
    solver_command: str | os.PathLike[str] | Sequence[str | os.PathLike[str]]
    solver_format: str


class Solving(Searching, total=False):
    all: bool
    max_solutions: int
    count_only: bool
    stats: bool


def _whole(least: int) -> tuple[Callable[[Any], bool], str]:
    return lambda value: isinstance(value, int) and least <= value < 2**64, f"a whole number from {least}, below 2**64"


_KINDS: dict[str, tuple[Callable[[Any], bool], str]] = {
    "time_limit": (lambda value: isinstance(value, int | float) and value >= 0, "a number of seconds from 0"),
    "threads": _whole(1),
    "seed": _whole(0),
    "max_solutions": _whole(1),
    "certificate": (lambda value: isinstance(value, str | os.PathLike), "the path of a folder"),
    "solver_options": (lambda value: isinstance(value, Mapping), "a dict"),
    **{
        name: (lambda value: isinstance(value, bool), "True or False")
        for name in ("pure", "presolve", "distinct", "eager", "all", "count_only", "stats")
    },
    **{
        name: (lambda value: isinstance(value, str), "a name")
        for name in ("backend", "strategy", "cardinality", "acyclicity", "solver_format", "proof_format")
    },
}
"""The test of each keyword's value, and what passes it."""


def resolved(function: str, given: Mapping[str, object], known: type) -> dict[str, Any]:
    """Every keyword as the compiled part takes it. Those of the class `known` may be given."""
    options = dict.fromkeys(Solving.__annotations__) | filled(function, given, known.__annotations__)
    if isinstance(options["time_limit"], timedelta):
        options["time_limit"] = options["time_limit"].total_seconds()
    for name, value in options.items():
        if value is not None and name in _KINDS and not _KINDS[name][0](value):
            raise InputError(f"`{name}` is {_KINDS[name][1]}, not {value!r:.60}")
    if options["max_solutions"] is None and options["all"]:
        options["max_solutions"] = MAX_SOLUTIONS
    is_listed = options["max_solutions"] is not None
    if is_listed and (options["count_only"] or options["all"] is False):
        raise InputError("solutions are listed with `all` and `max_solutions`, or else counted with `count_only`")
    if options["distinct"] and known is Solving and not (is_listed or options["count_only"]):
        raise InputError("`distinct` goes with `all` or `count_only`")
    if options["solver_format"] is not None and options["solver_command"] is None:
        raise InputError("`solver_format` goes with `solver_command`")
    if options["proof_format"] is not None and options["certificate"] is None:
        raise InputError("`proof_format` goes with `certificate`")
    if isinstance(options["solver_command"], os.PathLike):
        options["solver_command"] = [options["solver_command"]]
    if isinstance(options["solver_command"], str):
        options["solver_command"] = shlex.split(options["solver_command"])
    elif options["solver_command"] is not None:
        options["solver_command"] = [os.fspath(word) for word in options["solver_command"]]
    own = options["solver_options"] or {}
    options["solver_options"] = [
        (name, str(value).lower() if isinstance(value, bool) else str(value)) for name, value in own.items()
    ]
    return options
