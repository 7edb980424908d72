"""The arrays of a file, by name."""

from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from nnspec.errors import Place, SpecError, shown
from nnspec.formats.arrays.stored import Arrays, Stored, Unusable, described
from nnspec.formats.limits import MAX_BYTES, check_size, unpacked_limit
from nnspec.formats.recognize import TABLE_FORMATS, format_of, refuse
from nnspec.formats.refusal import Refused, parsing, reading
from nnspec.formats.tables.span import Span
from nnspec.words import Names, listed, nearest, quoted

MAX_LISTED = 24  # arrays or modules in one message
# The formats that hold arrays. Each has a module of its name, with `read(path, limit)`.
ARRAY_FORMATS = ("matlab", "npy", "octave", "safetensors", "text", "torch")
# Rows of data in these, such as one-hot labels, may well compress a thousand times.
_COMPRESSING_FORMATS = ("matlab", "npy")


@dataclass(frozen=True)
class Contents:
    """The arrays of one file. Where a format has no names, its one array is named ''."""

    path: Path
    arrays: Arrays

    def listing(self) -> str:
        entries = []
        for name, array in self.arrays.items():
            entries.append(f"{name or 'one unnamed array'} ({described(array)})")
        return listed(entries, MAX_LISTED)

    def find(self, name: str) -> str | None:
        """The name as the file spells it, or None if the file has no such array."""
        if name in self.arrays:
            return name
        names = list(self.arrays)
        index = Names(names).find(name)
        return None if index is None else names[index]

    def pick(self, name: str | None, place: Place) -> tuple[str, Stored]:
        """An array, with its name as the file spells it. None asks for the only array."""
        file = shown(self.path)
        if name is None:
            if len(self.arrays) > 1:
                raise SpecError.at(place, f"{file} holds {self.listing()}; choose one with 'name'")
            name = next(iter(self.arrays))
        found = self.find(name)
        if found is None:
            cause = f"{file} has no array {quoted(name)}, only {self.listing()}"
            raise SpecError.at(place, f"{cause}; {self._remedy_for(name)}")
        array = self.arrays[found]
        if isinstance(array, Unusable):
            subject = f"{quoted(found)} in {file}" if found else file
            remedy = "save it as a plain array of numbers"
            raise SpecError.at(place, f"{subject} is {array.what}; {remedy}")
        return found, array

    def _remedy_for(self, missing: str) -> str:
        if meant := nearest(missing, self.arrays):
            return f"did you mean '{meant}'?"
        if "" in self.arrays:
            return "delete the name"
        return "choose one of those"


def open_arrays(path: Path, place: Place, of_weights: bool = False) -> Contents:
    found = format_of(path, place)
    if found in TABLE_FORMATS:
        found = "text"
    with reading(path, place), parsing():
        if found not in ARRAY_FORMATS:
            refuse(found)
        check_size(path)
        may_compress_well = not of_weights and found in _COMPRESSING_FORMATS
        limit = MAX_BYTES if may_compress_well else unpacked_limit(path.stat().st_size)
        reader = import_module(f"nnspec.formats.arrays.{found}")
        arrays = reader.read(path, limit)
        if not arrays:
            raise Refused("it holds no arrays; save it again")
    return Contents(path, arrays)


def open_table_rows(path: Path, place: Place, rows: Span) -> Contents:
    """The array on some lines of a table."""
    from nnspec.formats.arrays import text

    if format_of(path, place) not in TABLE_FORMATS:
        raise SpecError.at(rows.place, f"{path.name} is not a table; delete 'rows'")
    with reading(path, place), parsing():
        check_size(path)
        limit = unpacked_limit(path.stat().st_size)
        return Contents(path, text.read(path, limit, rows))
