"""Proven answers to the wheel, 25 Lotus Flowers and Bob's chain, on SAT and ILP backends.

>>> import trefoil
>>> answer = trefoil.solve(trefoil.wheel("1000000", span=3), backend="cadical", time_limit=10)
>>> answer.status, answer.value, answer.bound
('optimal', 5, 5)

Build an instance with `wheel`, `lights`, `lotus` or `chain`, or get one from `read`, `parse` or `example`. Cells,
rows, columns and moves count from 0 here. Files, JSON and messages count from 1.
"""

from trefoil import _native
from trefoil._answer import Answer
from trefoil._chain import chain
from trefoil._flips import lights, wheel
from trefoil._instance import Instance
from trefoil._lotus import lotus
from trefoil._reading import example, examples, parse, parse_all, read, read_all
from trefoil._solving import backends, check, export, import_output, optima, set_memory_limit, solve
from trefoil.errors import (
    Error,
    FileError,
    InputError,
    MismatchError,
    MissingFileError,
    RefusedError,
    SolverError,
    StoppedError,
)
from trefoil.solutions import (
    Census,
    Count,
    Cycle,
    Farthest,
    Layout,
    Measures,
    Pair,
    Paths,
    Plan,
    Presses,
    Solution,
    Stats,
    Step,
    Steps,
    Turn,
    Worst,
)

__version__: str = _native.VERSION

__all__ = [
    "Answer",
    "Census",
    "Count",
    "Cycle",
    "Error",
    "Farthest",
    "FileError",
    "InputError",
    "Instance",
    "Layout",
    "Measures",
    "MismatchError",
    "MissingFileError",
    "Pair",
    "Paths",
    "Plan",
    "Presses",
    "RefusedError",
    "Solution",
    "SolverError",
    "Stats",
    "Step",
    "Steps",
    "StoppedError",
    "Turn",
    "Worst",
    "backends",
    "chain",
    "check",
    "example",
    "examples",
    "export",
    "import_output",
    "lights",
    "lotus",
    "optima",
    "parse",
    "parse_all",
    "read",
    "read_all",
    "set_memory_limit",
    "solve",
    "wheel",
]
