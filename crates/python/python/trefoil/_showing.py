"""Pictures in a notebook."""

from collections.abc import Callable

from trefoil.errors import RefusedError

MAX_PICTURE = 2_000_000
"""A longer picture would make a notebook slow to open and to save."""


def picture(draw: Callable[[], str]) -> str | None:
    """What `draw` gives, unless that is too large to show unasked."""
    try:
        svg = draw()
    except RefusedError:
        return None
    return svg if len(svg) <= MAX_PICTURE else None
