"""Pictures in a notebook."""

import re
import zlib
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
    return _kept_apart(svg) if len(svg) <= MAX_PICTURE else None


def _kept_apart(svg: str) -> str:
    """The picture with names of its own, since some notebooks put all pictures and their own styles in one page."""
    own = f"t{zlib.crc32(svg.encode()):x}-"

    def rename(found: re.Match[str]) -> str:
        if found[0].startswith("<style>"):
            return re.sub(r"(\.|url\(#)(?=[a-z])", rf"\1{own}", found[0])
        tag = re.sub(r' id="|href="#|url\(#', rf"\g<0>{own}", found[0])
        return re.sub(r'(?<=class=")[^"]*', lambda names: " ".join(own + name for name in names[0].split()), tag)

    return re.sub(r"<style>[^<]*|<[^>]*>", rename, svg)
