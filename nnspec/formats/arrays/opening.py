"""The arrays of a file, by name."""

from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from nnspec.errors import Place, SpecError, shown
from nnspec.formats.arrays.formats import (
    MAX_BYTES,
    Arrays,
    Stored,
    Unusable,
    check_size,
    described,
    unpacked_limit,
)
from nnspec.formats.recognize import format_of, refuse
from nnspec.formats.refusal import Refused, parsing, reading
from nnspec.formats.tables.span import Span
from nnspec.words import Names, listed, nearest, quoted

# The formats that hold arrays. A module of the same name reads each.
ARRAY_FORMATS = ("matlab", "npy", "octave", "safetensors", "text", "torch")
# Rows of data in these, such as one-hot labels, may well compress a thousand times.
_COMPRESSING_FORMATS = ("matlab", "npy")


@dataclass(frozen=True)
class Contents:
    """The arrays of one file. Where a format has no names, its one array is named ''."""

    path: Path
    arrays: Arrays

    def listing(self) -> str:
        return listed((f"{n or 'one unnamed array'} ({described(a)})" for n, a in self.arrays.items()), 24)

    def find(self, name: str) -> str | None:
        names = list(self.arrays)
        index = Names(names).find(name) if name not in self.arrays else names.index(name)
        return None if index is None else names[index]

    def pick(self, name: str | None, place: Place) -> tuple[str, Stored]:
        """An array, with its name as the file spells it."""
        file = shown(self.path)
        if name is None and len(self.arrays) > 1:
            raise SpecError.at(place, f"{file} holds {self.listing()}; choose one with 'name'")
        found = next(iter(self.arrays)) if name is None else self.find(name)
        if found is None:
            meant = nearest(name or "", self.arrays)
            remedy = "delete the name" if "" in self.arrays else "choose one of those"
            cause = f"{file} has no array {quoted(name or '')}, only {self.listing()}"
            raise SpecError.at(place, f"{cause}; " + (f"did you mean '{meant}'?" if meant else remedy))
        array = self.arrays[found]
        if isinstance(array, Unusable):
            subject = f"{quoted(found)} in {file}" if found else file
            raise SpecError.at(place, f"{subject} is {array.what}; save it as a plain array of numbers")
        return found, array


def open_arrays(path: Path, place: Place, of_weights: bool = False) -> Contents:
    found = format_of(path, place)
    found = "text" if found == "workbook" else found  # both are tables
    with reading(path, place), parsing():
        if found not in ARRAY_FORMATS:
            refuse(found)
        check_size(path)
        is_bulky = not of_weights and found in _COMPRESSING_FORMATS
        limit = MAX_BYTES if is_bulky else unpacked_limit(path.stat().st_size)
        if not (arrays := import_module(f"nnspec.formats.arrays.{found}").read(path, limit)):
            raise Refused("it holds no arrays; save it again")
    return Contents(path, arrays)


def open_table_rows(path: Path, place: Place, rows: Span) -> Contents:
    """The array on some lines of a table."""
    from nnspec.formats.arrays import text

    if format_of(path, place) not in ("text", "workbook"):
        raise SpecError.at(rows.place, f"{path.name} is not a table; delete 'rows'")
    with reading(path, place), parsing():
        check_size(path)
        return Contents(path, text.read(path, unpacked_limit(path.stat().st_size), rows))
