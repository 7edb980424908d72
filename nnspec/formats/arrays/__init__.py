"""Files of arrays, from NumPy, MATLAB, Octave, PyTorch and others."""

from pathlib import Path

import numpy as np

from nnspec.engine.activations import Array
from nnspec.errors import Place, SpecError, shown
from nnspec.formats.arrays.opening import Contents, open_arrays, open_table_rows
from nnspec.formats.arrays.stored import holds_text
from nnspec.formats.files import Files
from nnspec.formats.limits import weights_limit
from nnspec.formats.tables.span import Span
from nnspec.words import quoted


def contents_of(path: Path, place: Place, files: Files) -> Contents:
    """A spec may name many arrays of one file, which is read once."""
    if path not in files.opened:
        files.opened.clear()  # one file at a time, since each may unpack to the limit
        files.opened[path] = open_arrays(path, place, of_weights=True)
    contents: Contents = files.opened[path]
    return contents


def load_array(
    path: Path,
    name: str | None,
    place: Place,
    files: Files,
    rows: Span | None = None,
) -> Array:
    """An array of finite numbers. Without a name, the file must hold just one."""
    contents = open_table_rows(path, place, rows) if rows else contents_of(path, place, files)
    name, array = contents.pick(name, place)
    subject = f"{quoted(name)} in {shown(path)}" if name else shown(path)
    if holds_text(array) or not array.size:
        raise SpecError.at(place, f"{subject} holds no numbers; name another array")
    most = weights_limit(path.stat().st_size, files.max_weights)
    if array.size > most:
        cause = f"{subject} has {array.size:,} numbers, and the limit here is {most:,} weights"
        raise SpecError.at(place, f"{cause}; make it smaller, or save it without compression")
    with np.errstate(all="ignore"):
        numbers = array.astype(np.float64, order="C")
    finite = np.isfinite(numbers)
    if not finite.all():
        index = np.unravel_index(np.argmin(finite), finite.shape)
        cause = f"{subject} has {numbers[index]}"
        if index:
            position = ", ".join(str(i + 1) for i in index)
            cause += f" at ({position})"
        raise SpecError.at(place, f"{cause}; train or save the network again")
    return numbers
