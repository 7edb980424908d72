"""`nnspec predict`: a network's outputs for the rows of a file, as CSV."""

import argparse
import re
import sys
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import numpy as np

from nnspec.claims.data import winners
from nnspec.engine.activations import Array
from nnspec.errors import Place, SpecError
from nnspec.reading.files import Files
from nnspec.reading.rows import read_rows
from nnspec.reading.specs import load
from nnspec.reading.tables.request import Batch, Indices, Request, Texts, Wanted
from nnspec.spec import Spec
from nnspec.terminal import Meter, printable
from nnspec.words import Names

# A spreadsheet that splits at semicolons or tabs starts a new cell after each, whatever the quotes.
_FORMULA = re.compile(
    r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@＝＋－＠])(?! *[+-][0-9]*[.,]?[0-9]+(?:[eE][+-]?[0-9]+)? *(?:;|\Z))"
)
_NEEDS_QUOTES = re.compile('[,"\r\n]')
_NEEDS_CARE = re.compile('[,"\r\n=+\\-@＝＋－＠]')


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("spec", metavar="SPEC", type=Path, help="a spec with a network; it needs no claims")
    parser.add_argument("data", metavar="DATA", type=Path, help="a table, or a file of arrays")
    parser.add_argument(
        "--input",
        metavar="COLUMNS",
        help="the inputs, as names (a,b), a range (a..d or 1..4) or an array; by default, the inputs' names",
    )
    parser.epilog = "Each row has the file's other columns, the outputs, and the class if the spec names any."


def run(args: argparse.Namespace) -> int:
    spec, place = load(args.spec, need_claims=False), Place(args.data)
    typed = tuple(filter(None, map(str.strip, re.split("[,，]", (args.input or "").strip("[]")))))
    request = Request(
        (Wanted("--input", typed or spec.inputs, len(spec.inputs), place, bool(typed)),), others=True
    )
    batches = read_rows(Files().admit(args.data, place), request, place)
    first = next(batches)
    with Meter(args.data.name) as meter:
        for position, batch in enumerate(chain([first], batches)):
            text = _lines(spec, batch, place)
            if sys.stdout.isatty():
                meter.clear()
            _write(text if position else _header(spec, first) + text)
            meter(batch.share)
    return 0


def _write(text: str) -> None:
    if sys.stdout.isatty():
        print(printable(text, sys.stdout.encoding), end="", flush=True)
    else:
        sys.stdout.buffer.write(text.encode("utf-8", "replace"))


def _header(spec: Spec, batch: Batch) -> str:
    titles = [column.title for column in batch.texts]
    ours = [*spec.outputs, *(["class"] if spec.classes else [])]
    taken = Names(titles)
    while any(taken.find(name) is not None for name in ours):
        ours = [f"predicted {name}" for name in ours]
    return ",".join(map(_cell, titles + ours)) + "\n"


def _lines(spec: Spec, batch: Batch, place: Place) -> str:
    outputs, chosen = zip(*_evaluated(spec, batch, place), strict=True)
    columns = [*map(_cells, batch.texts), *(np.vstack(outputs).T + 0.0).tolist()]
    formats = ["%s"] * len(batch.texts) + ["%.9g"] * len(spec.outputs)
    if spec.classes:
        columns.append(_cells(Texts("class", [*spec.classes, ""], np.concatenate(chosen))))
        formats.append("%s")
    return "".join(map(f"{','.join(formats)}\n".__mod__, zip(*columns, strict=True)))


def _evaluated(spec: Spec, batch: Batch, place: Place) -> Iterator[tuple[Array, Indices | None]]:
    step = spec.network.block_rows
    for start in range(0, len(batch.rows), step):
        trace = spec.network.trace(batch.numbers[start : start + step])
        if not trace.finite.all():
            row = batch.rows[start + trace.finite.argmin()]
            raise SpecError.at(place, f"z overflows for row {row}; make the weights or the inputs smaller")
        yield trace.a[-1], winners(spec.classes, trace) if spec.classes else None


def _cells(column: Texts) -> list[str]:
    values = list(map(_cell, column.values)) if _NEEDS_CARE.search("".join(column.values)) else column.values
    return list(map(values.__getitem__, column.codes.tolist()))


def _cell(text: str) -> str:
    """Text that stays text: an apostrophe goes before whatever a spreadsheet would run."""
    text = _FORMULA.sub(r"\1'", text)
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
