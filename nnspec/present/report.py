"""Results to text, for the terminal, pytest and pages alike."""

from collections.abc import Iterator
from math import floor, isinf, log10

import numpy as np

from nnspec.claims.claim import ROWS_KEPT, Result, Verdict
from nnspec.claims.evidence import AllRows, Box, Monotone, OneRow, Robustness, Row, Scores
from nnspec.claims.expectations import MET, MISSED, OUTPUT, Expectation, Wins, Within, judge
from nnspec.data.score_words import confusions, judges_rows, sentences
from nnspec.engine.activations import Array
from nnspec.engine.network import Trace
from nnspec.errors import Place
from nnspec.present.float32_hint import float32_hint
from nnspec.present.numbers import apart, beside
from nnspec.present.terminal import one_line
from nnspec.present.wording import Wording
from nnspec.present.yaml_text import flow
from nnspec.proofs.range_words import pair_texts
from nnspec.reading.writers import case_entry
from nnspec.spec import Results, Spec
from nnspec.words import exact, listed, number, quoted

_SHORT_SUM = 8
_USUAL_DIGITS = 5
_MISSES_SHOWN = 5
_CONFUSIONS_SHOWN = 3


def describe(spec: Spec, result: Result) -> str:
    """Why a test did not pass."""
    if result.problems:
        return "\n".join(one_line(problem) for problem in result.problems)
    if parts := _parts_at_fault(result):
        return "\n".join(describe(spec, part) for part in parts)
    place = Place(result.claim.place.file, result.claim.place.line)
    lines = [f"{place}: {spec.title}, {_subject(spec, result)}", *_details(spec, result)]
    return "\n  ".join(map(one_line, lines))


def headline(spec: Spec, result: Result) -> str:
    """The same in one line."""
    if result.problems:
        return one_line(result.problems[0])
    if parts := _parts_at_fault(result):
        return headline(spec, parts[0])
    return one_line(f"{_subject(spec, result)}: {next(_details(spec, result), result.verdict)}")


def figures(spec: Spec, results: Results) -> list[str]:
    """A line for each score that a passing data claim reached, beside its limit."""
    return [
        one_line(f"{result.claim.name}: {sentence}")
        for result in results
        if result.passed and isinstance(result.evidence, Scores | Robustness)
        for sentence in sentences(result.evidence, Wording(spec))
    ]


def _parts_at_fault(result: Result) -> list[Result]:
    return [p for p in result.parts if p.verdict is result.verdict and p.verdict is not Verdict.HOLDS]


def _subject(spec: Spec, result: Result) -> str:
    name = result.claim.name if len(result.claim.name) < 200 else quoted(result.claim.name)
    if isinstance(result.evidence, OneRow):
        return ", ".join(filter(None, [name, f"input {inputs_text(spec, result.rows[0].input)}"]))
    return name or result.claim.kind


def _details(spec: Spec, result: Result) -> Iterator[str]:
    if result.verdict is Verdict.HOLDS and result.claim.fails:
        yield f"it holds, yet is marked 'fails: {result.claim.fails}'; correct it, or delete the mark"
        return
    match evidence := result.evidence:
        case OneRow(rows=(row,)):
            yield from _misses(row, explain=True)
        case AllRows():
            verb = "is" if evidence.wrong == 1 else "are"
            yield f"{evidence.wrong:,} of {evidence.total:,} rows {verb} wrong"
            yield from _rows(spec, evidence.rows)
        case Scores():
            yield from _scores(spec, evidence)
        case Robustness():
            yield from sentences(evidence, Wording(spec))
            yield from _refuted_rows(spec, evidence)
        case Box(rows=(row,)):
            if result.verdict is Verdict.REFUTED:
                yield "refuted; to keep this input as a test, paste it under 'cases:'"
                yield f"- {flow(case_entry(spec, row.input, row.expected))}"
            yield from _rows(spec, evidence.rows)
        case Monotone(rows=(_, _)):
            pair = "refuted: raising {name} from {low} to {high} takes {unit} from {before} to {after}"
            yield pair.format_map(pair_texts(Wording(spec), evidence)).replace("−", "-")
            yield from (f"input {flow(row.input.tolist())}" for row in evidence.rows)
    # An answer to an exercise cannot set a tolerance.
    if not spec.exercise and (hint := float32_hint(evidence)):
        yield hint
    yield from evidence.notes
    if result.claim.fails and result.verdict is not Verdict.REFUTED:
        yield "only a refutation satisfies 'fails'"


def _scores(spec: Spec, scores: Scores) -> Iterator[str]:
    yield from sentences(scores, Wording(spec))
    names = (*scores.classes, "no single class")
    if commonest := [f"{names[i]} taken for {names[k]} ({n:,})" for i, k, n in confusions(scores)]:
        yield f"commonest confusions: {', '.join(commonest[:_CONFUSIONS_SHOWN])}"
    if judges_rows(scores):
        yield from _rows(spec, scores.rows)
    else:
        for row in scores.rows[:ROWS_KEPT]:
            yield _row(spec, row)
            pairs = [(e, e.got(row.trace, 0)) for e in row.expected if isinstance(e, Within)]
            for e, got in pairs[:_MISSES_SHOWN]:
                yield f"  expected {e.unit.name} = {exact(e.nominal)}, got {got_text(e, got)}"


def _refuted_rows(spec: Spec, evidence: Robustness) -> Iterator[str]:
    for change in evidence.changes[:ROWS_KEPT]:
        how = f"fails when inputs move by up to {number(change.distance)}"
        yield from _refuted_row(spec, change.changed, how)
    for row in evidence.wrong_rows:
        yield from _refuted_row(spec, row, "is wrong already, without noise")


def _refuted_row(spec: Spec, row: Row, how: str) -> Iterator[str]:
    yield f"row {row.number} {how}: input {inputs_text(spec, row.input)}"
    yield from (f"  {line}" for line in _misses(row, explain=False))


def _rows(spec: Spec, rows: tuple[Row, ...]) -> Iterator[str]:
    for i, row in enumerate(rows[:ROWS_KEPT]):
        yield _row(spec, row)
        yield from (f"  {line}" for line in _misses(row, explain=i == 0))


def _row(spec: Spec, row: Row) -> str:
    return f"{f'row {row.number}, ' if row.number else ''}input {inputs_text(spec, row.input)}"


def inputs_text(spec: Spec, x: Array) -> str:
    shown = [f"{name}={number(value, 9)}" for name, value in zip(spec.inputs[:8], x, strict=False)]
    return " ".join(shown if len(x) <= 8 else [*shown[:4], f"and {len(x) - 4:,} more"])


def _misses(row: Row, explain: bool) -> Iterator[str]:
    trace = row.trace
    if not trace.finite[0]:
        layer = next(i for i, z in enumerate(trace.z, 1) if not np.isfinite(z).all())
        overflow = f"z overflows after weight matrix {layer}; make the weights or the inputs smaller"
        yield overflow if trace.network else "the model's output is not a finite number"
        return
    missed = [(e, got) for e, got in zip(row.expected, row.got, strict=True) if judge((e,), trace)[0] != MET]
    for expectation, got in missed[:_MISSES_SHOWN]:
        unsure = "" if judge((expectation,), trace)[0] == MISSED else ", which is too close to tell"
        yield f"expected {expected_text(expectation)}, got {got_text(expectation, got)}{unsure}"
        if isinstance(expectation, Wins):
            if len(expectation.classes) <= 10:
                name, scores = ("z", trace.z) if trace.network else ("output", trace.a)
                yield f"{name} = {', '.join(apart(scores[OUTPUT][0].tolist()))}"
        else:
            yield from arithmetic(trace, expectation.unit.layer, expectation.unit.position)
            if explain and expectation.target is not None:
                yield f"tolerance: {expectation.origin or _default_origin(expectation, trace)}"
    if len(missed) > _MISSES_SHOWN:
        yield f"and {len(missed) - _MISSES_SHOWN:,} more"


def _default_origin(expectation: Within, trace: Trace) -> str:
    if expectation.typed:
        return f"the default for a number typed as {expectation.typed}"
    origin = "the default for the digits of this column"
    if allowance := float(np.max(expectation.float32_allowance(trace))):
        return f"{origin}, and {number(allowance, 2)} more for float32"
    return origin


def expected_text(expectation: Expectation) -> str:
    if isinstance(expectation, Wins):
        return f"class {listed(expectation.names).replace(', ', ' or ')}"
    name, low, high = expectation.unit.name, expectation.low, expectation.high
    if expectation.target is not None:
        target = expectation.typed or exact(expectation.target)
        return f"{name} ≈ {target} (within {number(expectation.tolerance, 6)})"
    if expectation.is_truth:
        return f"{name} true (above 0.5)" if isinf(high) else f"{name} false (below 0.5)"
    if isinf(low) or isinf(high):
        return f"{name} >= {exact(low)}" if isinf(high) else f"{name} <= {exact(high)}"
    return f"{name} in {exact(low)}..{exact(high)}"


def got_text(expectation: Expectation, got: float | list[str]) -> str:
    if isinstance(got, list):
        return got[0] if len(got) == 1 else f"a tie of {listed(got)}" if got else "no class"
    assert not isinstance(expectation, Wins)
    return beside(got, expectation.low, expectation.high, digits=_digits_to_compare(expectation, got))


def _digits_to_compare(expectation: Within, got: float) -> int:
    """Enough to show how large a small miss is: 0.731058579 beside 0.73105861, and not 0.7310586."""
    if expectation.target is None or not 0 < abs(got - expectation.target) < abs(got):
        return _USUAL_DIGITS
    digits_in_common = floor(log10(abs(got) / abs(got - expectation.target)))
    return max(_USUAL_DIGITS, digits_in_common + 2)


def arithmetic(trace: Trace, layer: int, position: int) -> Iterator[str]:
    """A unit's sum written out, if there is one and it is short."""
    if not trace.network or (weights := trace.network.layers[layer]).inputs > _SHORT_SUM:
        return
    fed = [trace.x, *trace.a][:-1][layer]
    fed = fed[0] if weights.scaling is None else weights.scaling.apply(fed.T)[:, 0]
    bias, *rest = weights.theta[position]
    factors = [f"({number(a)})" if a < 0 else number(a) for a in fed]
    terms = [f" {'-' if w < 0 else '+'} {number(abs(w))}·{a}" for w, a in zip(rest, factors, strict=True)]
    yield f"z = {number(bias)}{''.join(terms)} = {number(trace.z[layer][0, position])}"
