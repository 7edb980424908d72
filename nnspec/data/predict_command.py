"""`nnspec predict`: a network's outputs for the rows of a file, as CSV."""

import argparse
import sys
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from pathlib import Path

import numpy as np

from nnspec.claims.model import BadAnswer
from nnspec.data.shortcut import predictions
from nnspec.engine.activations import Array, Indices
from nnspec.engine.cores import spare_cores
from nnspec.errors import Place, SpecError
from nnspec.formats.data_file import read_rows
from nnspec.formats.files import Files
from nnspec.formats.tables.request import Batch, Request, Wanted, typed_columns
from nnspec.formats.tables.span import read_span
from nnspec.formats.tables.totals import Totals
from nnspec.present.spreadsheet import FILE_ENCODING, as_cells
from nnspec.present.terminal import Meter, printable
from nnspec.reading.specs import load
from nnspec.spec import Spec
from nnspec.words import Names
from nnspec.writing import replacing

_BLOCK_NUMBERS = 1 << 18  # outputs that are turned into text at once
_NUMBER_FORMAT = "%.9g"  # nine digits tell any two float32 numbers apart


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "spec", metavar="SPEC", type=Path, help="a spec with a network; it needs no claims"
    )
    parser.add_argument(
        "data", metavar="DATA", type=Path, help="a table, a workbook, or a file of arrays"
    )
    parser.add_argument(
        "--input",
        metavar="COLUMNS",
        help="the inputs, as names (a,b), a range (a..d or 1..4) or an array; "
        "by default, the inputs' names",
    )
    parser.add_argument(
        "--encoding",
        metavar="NAME",
        default="utf-8",
        help="the table's, if not UTF-8: gbk, cp949, utf-16",
    )
    parser.add_argument(
        "--rows", metavar="LINES", help="exactly these lines are the rows: 3..120, or 2.."
    )
    parser.add_argument("--sheet", metavar="NAME", help="the sheet of a workbook that has several")
    parser.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        type=Path,
        help="write to a file, marked as UTF-8 for Excel",
    )
    parser.epilog = (
        "Each row has the file's other columns, the outputs, and the class if the spec names any."
    )


def run(args: argparse.Namespace) -> int:
    spec = load(args.spec, need_claims=False)
    place = Place(args.data)
    request = _request(args, spec, place)
    batches = _without_totals(Files().admit(args.data, place), request, place)
    if args.output is None:
        _predict(spec, batches, place, _to_standard_output)
        return 0
    _refuse_to_overwrite(args.output, [args.data, *spec.files])
    with (
        replacing(args.output) as draft,
        draft.open("w", encoding=FILE_ENCODING, newline="") as file,
    ):
        _predict(spec, batches, place, file.write)
    return 0


def _request(args: argparse.Namespace, spec: Spec, place: Place) -> Request:
    typed = typed_columns(args.input or "")
    inputs = Wanted("--input", typed or spec.inputs, len(spec.inputs), place, typed=bool(typed))
    span = None if args.rows is None else read_span(args.rows, "--rows", place)
    return Request((inputs,), others=True, encoding=args.encoding, sheet=args.sheet, rows=span)


def _refuse_to_overwrite(output: Path, being_read: list[Path]) -> None:
    if output.exists() and any(output.samefile(path) for path in being_read):
        raise SpecError.at(Place(output), "this file is being read; choose another for --output")


def _without_totals(path: Path, request: Request, place: Place) -> Iterator[Batch]:
    totals = Totals(path, request)
    for batch in read_rows(path, request, place):
        totals.look_at(batch)
        yield batch
    totals.finish()


def _predict(
    spec: Spec, batches: Iterator[Batch], place: Place, write: Callable[[str], object]
) -> None:
    first = next(batches)
    header = _header(spec, first)  # it waits for the first rows, so that an error comes alone
    shares_terminal = write is _to_standard_output and sys.stdout.isatty()
    with Meter(place.file.name) as meter, spare_cores(first.numbers.size):
        for batch in chain([first], batches):
            for text in _lines(spec, batch, place):
                if shares_terminal:
                    meter.clear()
                write(header + text)
                header = ""
            meter(batch.share)


def _to_standard_output(text: str) -> None:
    if sys.stdout.isatty():
        print(printable(text), end="", flush=True)
    else:
        sys.stdout.buffer.write(text.encode("utf-8"))


def _cells(texts: Sequence[str]) -> list[str]:
    """Control characters are spelt out in a file too, since `cat` takes it to a terminal."""
    if not "".join(texts).isprintable():
        # A tab harms no terminal, and belongs to the text.
        texts = ["\t".join(map(printable, text.split("\t"))) for text in texts]
    return as_cells(texts)


def _header(spec: Spec, batch: Batch) -> str:
    titles = [column.title for column in batch.texts]
    ours = list(spec.outputs)
    if spec.classes:
        ours.append("class")
    taken = Names(titles)
    while any(taken.find(name) is not None for name in ours):
        ours = [f"predicted {name}" for name in ours]
    return ",".join(_cells(titles + ours)) + "\n"


def _lines(spec: Spec, batch: Batch, place: Place) -> Iterator[str]:
    """The CSV text for a batch, many lines at a time."""
    # Each distinct text is made into a cell only once.
    other_columns = [
        np.array(_cells(column.values), dtype=object)[column.codes] for column in batch.texts
    ]
    class_cells = np.array([*_cells(spec.classes), ""], dtype=object)  # a tie has no class
    line = _line_format(spec, len(other_columns))
    step = 1 + _BLOCK_NUMBERS // len(spec.outputs)
    for start in range(0, len(batch.rows), step):
        rows = slice(start, start + step)
        outputs, chosen = _answers(spec, batch.numbers[rows], batch.rows[rows], place)
        columns = [cells[rows].tolist() for cells in other_columns]
        columns += (outputs.T + 0.0).tolist()  # adding 0 turns −0 into 0
        if spec.classes:
            columns.append(class_cells[chosen].tolist())
        yield "".join([line % cells for cells in zip(*columns, strict=True)])


def _line_format(spec: Spec, other_columns: int) -> str:
    formats = ["%s"] * other_columns + [_NUMBER_FORMAT] * len(spec.outputs)
    if spec.classes:
        formats.append("%s")
    return ",".join(formats) + "\n"


def _answers(spec: Spec, x: Array, numbers: Indices, place: Place) -> tuple[Array, Indices]:
    """The outputs and the class of each row. `numbers` are the rows' numbers in the file."""
    try:
        trace, chosen = predictions(spec.required_model, x, spec.classes)
    except BadAnswer as error:
        raise SpecError.at(Place(spec.path), str(error)) from None
    if not trace.finite.all():
        cause = f"z overflows for row {numbers[trace.finite.argmin()]}"
        raise SpecError.at(place, f"{cause}; make the weights or the inputs smaller")
    return trace.a[-1], chosen
