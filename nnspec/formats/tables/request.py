"""What a caller asks of a data file, and the batches of rows that it gets."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from nnspec.engine.activations import Array, Indices
from nnspec.errors import Place, SpecError
from nnspec.formats.tables.span import Span
from nnspec.words import Names, count, listed

_POSITIONS = re.compile(r"(?P<first>[0-9]{1,7})(?:\s*\.\.\s*(?P<last>[0-9]{1,7}))?")


class Wanted(NamedTuple):
    """Some columns, as a user named them.

    Attributes:
        key: How the user chooses them, for messages: `input:` in a spec, `--input` in a command.
        items: Names, numbers from 1, or ranges of either.
        width: How many columns they must come to.
        typed: False where the names are the default ones.
        digits: Whether `Batch.half_digits` is wanted for them.
    """

    key: str
    items: tuple[str, ...]
    width: int
    place: Place
    typed: bool = True
    digits: bool = False

    @property
    def names(self) -> list[str]:
        """The items that are not numbers."""
        return [item for item in self.items if positions(item) is None]

    def error(self, message: str) -> SpecError:
        return SpecError.at(self.place, message)

    def check_width(self, found: int) -> None:
        if found != self.width:
            sizes = f"gives {count(found, 'column')}, but must give {self.width:,}"
            cause = f"{self.key} {listed(self.items)} {sizes}"
            raise self.error(f"{cause}; correct the one or the other")


class Request(NamedTuple):
    """What to read from a file.

    Attributes:
        numbers: The columns to read as numbers.
        label: A column of labels, if any.
        others: Whether all the other columns are wanted, as text.
        classes: The labels that are known, by which a row can be told from a header.
        columns: Further single columns to read as text. They may be among the others too.
        encoding: Of a text file, by Python's name.
        sheet: Of a workbook. It may be left out if there is only one.
        rows: The lines that are the rows, if the user has said so.
    """

    numbers: tuple[Wanted, ...]
    label: Wanted | None = None
    others: bool = False
    classes: Names | None = None
    columns: tuple[Wanted, ...] = ()
    encoding: str = "utf-8"
    sheet: str | None = None
    rows: Span | None = None

    @property
    def texts(self) -> tuple[Wanted, ...]:
        return (self.label, *self.columns) if self.label else self.columns

    @property
    def parts(self) -> tuple[Wanted, ...]:
        return self.numbers + self.texts

    @property
    def names(self) -> list[str]:
        """The names that a header must have."""
        return [name for part in self.parts for name in part.names]

    def option(self, name: str) -> str:
        """How the user gives a setting: `sheet:` in a spec, `--sheet` in a command."""
        is_command = any(part.key.startswith("--") for part in self.numbers)
        return f"--{name}" if is_command else f"{name}:"

    def offer_rows(self, first: int, last: int | None = None) -> str:
        """What to write to settle a doubt, as in `rows: 2..`."""
        return f"{self.option('rows')} {first}..{last or ''}"

    def is_class(self, cell: str) -> bool:
        return self.classes is not None and self.classes.find(cell) is not None


class Texts(NamedTuple):
    """A column of text: row i holds `values[codes[i]]`."""

    title: str
    values: list[str]
    codes: Indices

    @classmethod
    def of(cls, title: str, cells: Sequence[str]) -> "Texts":
        code_of = {cell: code for code, cell in enumerate(dict.fromkeys(cells))}
        codes = np.fromiter(map(code_of.__getitem__, cells), np.intp, len(cells))
        return cls(title, list(code_of), codes)


class Batch(NamedTuple):
    """Neighbouring rows of a file.

    Attributes:
        numbers: rows × columns, in the order requested, all finite.
        texts: The labels and then the request's `columns`; or the other columns.
        rows: Each row's number: its line in a text file, or its position in an array, from 1.
        share: How much of the file has been read, from 0 to 1.
        half_digits: rows × the columns wanted with `digits`. Each is half a unit in the last
            digit as typed, and infinite for True and False.
        captions: The unread columns in which a cell may be a caption, such as `Total`.
    """

    numbers: Array
    texts: list[Texts]
    rows: Indices
    share: float
    half_digits: Array
    captions: Sequence[Texts] = ()


def no_rows(path: Path) -> SpecError:
    return SpecError.at(Place(path), "this file has no rows; add some, or name another file")


def typed_columns(text: str) -> tuple[str, ...]:
    """From an option: `a,b` or `[a, b]`. A Chinese keyboard types the wide comma."""
    if text.startswith("[") and text.endswith("]"):  # a name may end so, as in price [EUR]
        text = text[1:-1]
    names = [name.strip() for name in re.split("[,，]", text)]
    return tuple(name for name in names if name)


def positions(item: str) -> range | None:
    """The numbers that `3` or `1..64` stands for, or None for a name."""
    found = _POSITIONS.fullmatch(item)
    if not found:
        return None
    first = int(found["first"])
    last = int(found["last"] or first)
    return range(first, last + 1)


def by_position(wanted: Wanted, item: str, columns: int, line: int = 0) -> list[int]:
    """The indices of numbered columns, in a file that has so many on this line."""
    numbers = positions(item)
    if not numbers or numbers[0] < 1 or numbers[-1] > columns:
        cause = f"{wanted.key} {item} is not within the file's columns, which count 1..{columns}"
        if line:
            cause += f" on line {line}"
        raise wanted.error(cause)
    return [number - 1 for number in numbers]
