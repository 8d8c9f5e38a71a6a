"""What the functions with many keywords share."""

import difflib
from collections.abc import Collection, Mapping
from typing import Any


def filled(function: str, given: Mapping[str, object], known: Collection[str]) -> dict[str, Any]:
    """Every known keyword, with None for those not given, and with NumPy's values as Python's."""
    for name in given:
        if name not in known:
            guess = "".join(f"; did you mean {close!r}?" for close in difflib.get_close_matches(name, known, 1))
            raise TypeError(f"{function}() got an unexpected keyword argument {name!r}{guess}")
    return {name: plain(given.get(name)) for name in known}


def plain(value: object) -> Any:
    """An array as nested lists, or NumPy's number as Python's. NumPy need not be installed."""
    return value.tolist() if hasattr(value, "tolist") else value
