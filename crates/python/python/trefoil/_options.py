"""The keywords that say how to solve."""

import os
import shlex
from collections.abc import Mapping, Sequence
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
    pure: bool
    presolve: bool
    distinct: bool
    strategy: str
    eager: bool
    solver_options: Mapping[str, object]
    solver_command: str | Sequence[str]
    solver_format: str


class Solving(Searching, total=False):
    all: bool
    max_solutions: int
    count_only: bool
    stats: bool


def resolved(function: str, given: Mapping[str, object], known: type) -> dict[str, Any]:
    """Every keyword as the compiled part takes it. Those of the class `known` may be given."""
    options = dict.fromkeys(Solving.__annotations__) | filled(function, given, known.__annotations__)
    if isinstance(options["time_limit"], timedelta):
        options["time_limit"] = options["time_limit"].total_seconds()
    for name, kind, least in [
        ("time_limit", int | float, 0),
        ("threads", int, 1),
        ("seed", int, 0),
        ("max_solutions", int, 1),
    ]:
        value = options[name]
        if value is not None and not (isinstance(value, kind) and value >= least):
            number = "a whole number" if kind is int else "a number of seconds"
            raise InputError(f"`{name}` is {number} from {least}, not {value!r:.60}")
    if options["all"] and options["max_solutions"] is None:
        options["max_solutions"] = MAX_SOLUTIONS
    if isinstance(options["solver_command"], str):
        options["solver_command"] = shlex.split(options["solver_command"])
    own = options["solver_options"] or {}
    options["solver_options"] = [
        (name, str(value).lower() if isinstance(value, bool) else str(value)) for name, value in own.items()
    ]
    return options
