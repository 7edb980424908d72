"""Results to text, for the terminal, pytest and pages alike."""

from collections.abc import Iterator
from math import isinf

import numpy as np

from nnspec.claims.claim import ROWS_KEPT, Result, Row, Verdict
from nnspec.claims.expectations import OUTPUT, Expectation, Wins, Within
from nnspec.engine.activations import Array
from nnspec.errors import Place
from nnspec.spec import Exercise
from nnspec.words import exact, listed, number, quoted

_SHORT_SUM = 8
_MISSES_SHOWN = 5


def describe(spec: Exercise, result: Result) -> str:
    """Why a test did not pass, or why a claim is refuted."""
    if result.problems:
        return "\n".join(map(str, result.problems))
    if result.parts and result.verdict is not Verdict.HOLDS:
        return "\n".join(describe(spec, part) for part in result.parts if part.verdict is result.verdict)
    place = Place(result.claim.place.file, result.claim.place.line)
    return "\n  ".join([f"{place}: {spec.title}, {_subject(spec, result)}", *_details(spec, result)])


def headline(spec: Exercise, result: Result) -> str:
    """The same in one line."""
    if result.problems:
        return str(result.problems[0])
    if result.parts and result.verdict is not Verdict.HOLDS:
        return next(headline(spec, part) for part in result.parts if part.verdict is result.verdict)
    return f"{_subject(spec, result)}: {next(_details(spec, result), result.verdict)}"


def _is_one_row(result: Result) -> bool:
    return result.total == len(result.rows) == 1 and result.rows[0].number is None and not result.notes


def _subject(spec: Exercise, result: Result) -> str:
    name = result.claim.name if len(result.claim.name) < 200 else quoted(result.claim.name)
    if _is_one_row(result):
        return ", ".join(filter(None, [name, f"input {inputs_text(spec, result.rows[0].input)}"]))
    return name or result.claim.kind


def _details(spec: Exercise, result: Result) -> Iterator[str]:
    if result.verdict is Verdict.HOLDS:
        yield f"it holds, yet is marked 'fails: {result.claim.fails}'; correct it, or delete the mark"
        return
    if _is_one_row(result):
        yield from _misses(result.rows[0], explain=True)
    else:
        if result.total > 1:
            yield f"{result.wrong:,} of {result.total:,} rows {'is' if result.wrong == 1 else 'are'} wrong"
        yield from result.notes
        for i, row in enumerate(result.rows[:ROWS_KEPT]):
            yield f"{'' if row.number is None else f'row {row.number}, '}input {inputs_text(spec, row.input)}"
            yield from (f"  {line}" for line in _misses(row, explain=i == 0))
    if result.claim.fails and result.verdict is not Verdict.REFUTED:
        yield "only a refutation satisfies 'fails'"


def inputs_text(spec: Exercise, x: Array) -> str:
    shown = [f"{name}={number(value, 9)}" for name, value in zip(spec.inputs[:8], x, strict=False)]
    return " ".join(shown if len(x) <= 8 else [*shown[:4], f"and {len(x) - 4:,} more"])


def _misses(row: Row, explain: bool) -> Iterator[str]:
    trace = row.trace
    if not trace.finite[0]:
        layer = next(i for i, z in enumerate(trace.z, 1) if not np.isfinite(z).all())
        yield f"z overflows after weight matrix {layer}; make the weights or the inputs smaller"
        return
    missed = [(e, got) for e, got in zip(row.expected, row.got, strict=True) if not e.holds(trace, 0)]
    for expectation, got in missed[:_MISSES_SHOWN]:
        yield f"expected {expected_text(expectation)}, got {got_text(expectation, got)}"
        if isinstance(expectation, Wins):
            if len(expectation.classes) <= 10:
                yield f"z = {', '.join(map(number, trace.z[OUTPUT][0]))}"
        else:
            yield from arithmetic(row, expectation.unit.layer, expectation.unit.position)
            if explain and expectation.origin:
                yield f"tolerance: {expectation.origin}"
    if len(missed) > _MISSES_SHOWN:
        yield f"and {len(missed) - _MISSES_SHOWN:,} more"


def expected_text(expectation: Expectation) -> str:
    if isinstance(expectation, Wins):
        return f"class {listed(expectation.names).replace(', ', ' or ')}"
    name, low, high = expectation.unit.name, expectation.low, expectation.high
    if expectation.target is not None:
        target = expectation.typed or exact(expectation.target)
        return f"{name} ≈ {target} (within {number(expectation.tolerance, 2)})"
    if not expectation.closed:
        return f"{name} true (above 0.5)" if isinf(high) else f"{name} false (below 0.5)"
    if isinf(low) or isinf(high):
        return f"{name} >= {exact(low)}" if isinf(high) else f"{name} <= {exact(high)}"
    return f"{name} in {exact(low)}..{exact(high)}"


def got_text(expectation: Expectation, got: float | list[str]) -> str:
    if isinstance(got, list):
        return got[0] if len(got) == 1 else f"a tie of {listed(got)}" if got else "no class"
    assert isinstance(expectation, Within)
    # Show enough digits that the number does not seem to lie on the other side of an end.
    ends = (expectation.low, expectation.high)
    for digits in range(5, 17):
        text = number(got, digits)
        if all((float(text) > end, float(text) < end) == (got > end, got < end) for end in ends):
            return text
    return exact(got)


def arithmetic(row: Row, layer: int, position: int) -> Iterator[str]:
    """A unit's sum written out, if it is short."""
    weights, trace = row.network.layers[layer], row.trace
    if weights.inputs > _SHORT_SUM:
        return
    fed = [trace.x, *trace.a][:-1][layer]
    fed = fed[0] if weights.scaling is None else weights.scaling.apply(fed.T)[:, 0]
    bias, *rest = weights.theta[position]
    factors = [f"({number(a)})" if a < 0 else number(a) for a in fed]
    terms = [f" {'-' if w < 0 else '+'} {number(abs(w))}·{a}" for w, a in zip(rest, factors, strict=True)]
    yield f"z = {number(bias)}{''.join(terms)} = {number(trace.z[layer][0, position])}"
