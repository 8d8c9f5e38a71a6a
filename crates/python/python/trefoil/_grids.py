"""Grids and places, from lists and arrays to the keys of a file."""

import operator
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any, TypeAlias, cast

from trefoil._keywords import plain
from trefoil.errors import InputError

GridLike: TypeAlias = str | Iterable[Any]
"""Text as a file has it, a list of cells, a list of rows, or an array."""


class _NoCell(str):
    """A dot that the user wrote may be an unlit cell, and this one is none."""


NO_CELL = _NoCell(".")


def cells(grid: object) -> Any:
    """A grid as text and lists. A whole number of any type is an int, and None and NaN are NO_CELL."""
    return _converted(grid, depth=0)


def _converted(value: object, depth: int) -> Any:
    value = plain(value)
    if value is None or isinstance(value, Real) and value != value:
        return NO_CELL if depth else None
    if isinstance(value, int) or isinstance(value, Real) and float(value).is_integer():
        return int(cast(int, value))
    if isinstance(value, str):
        return value
    if isinstance(value, Iterable) and not isinstance(value, Mapping | set | frozenset | bytes) and depth < 2:
        return [_converted(item, depth + 1) for item in value]
    raise InputError(f"a grid has rows of whole numbers, and {value!r:.60} has no place in one")


def from_one(index: Any, key: str) -> int:
    """An index as a file counts."""
    if operator.index(index) < 0:
        raise InputError(f"`{key}` has the index {index}, but indices count from 0")
    return operator.index(index) + 1
