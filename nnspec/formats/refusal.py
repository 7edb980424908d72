"""A file that cannot be read."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from nnspec.errors import Place, SpecError, shown

DAMAGED = "it is damaged or cut short; save or copy it again"


class Refused(Exception):
    """Why a file cannot be read, and the remedy. The caller adds which file it is."""


@contextmanager
def parsing() -> Iterator[None]:
    """Treats an error as a damaged file, since parsers raise dozens of kinds. Hides warnings."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (Refused, SpecError, MemoryError, PermissionError, ImportError):
        raise
    except Exception as error:
        raise Refused(DAMAGED) from error


@contextmanager
def reading(path: Path, place: Place) -> Iterator[None]:
    """Reports at `place` whatever stops the file from being read."""
    try:
        yield
    except (Refused, OSError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        subject = "this file" if place.file == path else shown(path)
        raise SpecError.at(place, f"{subject} cannot be read: {cause}") from None
