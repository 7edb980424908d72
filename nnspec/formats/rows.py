"""A data file of any format to batches of rows. Data claims and `nnspec predict` both read through here."""

from collections.abc import Iterator
from pathlib import Path

from nnspec.errors import Place
from nnspec.formats.arrays.opening import format_of, open_arrays
from nnspec.formats.tables.request import Batch, Request


def read_rows(path: Path, request: Request, place: Place) -> Iterator[Batch]:
    """At least one batch, and none is empty. A file that cannot be opened is reported at `place`."""
    # Each reader is loaded only for a file that needs it.
    if format_of(path, place) == "text":
        from nnspec.formats.tables.stream import read_table

        return read_table(path, lambda top: top.for_request(request))
    from nnspec.formats.arrays.rows import read_array_rows

    return read_array_rows(open_arrays(path, place), request)
