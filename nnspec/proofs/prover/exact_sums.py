"""Sums that need no margin for rounding, so that x1 + x2 on 0..1 can be proved to stay in 0..2."""

from fractions import Fraction
from math import inf, nextafter
from typing import NamedTuple

import numpy as np

from nnspec.engine.activations import Activation, Array, Interval, Mask
from nnspec.engine.activations.precise import as_typed
from nnspec.engine.layer import Layer
from nnspec.engine.typed import Decimals, all_typed, are_short, nearest
from nnspec.numerals import MAX_WHOLE
from nnspec.proofs.prover.relaxation import is_bent

# Fractions are slow, so both the work and the size of a layer are limited.
_MAX_TERMS = 1 << 12  # for one end of a layer's z, over all boxes
_MAX_WEIGHTS = 1 << 16
_ROUND_DECIMALS = 8
_NEARLY = 1e-10  # more than the margins add to a bound, for each thousand of its size


class Stage(NamedTuple):
    """A layer, bounds on the `a` that feeds it, and the activation and z that gave this a."""

    layer: Layer
    a: Interval
    source: tuple[Activation, Interval] | None


def whole_number_bounds(layer: Layer, x: Interval) -> Interval:
    """The exact range of each z in each box, or an endless one unless all decimals are short.

    Floats add whole numbers without rounding, so this takes no Fractions.
    """
    if layer.scaling is not None or not layer.has_short_weights:
        return endless(len(x.low), layer.units)
    theta, theta_scale = layer.decimals
    (low, high), x_scale = Decimals.of(np.stack(x))
    weight = theta[:, 1:].T
    bias = theta[:, 0] * x_scale
    scale = theta_scale * x_scale
    positive = np.maximum(weight, 0)
    negative = np.minimum(weight, 0)
    least = low @ positive + high @ negative + bias
    most = high @ positive + low @ negative + bias
    size = np.maximum(abs(low), abs(high)) @ abs(weight) + abs(bias)
    is_exact = are_short(size, scale)
    return Interval(np.where(is_exact, least / scale, -inf), np.where(is_exact, most / scale, inf))


def endless(boxes: int, units: int) -> Interval:
    """Bounds that say nothing."""
    return Interval(np.full((boxes, units), -inf), np.full((boxes, units), inf))


def sharpen(stages: list[Stage], z: Interval) -> None:
    """Moves bounds on the z of the last stage onto exact values."""
    last = stages[-1].layer
    if last.theta.size > _MAX_WEIGHTS:
        return
    earlier_terms = sum(stage.layer.theta.size for stage in stages[:-1])
    if earlier_terms > _MAX_TERMS:  # too many to trace through, so take the last layer alone
        stages = [stages[-1]._replace(source=None)]
        earlier_terms = 0
    most_bounds = _MAX_TERMS // (earlier_terms + last.inputs)
    is_typed = bool(abs(last.decimals.digits).max() < MAX_WHOLE)
    # With no layer to trace through, whole numbers often give the same value as Fractions, sooner.
    quick = whole_number_bounds(last, stages[0].a) if len(stages) == 1 else endless(*z.low.shape)
    for sign, bound, quick_bound in ((1, z.low, quick.low), (-1, z.high, quick.high)):
        for box, unit in np.argwhere(_is_nearly_round(bound, is_typed))[:most_bounds]:
            exact = sign * quick_bound[box, unit]
            if exact == -inf:
                exact = _float_below(_least(stages, box, unit, sign))
            bound[box, unit] = sign * max(sign * bound[box, unit], exact)


def _is_nearly_round(bound: Array, is_typed: bool) -> Mask:
    """Only round numbers are worth the time, since no one types any other as a limit.

    Weights that were trained, and not typed, give no round number but 0.
    """
    round_number = bound.round(_ROUND_DECIMALS) if is_typed else 0
    thousands = abs(bound) // 1e3
    return abs(bound - round_number) < _NEARLY * (1 + thousands)


def _float_below(number: Fraction) -> float:
    """The highest float whose shortest decimal is not above the number."""
    near = nearest(number)
    if abs(near) < inf and as_typed(near) <= number:
        return near
    return nextafter(near, -inf)


def _least(stages: list[Stage], box: int, unit: int, sign: int) -> Fraction:
    """The least of sign·z, traced back through the units that are straight in the box."""
    least = Fraction()
    on_z = np.zeros(stages[-1].layer.units, dtype=object)
    on_z[unit] = Fraction(sign)
    for layer, a, source in reversed(stages):
        on_a, bias = _through_weights(layer, on_z)
        # Each a is slope · z + intercept. A bent unit, or an input, is level at its worst end.
        intercepts = all_typed(np.where(on_a > 0, a.low[box], a.high[box]))
        on_z = 0 * on_a
        if source is not None:
            g, z_in_boxes = source
            z = z_in_boxes.take(np.array([box]))
            is_traced = ~is_bent(g, z) & (z.low < z.high) & (on_a != 0)
            for i in np.flatnonzero(is_traced):
                slope, intercepts[i] = _exact_line(g, z.low[0, i], z.high[0, i])
                on_z[i] = on_a[i] * slope
        least += bias + on_a @ intercepts
    return least


def _through_weights(layer: Layer, on_z: np.ndarray) -> tuple[np.ndarray, Fraction]:
    """on_a and a bias, with on_z · z = on_a · a + bias. All are Fractions."""
    numerators, denominator = layer.whole_theta
    used = np.flatnonzero(on_z)
    bias, *weights = on_z[used] @ numerators[used] * Fraction(1, denominator)
    on_a = np.array(weights, dtype=object)
    if layer.scaling is not None:
        mean, std = layer.scaling.on_paper()
        on_a = on_a / std
        bias -= on_a @ mean
    return on_a, bias


def _exact_line(g: Activation, low: float, high: float) -> tuple[Fraction, Fraction]:
    """The slope and the intercept of g, which is straight from `low` to `high`."""
    start, end = as_typed(low), as_typed(high)
    slope = (g.precisely(end) - g.precisely(start)) / (end - start)
    return slope, g.precisely(start) - slope * start
