"""`nnspec predict`: a network's outputs for the rows of a file, as CSV."""

import argparse
import re
import sys
from collections.abc import Callable, Iterator
from itertools import chain
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from nnspec.claims.data import winners, wins
from nnspec.claims.expectations import OUTPUT, scores
from nnspec.claims.screen import glance, spare_cores, traces
from nnspec.engine.activations import Array, Indices, Mask
from nnspec.errors import Place, SpecError
from nnspec.formats.files import Files
from nnspec.formats.rows import read_rows
from nnspec.formats.tables.request import Batch, Request, Texts, Wanted
from nnspec.present.terminal import Meter, printable
from nnspec.reading.specs import load
from nnspec.spec import Spec
from nnspec.words import Names

_BLOCK_NUMBERS = 1 << 18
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
    parser.add_argument(
        "-o", "--output", metavar="FILE", type=Path, help="write to a file, marked as UTF-8 for Excel"
    )
    parser.epilog = "Each row has the file's other columns, the outputs, and the class if the spec names any."


def run(args: argparse.Namespace) -> int:
    spec, place = load(args.spec, need_claims=False), Place(args.data)
    typed = tuple(filter(None, map(str.strip, re.split("[,，]", (args.input or "").strip("[]")))))
    request = Request(
        (Wanted("--input", typed or spec.inputs, len(spec.inputs), place, bool(typed)),), others=True
    )
    batches = read_rows(Files().admit(args.data, place), request, place)
    if args.output is None:
        _predict(spec, batches, place, _to_standard_output)
        return 0
    if args.output.exists() and not args.output.is_file():
        raise SpecError.at(Place(args.output), "this is not a plain file; give --output a file's name")
    if args.output.exists() and any(map(args.output.samefile, [args.data, *spec.files])):
        raise SpecError.at(Place(args.output), "this file is being read; choose another for --output")
    try:
        # The file appears whole or not at all, so a bad row costs nobody their last results.
        with TemporaryDirectory(dir=args.output.parent) as folder:
            with (draft := Path(folder, "draft")).open("w", encoding="utf-8-sig", newline="") as file:
                _predict(spec, batches, place, file.write)
            draft.replace(args.output)
    except OSError as error:
        remedy = "check its folder, and close it in other programs"
        raise SpecError.at(Place(args.output), f"cannot be written: {error.strerror}; {remedy}") from None
    return 0


def _predict(spec: Spec, batches: Iterator[Batch], place: Place, write: Callable[[str], object]) -> None:
    first = next(batches)
    header = _header(spec, first)
    with Meter(place.file.name) as meter, spare_cores(first.numbers.size):
        for batch in chain([first], batches):
            for text in _lines(spec, batch, place):
                if write is _to_standard_output and sys.stdout.isatty():
                    meter.clear()
                write(header + text)
                header = ""
            meter(batch.share)


def _to_standard_output(text: str) -> None:
    if sys.stdout.isatty():
        print(printable(text, sys.stdout.encoding), end="", flush=True)
    else:
        sys.stdout.buffer.write(text.encode("utf-8"))


def _header(spec: Spec, batch: Batch) -> str:
    titles = [column.title for column in batch.texts]
    ours = [*spec.outputs, *(["class"] if spec.classes else [])]
    taken = Names(titles)
    while any(taken.find(name) is not None for name in ours):
        ours = [f"predicted {name}" for name in ours]
    return ",".join(map(_cell, titles + ours)) + "\n"


def _lines(spec: Spec, batch: Batch, place: Place) -> Iterator[str]:
    texts = list(map(_cells, batch.texts))
    formats = ["%s"] * len(texts) + ["%.9g"] * len(spec.outputs) + ["%s"] * bool(spec.classes)
    names = np.array([*map(_cell, spec.classes), ""], dtype=object)
    step = 1 + _BLOCK_NUMBERS // len(spec.outputs)
    for rows in (slice(start, start + step) for start in range(0, len(batch.rows), step)):
        outputs, chosen, finite = _evaluated(spec, batch.numbers[rows])
        if not finite.all():
            cause = f"z overflows for row {batch.rows[rows][finite.argmin()]}"
            raise SpecError.at(place, f"{cause}; make the weights or the inputs smaller")
        columns = [*(cells[rows] for cells in texts), *(outputs.T + 0.0).tolist()]
        columns += [names[chosen].tolist()] if spec.classes else []
        yield "".join(map(f"{','.join(formats)}\n".__mod__, zip(*columns, strict=True)))


def _evaluated(spec: Spec, x: Array) -> tuple[Array, Indices, Mask]:
    """The outputs, the winning class if there are classes, and whether each row stayed finite."""
    seen = glance(spec.network, x)
    outputs, finite, chosen = (
        seen.trace.a[OUTPUT],
        seen.trace.finite,
        scores(seen.trace.z[OUTPUT]).argmax(axis=1),
    )
    sure = seen.surely_hold((wins(spec.classes, chosen),)) if spec.classes else finite & (seen.doubt < inf)
    for rows, trace in traces(spec.network, x, ~sure):
        outputs[rows], finite[rows] = trace.a[OUTPUT], trace.finite
        if spec.classes:
            chosen[rows] = winners(spec.classes, trace)
    return outputs, chosen, finite


def _cells(column: Texts) -> list[str]:
    values = list(map(_cell, column.values)) if _NEEDS_CARE.search("".join(column.values)) else column.values
    return list(map(values.__getitem__, column.codes.tolist()))


def _cell(text: str) -> str:
    """Text that stays text: an apostrophe goes before whatever a spreadsheet would run."""
    text = _FORMULA.sub(r"\1'", text)
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
