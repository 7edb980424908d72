"""Sums that need no margin for rounding, so that x1 + x2 on 0..1 can be proved to stay in 0..2."""

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from nnspec.engine.activations import Array, Mask
from nnspec.engine.layer import Layer
from nnspec.engine.proof.lines import Interval

_MAX_TERMS = 1 << 12  # in a layer, over all boxes, because fractions are slow
_TYPED_DIGITS = 12


class Stage(NamedTuple):
    """A layer, bounds on the `a` that feeds it, and where that a is simply the z before it."""

    layer: Layer
    a: Interval
    straight: Mask


class _NotTyped(Exception):
    """A number has more digits than people type."""


def sharpen(stages: list[Stage], z: Interval, z_error: Array, ties: bool) -> None:
    """Moves bounds on the z of the last stage onto exact values, where that is safe.

    With `ties`, that z is used only by tests that count a near tie as a tie, so its value on paper serves.
    """
    terms = stages[-1].layer.inputs + sum(stage.layer.theta.size for stage in stages[:-1])
    ties = ties and terms * z_error.size <= _MAX_TERMS
    for sign, bound in ((1, z.low), (-1, z.high)):
        # Only round numbers are worth the time: no one types any other as a limit.
        for box, unit in np.argwhere(abs(bound - bound.round(8)) < 1e-10 * (1 + abs(bound) // 1e3)):
            least = _on_paper(stages, box, unit, sign, z_error[box, unit]) if ties else None
            if least is None:
                least = _never_rounded(stages[-1], box, unit, sign, _MAX_TERMS // bound.size)
            if least is not None:
                bound[box, unit] = sign * max(sign * bound[box, unit], least)


def _never_rounded(stage: Stage, box: int, unit: int, sign: int, most_terms: int) -> float | None:
    """The least of sign·z, if floats hold each partial sum at that corner, in any order of addition.

    Rounding keeps order, so such a corner bounds the computed sums as well.
    """
    bias, weight = sign * stage.layer.bias[unit, 0], sign * stage.layer.weight[unit]
    a = np.where(weight > 0, stage.a.low[box], stage.a.high[box])
    used = np.flatnonzero((weight != 0) & (a != 0))
    if stage.layer.scaling is not None or len(used) > most_terms:
        return None
    terms = [Fraction(bias), *(Fraction(weight[i]) * Fraction(a[i]) for i in used)]
    grid = max(term.denominator for term in terms)
    return float(sum(terms)) if sum(map(abs, terms)) * grid <= 2**53 and grid < 2**1000 else None


def _on_paper(stages: list[Stage], box: int, unit: int, sign: int, error: float) -> float | None:
    """The least of sign·z in the decimals that were typed, if they are short and the rounding is slight."""
    least, open_terms = Fraction(), {unit: Fraction(sign)}
    try:
        for layer, a, straight in reversed(stages):
            coefficients: dict[int, Fraction] = defaultdict(Fraction)
            for row, c in open_terms.items():
                least += c * _typed(layer.bias[row, 0])
                for i, weight in enumerate(layer.weight[row]):
                    coefficients[i] += c * _typed(weight)
            open_terms = {}
            for i, c in coefficients.items():
                if layer.scaling is not None:
                    c /= _typed(layer.scaling.std[i])
                    least -= c * _typed(layer.scaling.mean[i])
                if straight[box, i]:
                    open_terms[i] = c
                elif c:
                    least += c * _typed((a.low if c > 0 else a.high)[box, i])
        slight = error < 1e-7 and not 0 < abs(least) < 1e6 * error
        return float(least) if slight and _typed(float(least)) == least else None
    except _NotTyped:
        return None


def _typed(number: float) -> Fraction:
    decimal = f"{number:.{_TYPED_DIGITS}g}"
    if float(decimal) != number:
        raise _NotTyped
    return Fraction(decimal)
