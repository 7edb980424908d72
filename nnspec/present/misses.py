"""A wrong row in English: its input, what was expected, what was computed, and the sum."""

from collections.abc import Iterator, Sequence
from math import floor, log10

import numpy as np

from nnspec.claims.claim import ROWS_KEPT
from nnspec.claims.evidence import Row
from nnspec.claims.expectations import MET, MISSED, OUTPUT, Expectation, Wins, Within, judge
from nnspec.engine import compare
from nnspec.engine.activations import Array
from nnspec.engine.network import Trace
from nnspec.present.numbers import DIGITS, INPUT_DIGITS, apart, beside
from nnspec.present.wording import Form, form_of
from nnspec.spec import Spec
from nnspec.words import exact, listed, number

MISSES_SHOWN = 5

# Past these limits, a line would no longer fit a terminal.
_MAX_INPUTS = 8
_FIRST_INPUTS = 4
_MAX_TERMS = 8
_MAX_CLASSES = 10


def wrong_rows(spec: Spec, rows: Sequence[Row]) -> Iterator[str]:
    """The first few rows, each with its misses. Only the first one explains its tolerance."""
    for index, row in enumerate(rows[:ROWS_KEPT]):
        yield row_heading(spec, row)
        for line in misses(row, with_tolerance=index == 0):
            yield f"  {line}"


def row_heading(spec: Spec, row: Row) -> str:
    heading = f"input {inputs_text(spec, row.input)}"
    return f"row {row.number}, {heading}" if row.number else heading


def inputs_text(spec: Spec, x: Array) -> str:
    """Such as `x1=0 x2=1`. Of many inputs, only the first few are shown."""
    shown = len(x) if len(x) <= _MAX_INPUTS else _FIRST_INPUTS
    named = zip(spec.inputs[:shown], x, strict=False)
    texts = [f"{name}={number(value, INPUT_DIGITS)}" for name, value in named]
    if shown < len(x):
        texts.append(f"and {len(x) - shown:,} more")
    return " ".join(texts)


def misses(row: Row, with_tolerance: bool) -> Iterator[str]:
    """A few lines for each expectation that the row does not meet."""
    trace = row.trace
    if not trace.finite[0]:
        yield _overflow(trace)
        return
    missed = [expectation for expectation in row.expected if _outcome(expectation, trace) != MET]
    for expectation in missed[:MISSES_SHOWN]:
        yield from _miss(expectation, trace, with_tolerance)
    if len(missed) > MISSES_SHOWN:
        yield f"and {len(missed) - MISSES_SHOWN:,} more"


def _outcome(expectation: Expectation, trace: Trace) -> int:
    return int(judge((expectation,), trace)[0])


def _overflow(trace: Trace) -> str:
    if trace.network is None:
        return "the model's output is not a finite number"
    is_finite = [bool(np.isfinite(z).all()) for z in trace.z]
    matrix = is_finite.index(False) + 1
    return f"z overflows after weight matrix {matrix}; make the weights or the inputs smaller"


def _miss(expectation: Expectation, trace: Trace, with_tolerance: bool) -> Iterator[str]:
    doubt = "" if _outcome(expectation, trace) == MISSED else ", which is too close to tell"
    yield f"expected {expected_text(expectation)}, got {got_text(expectation, trace)}{doubt}"
    if isinstance(expectation, Wins):
        if len(expectation.classes) <= _MAX_CLASSES:
            yield _scores_of_classes(trace)
        return
    yield from arithmetic(trace, expectation.unit.layer, expectation.unit.position)
    yield from _hidden_by_rounding(expectation, trace)
    if with_tolerance and expectation.target is not None:
        yield f"tolerance: {_origin_of_tolerance(expectation, trace)}"


def _hidden_by_rounding(expectation: Within, trace: Trace) -> Iterator[str]:
    """Why a value misses although its float does not, as a sigmoid's 1 at z = 100."""
    got = expectation.got(trace, 0)
    if not (expectation.closed and expectation.low <= got <= expectation.high):
        return
    name, layer, position = expectation.unit
    sign = compare.side(trace, layer, position, got)[0]
    if sign == 0 or np.isnan(sign):
        return
    side = "above" if sign > 0 else "below"
    remedy = "widen the interval" if expectation.target is None else "allow a larger tolerance"
    yield f"on paper, {name} is {side} {exact(got)} by less than float64 can show; {remedy}"


def _scores_of_classes(trace: Trace) -> str:
    if trace.network is None:
        name, scores = "output", trace.a[OUTPUT][0]
    else:
        name, scores = "z", trace.z[OUTPUT][0]
    return f"{name} = {', '.join(apart(scores.tolist()))}"


def _origin_of_tolerance(expectation: Within, trace: Trace) -> str:
    if expectation.origin:
        return expectation.origin
    if expectation.typed:
        return f"the default for a number typed as {expectation.typed}"
    origin = "the default for the digits of this column"
    allowance = float(np.max(expectation.float32_allowance(trace)))
    if allowance:
        return f"{origin}, and {number(allowance, 2)} more for float32"
    return origin


def expected_text(expectation: Expectation) -> str:
    """Such as `y ≈ 0 (within 0.01)`, or `class cat or dog`."""
    if isinstance(expectation, Wins):
        return f"class {listed(expectation.names).replace(', ', ' or ')}"
    name = expectation.unit.name
    match form_of(expectation):
        case Form.NEAR:
            target = expectation.typed or exact(expectation.target)
            return f"{name} ≈ {target} (within {number(expectation.tolerance, 6)})"
        case Form.TRUE:
            return f"{name} true (above 0.5)"
        case Form.FALSE:
            return f"{name} false (below 0.5)"
        case Form.AT_LEAST:
            return f"{name} >= {exact(expectation.low)}"
        case Form.AT_MOST:
            return f"{name} <= {exact(expectation.high)}"
        case Form.BETWEEN:
            return f"{name} in {exact(expectation.low)}..{exact(expectation.high)}"


def got_text(expectation: Expectation, trace: Trace) -> str:
    """What the trace's one row gave: the unit's value, or the winning class."""
    if isinstance(expectation, Wins):
        return _winners_text(expectation.got(trace, 0))
    got = expectation.got(trace, 0)
    digits = _digits_to_compare(got, expectation.target)
    return beside(got, expectation.low, expectation.high, digits=digits)


def _winners_text(winners: list[str]) -> str:
    if not winners:
        return "no class"
    if len(winners) == 1:
        return winners[0]
    return f"a tie of {listed(winners)}"


def _digits_to_compare(got: float, target: float | None) -> int:
    """Enough to show the size of a small miss: 0.731058579 beside 0.73105861, not 0.7310586."""
    if target is None:
        return DIGITS
    miss = abs(got - target)
    if not 0 < miss < abs(got):
        return DIGITS
    digits_in_common = floor(log10(abs(got) / miss))
    return max(DIGITS, digits_in_common + 2)


def arithmetic(trace: Trace, layer: int, position: int) -> Iterator[str]:
    """A unit's sum written out, if there is one and it is short."""
    if trace.network is None:
        return
    weights = trace.network.layers[layer]
    if weights.inputs > _MAX_TERMS:
        return
    inputs_of_layers = [trace.x, *trace.a[:-1]]
    fed = inputs_of_layers[layer]
    if weights.scaling is not None:
        fed = weights.scaling.apply(fed.T).T
    bias, *others = weights.theta[position]
    terms = [_term(weight, value) for weight, value in zip(others, fed[0], strict=True)]
    z = trace.z[layer][0, position]
    yield f"z = {number(bias)}{''.join(terms)} = {number(z)}"


def _term(weight: float, value: float) -> str:
    sign = "-" if weight < 0 else "+"
    factor = f"({number(value)})" if value < 0 else number(value)
    return f" {sign} {number(abs(weight))}·{factor}"
