"""The exceptions."""

import errno
from collections.abc import Sequence
from typing import Any

from trefoil._wording import in_python


class Error(Exception):
    """The base of trefoil's exceptions. Its message names the place and the cause.

    reason: the message without the place.
    file, line: the file at fault, and its line from 1.
    """

    reason: str
    file: str | None
    line: int | None

    def __init__(
        self,
        message: str,
        reason: str | None = None,
        file: str | None = None,
        line: int | None = None,
        excerpt: Sequence[str] = (),
    ) -> None:
        super().__init__(in_python(message))
        self.reason = in_python(message if reason is None else reason)
        self.file = file
        self.line = line
        for shown in excerpt:
            self.add_note(shown)


class InputError(Error, ValueError):
    """A file, a puzzle or an option makes no sense."""


class RefusedError(Error):
    """The request is too large, or is not one that the chosen backend takes."""


class MismatchError(Error):
    """An answer or a certificate fails its check, or two methods disagree."""


class SolverError(Error):
    """A solver crashed or could not be run."""


class StoppedError(Error):
    """The time limit came before work that has no partial result."""


class FileError(Error, OSError):
    """A file could not be read or written."""


class MissingFileError(FileError, FileNotFoundError):
    """There is no such file."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.errno = errno.ENOENT
