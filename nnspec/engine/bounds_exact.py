"""Sums that need no margin for rounding, so that x1 + x2 on 0..1 can be proved to stay in 0..2."""

from fractions import Fraction

import numpy as np

from nnspec.engine.activations import Array
from nnspec.engine.bounds_lines import Interval
from nnspec.engine.layer import Layer

_MOST_TERMS = 1 << 12  # in a layer, over all boxes, because fractions are slow
_TYPED_DIGITS = 12


def sharpen(layer: Layer, a: Interval, z: Interval, z_error: Array, ties: bool) -> None:
    """Moves each bound on z onto the exact value of its corner where that is safe.

    Rounding keeps order, so a corner whose sum is never rounded bounds the computed sums too.
    With `ties`, the layer's only use is a test that treats a near tie as a tie; then the sum on paper serves.
    """
    rising = layer.unscaled().weight > 0
    for bound, tighter, (up, down) in ((z.low, max, a), (z.high, min, a[::-1])):
        # Only round numbers are worth the time: no one types any other as a limit.
        for box, unit in np.argwhere(abs(bound - bound.round(8)) < 1e-10 * (1 + abs(bound) // 1e3)):
            x = np.where(rising[unit], up[box], down[box])
            used = np.flatnonzero((layer.weight[unit] != 0) & ((x != 0) | (layer.scaling is not None)))
            if len(used) * bound.size > _MOST_TERMS:
                continue
            columns = [layer.weight[unit], x, *(layer.scaling or (np.zeros_like(x), np.ones_like(x)))]
            terms = [(layer.bias[unit, 0], 1, 0, 1), *np.array(columns).T[used]]
            value = _on_paper(np.array(terms), z_error[box, unit]) if ties else None
            if value is None and layer.scaling is None:
                value = _never_rounded([Fraction(w) * Fraction(v) for w, v, *_ in terms])
            if value is not None:
                bound[box, unit] = tighter(bound[box, unit], value)


def _never_rounded(terms: list[Fraction]) -> float | None:
    """The sum, if floats hold every partial sum in any order."""
    grid = max(term.denominator for term in terms)
    return float(sum(terms)) if sum(map(abs, terms)) * grid <= 2**53 and grid < 2**1000 else None


def _on_paper(terms: Array, error: float) -> float | None:
    """Σ w·(x − mean)/std in the decimals that were typed, if they are short and the rounding is slight."""
    decimals = [[_typed(number) for number in term] for term in terms]
    if not np.array_equal(np.array(decimals, dtype=float), terms):
        return None
    total = sum((w * (x - mean) / std for w, x, mean, std in decimals), Fraction())
    slight = error < 1e-7 and not 0 < abs(total) < 1e6 * error
    return float(total) if slight and _typed(float(total)) == total else None


def _typed(number: float) -> Fraction:
    return Fraction(f"{number:.{_TYPED_DIGITS}g}")
