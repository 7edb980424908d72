"""`nnspec show`."""

import argparse
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from nnspec.claims.claim import Result
from nnspec.claims.evidence import Box, OneRow
from nnspec.claims.expectations import leaders
from nnspec.cli.outcome import Outcome, exit_status
from nnspec.engine.network import Trace
from nnspec.errors import Place, SpecError
from nnspec.numerals import parse_number
from nnspec.present.claim_words import tables_of, words_for
from nnspec.present.lines import lines_of
from nnspec.present.misses import arithmetic, inputs_text
from nnspec.present.numbers import untypeset
from nnspec.present.report import describe
from nnspec.present.table import Cell, Table, table_of_rows
from nnspec.present.terminal import Meter, aligned, one_line, say
from nnspec.present.wording import Name, Wording
from nnspec.reading.specs import load
from nnspec.spec import Spec
from nnspec.words import dashed, number, one_for_each, quoted

_EXAMPLES = """\
examples:
  nnspec show specs/xnor.yaml
  nnspec show specs/xnor.yaml --input 0,1"""

# What stands between spaces, commas (Chinese ones too), semicolons and brackets.
_TYPED_VALUE = re.compile(r"[^\s,，;\[\]]+")


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("spec", metavar="SPEC", type=Path)
    add("--input", metavar="0,1", help="print z and a of every layer for this input")
    parser.epilog = _EXAMPLES


def run(args: argparse.Namespace) -> int:
    spec = load(args.spec, need_claims=args.input is None)
    if args.input is not None:
        _print(_layers(spec, _parse_input(spec, args.input)))
        return 0
    with Meter(str(spec.title)) as meter:
        results = spec.check(meter)
    _print(_claims(Wording(spec), results.by_claim))
    if spec.fails:
        _print(["", f"Wrong on purpose: {spec.fails}"])
        if not results.passed:
            say(describe(spec, results[0]), "red")
    outcome = Outcome(spec.path, spec, results)
    return exit_status([outcome.summary(in_full=False)])


def _print(lines: Iterable[str]) -> None:
    text = "\n".join(map(one_line, lines))
    say(untypeset(text))


def _parse_input(spec: Spec, typed: str) -> list[float]:
    place = Place(spec.path)
    values = []
    for part in _TYPED_VALUE.findall(typed):
        value = parse_number(part)
        if value is None:
            remedy = "give numbers, as in --input 0,1"
            raise SpecError.at(place, f"--input has {quoted(part)}; {remedy}")
        values.append(value)
    if len(values) != len(spec.inputs):
        raise SpecError.at(place, one_for_each("--input", "number", spec.inputs, len(values)))
    return values


def _layers(spec: Spec, x: list[float]) -> Iterator[str]:
    """Every unit's z and a for one input. As in the notes, the inputs are layer 1."""
    trace = spec.network.trace(x)
    names_of_units = Wording(spec).names[1:]
    yield f"layer 1: {inputs_text(spec, trace.x[0])}"
    for j, layer in enumerate(spec.network.layers):
        scaled = ", on standardized inputs" if layer.scaling else ""
        yield f"layer {j + 2}: {layer.activation.name}{scaled}"
        yield from _indented(_units(trace, j, names_of_units[j]))
    if not trace.finite[0]:
        yield "z overflows, so no claim holds for this input"
    elif spec.classes:
        winners = " = ".join(leaders(spec.classes, trace, 0))
        yield f"class: {winners or 'none'}"


def _units(trace: Trace, layer: int, names: list[Name]) -> list[str]:
    rows = []
    for position, name in enumerate(names):
        z = trace.z[layer][0, position]
        a = trace.a[layer][0, position]
        its_sum = next(arithmetic(trace, layer, position), f"z = {number(z)}")
        rows.append([str(name), its_sum, f"a = {number(a)}"])
    return aligned(rows)


def _claims(words: Wording, results: list[Result]) -> Iterator[str]:
    """As on a page: the rows, a line for each formula and file, and the ranges."""
    spec = words.spec
    yield f"{spec.title} ({dashed(spec.required_model.sizes)})"
    lines, _ = lines_of(spec, results, max_cases=len(results))
    if lines:
        yield from _table_lines(table_of_rows(words, lines), words)
    for result in results:
        if not isinstance(result.evidence, OneRow | Box):
            yield from _claim(words, result)
    ranges = [result for result in results if isinstance(result.evidence, Box)]
    for table in tables_of(ranges, words):
        yield from _table_lines(table, words)
    for result in ranges:
        yield from result.notes


def _claim(words: Wording, result: Result) -> Iterator[str]:
    claim = result.claim
    purpose = f" (fails: {claim.fails})" if claim.fails else ""
    yield ""
    yield f"{claim.name or claim.id}: {result.verdict}{purpose}"
    sentences = words_for(claim).sentences(result, words)
    yield from _indented([*sentences, *result.notes, *result.problems])
    for table in tables_of([result], words):
        yield from _table_lines(table, words)


def _table_lines(table: Table, words: Wording) -> Iterator[str]:
    columns = [[str(column.heading), *map(_cell_text, column.cells)] for column in table.columns]
    if table.verdicts:
        verdicts = ["WRONG" if key == "wrong" else words.say(key) for key in table.verdicts]
        columns.append(["verdict", *verdicts])
    heading, *rows = aligned(zip(*columns, strict=True))
    yield ""
    yield heading
    for row, remarks in zip(rows, table.remarks, strict=True):
        yield row
        yield from _indented(remarks)


def _cell_text(cell: Cell) -> str:
    if cell.expected:
        return f"{cell.text} ({cell.expected})"
    return cell.text.replace("\n", "; ")


def _indented(lines: Iterable[object]) -> list[str]:
    return [f"  {line}" for line in lines]
