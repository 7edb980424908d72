"""`nnspec show`."""

import argparse
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from nnspec.claims.claim import Result
from nnspec.claims.evidence import Box, OneRow, Robustness, Scores
from nnspec.claims.expectations import leaders
from nnspec.cli.outcome import Outcome, exit_status
from nnspec.data.score_words import sentences, table_of_data
from nnspec.errors import Place, SpecError
from nnspec.numerals import parse_number
from nnspec.present.lines import MAX_LINES, lines_of
from nnspec.present.report import arithmetic, describe, inputs_text
from nnspec.present.table import Cell, Table, table_of_rows
from nnspec.present.terminal import Meter, aligned, one_line, say
from nnspec.present.wording import Wording
from nnspec.proofs.range_words import table_of_ranges
from nnspec.reading.specs import load
from nnspec.spec import Spec
from nnspec.words import count, listed, number, quoted


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("spec", metavar="SPEC", type=Path)
    parser.add_argument("--input", metavar="0,1", help="print z and a of every layer for this input")
    parser.epilog = "examples:\n  nnspec show specs/xnor.yaml\n  nnspec show specs/xnor.yaml --input 0,1"


def run(args: argparse.Namespace) -> int:
    spec = load(args.spec, need_claims=args.input is None)
    if args.input is not None:
        _print(_trace(spec, _parsed(spec, args.input)))
        return 0
    with Meter(str(spec.title)) as meter:
        results = spec.check(meter)
    _print(_claims(Wording(spec), results.by_claim))
    if spec.fails:
        _print(["", f"Wrong on purpose: {spec.fails}"])
    if spec.fails and not results:
        say(describe(spec, results[0]), "red")
    return exit_status([Outcome(spec.path, spec, results).summary(in_full=False)])


def _print(lines: Iterable[str]) -> None:
    say("\n".join(map(one_line, lines)).replace("−", "-"))


def _parsed(spec: Spec, typed: str) -> list[float]:
    values = []
    for part in re.findall(r"[^\s,，;\[\]]+", typed):
        if (value := parse_number(part)) is None:
            remedy = "give numbers, as in --input 0,1"
            raise SpecError.at(Place(spec.path), f"--input has {quoted(part)}; {remedy}")
        values.append(value)
    if len(values) != len(spec.inputs):
        needed = f"{count(len(spec.inputs), 'number')} ({listed(spec.inputs)})"
        raise SpecError.at(Place(spec.path), f"--input needs {needed}, but has {len(values)}")
    return values


def _trace(spec: Spec, x: list[float]) -> Iterator[str]:
    trace = spec.network.trace(x)
    yield f"layer 1: {inputs_text(spec, trace.x[0])}"
    for j, layer in enumerate(spec.network.layers):
        yield f"layer {j + 2}: {layer.activation.name}{', on standardized inputs' if layer.scaling else ''}"
        cells = []
        for i, name in enumerate(Wording(spec).names[j + 1]):
            z = next(arithmetic(trace, j, i), f"z = {number(trace.z[j][0, i])}")
            cells.append([str(name), z, f"a = {number(trace.a[j][0, i])}"])
        yield from (f"  {line}" for line in aligned(cells))
    if not trace.finite[0]:
        yield "z overflows, so no claim holds for this input"
    elif spec.classes:
        yield f"class: {' = '.join(leaders(spec.classes, trace, 0)) or 'none'}"


def _claims(words: Wording, results: list[Result]) -> Iterator[str]:
    """As on a page: the rows, a line for each formula and file, and the ranges."""
    spec = words.spec
    model = spec.model or spec.network  # which says what to do if there is none
    yield f"{spec.title} ({'-'.join(map(str, model.sizes))})"
    if lines := lines_of(spec, results, max_cases=len(results))[0]:
        yield from _aligned(table_of_rows(words, lines), words)
    for result in (result for result in results if not isinstance(result.evidence, OneRow | Box)):
        purpose = f" (fails: {result.claim.fails})" if result.claim.fails else ""
        yield from ("", f"{result.claim.name or result.claim.id}: {result.verdict}{purpose}")
        remarks = [*sentences(result.evidence, words), *result.notes, *result.problems]
        yield from (f"  {remark}" for remark in remarks)
        is_short = isinstance(result.evidence, Scores) and result.total <= MAX_LINES
        rows = result.claim.rows(model, MAX_LINES) if is_short else result.rows
        if isinstance(result.evidence, Scores | Robustness) and rows:
            yield from _aligned(table_of_data(words, result.evidence, rows), words)
    if ranges := [result for result in results if isinstance(result.evidence, Box)]:
        yield from _aligned(table_of_ranges(words, ranges), words)
        yield from (note for result in ranges for note in result.notes)


def _aligned(table: Table, words: Wording) -> Iterator[str]:
    columns = [[str(column.heading), *map(_cell_text, column.cells)] for column in table.columns]
    if table.verdicts:
        verdicts = ("WRONG" if key == "wrong" else words.say(key) for key in table.verdicts)
        columns.append(["verdict", *verdicts])
    yield ""
    for line, remarks in zip(aligned(zip(*columns, strict=True)), [[], *table.remarks], strict=True):
        yield from (line, *(f"  {remark}" for remark in remarks))


def _cell_text(cell: Cell) -> str:
    return f"{cell.text} ({cell.expected})" if cell.expected else cell.text.replace("\n", "; ")
