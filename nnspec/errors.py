"""Bad input, and where it is."""

import importlib
import os
from pathlib import Path
from types import ModuleType
from typing import NamedTuple


def shown(path: Path) -> str:
    """A path as a person would type it: relative, when it lies under the current folder."""
    return os.path.normpath(path).removeprefix(f"{Path.cwd()}{os.sep}")


class Place(NamedTuple):
    """A position in a file. Lines and columns count from 1, and 0 means the whole."""

    file: Path
    line: int = 0
    column: int = 0

    def __str__(self) -> str:
        numbers = [str(number) for number in (self.line, self.column) if number]
        return ":".join([shown(self.file), *numbers])

    @property
    def in_short(self) -> str:
        """For a message that is about the same spec."""
        return f"line {self.line}" if self.line else str(self)


class Problem(NamedTuple):
    """One mistake. Its message gives the cause and the remedy."""

    place: Place
    message: str

    def __str__(self) -> str:
        return f"{self.place}: {self.message}"


class SpecError(Exception):
    """A spec, or a file that it names, cannot be used.

    Attributes:
        problems: Every mistake found, each with a `place` (file, line, column) and a `message`.
    """

    # The files that the spec named. A change to one of them may fix the error.
    files: frozenset[Path] = frozenset()

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    @classmethod
    def at(cls, place: Place, message: str) -> "SpecError":
        return cls(Problem(place, message))

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def require(module: str, extra: str, place: Place) -> ModuleType:
    """Import an optional library, or say which extra brings it."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        cause = f"this needs {error.name}, from nnspec[{extra}]"
        remedy = f'in the nnspec checkout, run: pip install ".[{extra}]"'
        raise SpecError.at(place, f"{cause}; {remedy}") from None
