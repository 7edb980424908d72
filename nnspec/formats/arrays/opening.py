"""Which format a file has, and its arrays by name."""

import time
import zlib
from dataclasses import dataclass
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from nnspec.errors import Place, SpecError, shown
from nnspec.formats.arrays.formats import (
    MAX_BYTES,
    TOO_LARGE,
    Arrays,
    Stored,
    Unreadable,
    Unusable,
    size_text,
)
from nnspec.words import Names, listed, nearest, quoted

# A clock that ticks in seconds cannot tell two versions of a file apart until both are this old.
_SETTLED_SECONDS = 3

_SAVE_V7 = "save it again with save('FILE.mat', '-v7')"
_REFUSED = {
    b"MATLAB 7.3": f"it is a MATLAB v7.3 file; {_SAVE_V7}",
    b"Octave-1-": f"it is in Octave's own binary format; {_SAVE_V7}",
    b"\x89HDF": f"it is HDF5; from Keras, save get_weights() with numpy.savez; from Octave, {_SAVE_V7}",
    b"PAR1": "it is a Parquet file; save it as CSV or .npz",
    b"\xd0\xcf\x11\xe0": "it is an Excel workbook; save the sheet as 'CSV UTF-8'",
    **{
        bytes([0x80, protocol]): "it is a pickle, which can run code; save its arrays with numpy.savez"
        for protocol in range(2, 6)
    },
}
_EXPECTED = {
    ".npy": "numpy.save",
    ".npz": "numpy.savez",
    ".safetensors": "safetensors' save_file",
    ".mat": "save('FILE.mat', '-v7')",
}


@dataclass(frozen=True)
class Contents:
    """The arrays of one file. Where a format has no names, its one array is named ''."""

    path: Path
    arrays: Arrays

    def listing(self) -> str:
        sizes = {n: a.what if isinstance(a, Unusable) else size_text(a.shape) for n, a in self.arrays.items()}
        return listed((f"{name or 'one unnamed array'} ({size})" for name, size in sizes.items()), 24)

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


class _Version(NamedTuple):
    real: Path
    size: int
    changed: tuple[int, int]
    checksum: int | None


def format_of(path: Path, place: Place) -> str:
    """The module that reads the file; `text` is delimited text."""
    try:
        with path.open("rb") as file:
            start = file.read(128)
    except OSError as error:
        raise _error(path, place, error.strerror) from None
    if start[5:9] == b"\0\0\0{":  # a length, which could begin like anything, and then JSON
        return "safetensors"
    for magic, cause in _REFUSED.items():
        if start.startswith(magic):
            raise _error(path, place, cause)
    if start.startswith((b"\x93NUMPY", b"PK\x03\x04", b"PK\x05\x06")):
        return "npy"
    if start.startswith(b"MATLAB 5") or start[124:] in (b"\0\1IM", b"\1\0MI"):
        return "matlab"
    if start.removeprefix(b"\xef\xbb\xbf").startswith((b"# Created by Octave", b"# name: ")):
        return "octave"
    suffix = path.suffix.lower()
    if suffix in _EXPECTED and (suffix != ".mat" or 0 in start):  # save -ascii writes a .mat of plain text
        raise _error(path, place, f"its content does not match its name; write it with {_EXPECTED[suffix]}")
    if suffix == ".onnx":
        raise _error(path, place, "it is a whole network, which a spec names with 'model'")
    return "text"


def open_arrays(path: Path, place: Place) -> Contents:
    module = format_of(path, place)
    try:
        status = path.stat()
        if status.st_size > MAX_BYTES:
            raise _error(path, place, TOO_LARGE)
        is_fresh = abs(time.time() - status.st_mtime) < _SETTLED_SECONDS
        checksum = zlib.crc32(path.read_bytes()) if is_fresh else None
        changed = (status.st_mtime_ns, status.st_ctime_ns)
        arrays = _read(path, module, _Version(path.resolve(), status.st_size, changed, checksum))
    except OSError as error:
        raise _error(path, place, error.strerror) from None
    except Unreadable as error:
        raise _error(path, place, str(error)) from None
    if not arrays:
        raise _error(path, place, "it holds no arrays; save it again")
    return Contents(path, arrays)


@lru_cache(maxsize=2)  # a file of weights and a file of data
def _read(path: Path, module: str, version: _Version) -> Arrays:
    arrays: Arrays = import_module(f"nnspec.formats.arrays.{module}").read(path)
    return arrays


def _error(path: Path, place: Place, cause: str | None) -> SpecError:
    return SpecError.at(
        place, f"{'this file' if place.file == path else shown(path)} cannot be read: {cause}"
    )
