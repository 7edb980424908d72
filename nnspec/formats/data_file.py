"""A data file of any format to batches of rows, for data claims and for `nnspec predict`."""

from collections.abc import Iterator
from pathlib import Path

from nnspec.errors import Place, SpecError
from nnspec.formats.arrays.opening import open_arrays
from nnspec.formats.recognize import TABLE_FORMATS, format_of
from nnspec.formats.tables.request import Batch, Request


def read_rows(path: Path, request: Request, place: Place) -> Iterator[Batch]:
    """At least one batch, and none is empty. A file that cannot be opened is blamed on `place`."""
    found = format_of(path, place)
    if request.sheet is not None and found != "workbook":
        remedy = f"delete {request.option('sheet')}"
        raise SpecError.at(place, f"{path.name} is not an Excel workbook; {remedy}")
    # Each reader is loaded only for a file that needs it.
    if found in TABLE_FORMATS:
        from nnspec.formats.tables.stream import read_table

        return read_table(path, request, is_workbook=found == "workbook")
    from nnspec.formats.arrays.as_table import read_array_rows

    return read_array_rows(open_arrays(path, place), request)
