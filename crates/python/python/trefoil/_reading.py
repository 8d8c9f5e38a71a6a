"""Instances from text and from files."""

import json
import os
from collections.abc import Iterable, Mapping
from typing import Any, TypedDict, Unpack

from trefoil import _native
from trefoil._instance import Instance
from trefoil._keywords import filled, plain
from trefoil.errors import InputError
from trefoil.solutions import Solution


class Reading(TypedDict, total=False):
    """What overrides a file, or settles what it leaves open."""

    puzzle: str | None
    task: str | None
    rule: str | None
    format: str | None
    directed: bool
    source: str | int | None
    target: str | int | None
    header: bool | None
    columns: tuple[int, int] | None
    set: Mapping[str, object]


def read(path: str | os.PathLike[str], **reading: Unpack[Reading]) -> Instance[Solution]:
    """The instance of an instance file or a graph file, in any format that the command line reads.

    puzzle: that of a file which does not say, such as a bare grid or a graph of `lights`.
    task, rule, format: in place of the file's.
    directed: keeps the directions of a graph's edges.
    source, target: the names of the ends of a `path`.
    header, columns: whether a table begins with headings, and its two columns that hold the ends, from 0.
    set: keys in place of the file's, as a file has them, such as {"size": 9}.
    """
    return _only(read_all(path, **reading), os.fspath(path), "read_all")


def read_all(path: str | os.PathLike[str], **reading: Unpack[Reading]) -> list[Instance[Solution]]:
    """Like `read`, for a file that may hold several."""
    return [Instance(native) for native in _native.read(path, _keywords("read", reading))]


def parse(text: str | bytes, **reading: Unpack[Reading]) -> Instance[Solution]:
    """Like `read`, on a file's contents."""
    return _only(parse_all(text, **reading), "the text", "parse_all")


def parse_all(text: str | bytes, **reading: Unpack[Reading]) -> list[Instance[Solution]]:
    """Like `parse`, for contents that may hold several."""
    data = text.encode() if isinstance(text, str) else text
    return [Instance(native) for native in _native.parse(data, "the text", _keywords("parse", reading))]


def examples() -> list[str]:
    """The names of the examples."""
    return _native.examples()


def example(name: str, **reading: Unpack[Reading]) -> Instance[Solution]:
    """The example of this name, or its first instance if it has several."""
    return parse_all(_native.example(name), **reading)[0]


def of_keys(keys: Mapping[str, object]) -> Instance[Any]:
    """The instance that a file with these keys gives. There is no such file, so an error names none."""
    lines = (f"\n{json.dumps(key)}: {json.dumps(value, default=_encodable)}" for key, value in keys.items())
    try:
        return parse("{" + ",".join(lines) + "}", format="json")
    except InputError as error:
        reason = error.reason.partition(" (at column ")[0].removesuffix("; rows and columns count from 1")
        if reason.startswith("invalid type"):
            # Each key has a line of its own, below the brace.
            reason = "".join(f"`{key}`: " for key in list(keys)[(error.line or 0) - 2 :][:1]) + reason
        raise InputError(reason) from None


def _encodable(value: object) -> object:
    if plain(value) is not value:
        return plain(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return list(value)
    raise TypeError(f"a puzzle is described by numbers, text and lists, not by {type(value).__name__}")


def _keywords(function: str, reading: Reading) -> dict[str, Any]:
    keywords = filled(function, reading, Reading.__annotations__)
    for end in ("source", "target"):
        keywords[end] = None if keywords[end] is None else str(keywords[end])
    if keywords["columns"] is not None and (len(set(keywords["columns"])) != 2 or min(keywords["columns"]) < 0):
        raise InputError(f"`columns` is two different indices from 0, not {keywords['columns']!r:.60}")
    keywords["set"] = [
        (key, value if isinstance(value, str) else json.dumps(value, default=_encodable))
        for key, value in (keywords["set"] or {}).items()
    ]
    return keywords


def _only(instances: list[Instance[Solution]], name: str, other: str) -> Instance[Solution]:
    if len(instances) > 1:
        reason = f"it holds {len(instances)} instances; `{other}` gives them all"
        raise InputError(f"{name}: {reason}", reason, name)
    return instances[0]
