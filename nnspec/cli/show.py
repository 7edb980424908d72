"""`nnspec show`."""

import argparse
import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from nnspec.claims.claim import Claim, Result, Row
from nnspec.claims.expectations import OUTPUT, Within, leaders
from nnspec.cli.outcome import Outcome, exit_status
from nnspec.errors import Place, SpecError
from nnspec.numerals import parse_number
from nnspec.present.report import arithmetic, describe, expected_text, inputs_text
from nnspec.present.terminal import Meter, aligned, say
from nnspec.reading.specs import load
from nnspec.spec import Spec
from nnspec.words import count, listed, number, quoted

_MAX_ROWS = 32
_MAX_INPUTS = 10
_MAX_UNITS = 8


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("spec", metavar="SPEC", type=Path)
    parser.add_argument("--input", metavar="0,1", help="print z and a of every layer for this input")
    parser.epilog = "examples:\n  nnspec show specs/xnor.yaml\n  nnspec show specs/xnor.yaml --input 0,1"


def run(args: argparse.Namespace) -> int:
    spec = load(args.spec, need_claims=args.input is None)
    if args.input is not None:
        say("\n".join(_trace(spec, _parsed(spec, args.input))))
        return 0
    with Meter(str(spec.title)) as meter:
        results = spec.check(meter)
    say(f"{spec.title} ({'-'.join(map(str, spec.network.sizes))})")
    # Neighbouring claims of one row each share a table.
    for _, group in groupby(results.by_claim, lambda result: result.total == 1 or result.claim):
        say("\n" + "\n".join(_section(spec, list(group))))
    if spec.fails:
        say(f"\nWrong on purpose: {spec.fails}")
    if spec.fails and not results:
        say(describe(spec, results[0]), "red")
    return exit_status([Outcome(spec.path, spec, results).summary(in_full=False)])


def _parsed(spec: Spec, typed: str) -> list[float]:
    values = []
    for part in re.findall(r"[^\s,，;\[\]]+", typed):
        if (value := parse_number(part)) is None:
            raise SpecError.at(
                Place(spec.path), f"--input has {quoted(part)}; give numbers, as in --input 0,1"
            )
        values.append(value)
    if len(values) != len(spec.inputs):
        needed = f"{count(len(spec.inputs), 'number')} ({listed(spec.inputs)})"
        raise SpecError.at(Place(spec.path), f"--input needs {needed}, but has {len(values)}")
    return values


def _names(spec: Spec, layer: int) -> tuple[str, ...]:
    # As in the notes, the inputs are layer 1.
    return spec.units[layer] or tuple(f"a{i + 1}({layer + 2})" for i in range(spec.network.sizes[layer + 1]))


def _trace(spec: Spec, x: list[float]) -> Iterator[str]:
    trace = spec.network.trace(x)
    row = Row(spec.network, trace.x[0], (), holds=True)
    yield f"layer 1: {inputs_text(spec, row.input)}"
    for j, layer in enumerate(spec.network.layers):
        yield f"layer {j + 2}: {layer.activation.name}{', on standardized inputs' if layer.scaling else ''}"
        cells = [
            (
                name,
                next(arithmetic(row, j, i), f"z = {number(trace.z[j][0, i])}"),
                f"a = {number(trace.a[j][0, i])}",
            )
            for i, name in enumerate(_names(spec, j))
        ]
        yield from (f"  {line}" for line in aligned(cells))
    if not trace.finite[0]:
        yield "z overflows, so no claim holds for this input"
    elif spec.classes:
        yield f"class: {_winner(spec, row)}"


def _winner(spec: Spec, row: Row) -> str:
    return " = ".join(leaders(spec.classes, row.trace, 0)) or "none"


def _section(spec: Spec, results: list[Result]) -> Iterator[str]:
    first = results[0]
    if first.total == 1:
        pairs = [(result.claim, row) for result in results for row in result.claim.rows(spec.network, 1)]
    else:
        counts = f", {first.wrong:,} of {first.total:,} rows wrong" if first.total else ""
        yield f"{first.claim.name or first.claim.id}: {first.verdict}{counts}{_purpose(first.claim)}"
        yield from (f"  {note}" for note in (*first.notes, *first.problems))
        rows = first.claim.rows(spec.network, _MAX_ROWS) if 0 < first.total <= _MAX_ROWS else list(first.rows)
        pairs = [(first.claim, row) for row in rows]
    if pairs:
        table = [_cells(spec, claim, row) for claim, row in pairs]
        yield from aligned(
            [[name for name, _ in table[0]], *([text for _, text in cells] for cells in table)]
        )


def _cells(spec: Spec, claim: Claim, row: Row) -> list[tuple[str, str]]:
    """A heading and a text for each column. Layers too wide to read are left out."""
    trace = row.trace
    cells = [("row", str(row.number))] if row.number else []
    if len(spec.inputs) <= _MAX_INPUTS:
        cells += [(name, number(x, 9)) for name, x in zip(spec.inputs, row.input, strict=True)]
    elif not row.number:
        cells.append(("input", inputs_text(spec, row.input)))
    for j, a in enumerate(trace.a):
        if a is trace.a[OUTPUT] and a.size == 1:
            cells.append(("z", number(trace.z[j].item())))
        if a.size <= _MAX_UNITS:
            cells += zip(_names(spec, j), map(number, a[0]), strict=True)
    if spec.classes:
        cells.append(("class", _winner(spec, row)))
    verdict = "right" if row.holds else "WRONG"
    briefly = [f"{e.unit.name}={e.typed}" for e in row.expected if isinstance(e, Within) and e.typed]
    is_brief = len(briefly) == len(row.expected) > 1
    expected = listed(briefly) if is_brief else listed(map(expected_text, row.expected), 3)
    return [*cells, ("expected", expected), ("verdict", verdict + _purpose(claim))]


def _purpose(claim: Claim) -> str:
    return f" (fails: {claim.fails})" if claim.fails else ""
