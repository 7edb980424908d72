"""Sums that need no margin for rounding, so that x1 + x2 on 0..1 can be proved to stay in 0..2."""

from fractions import Fraction
from math import inf, nextafter
from typing import NamedTuple

import numpy as np

from nnspec.engine.activations import Activation, Interval
from nnspec.engine.activations.precise import as_typed
from nnspec.engine.layer import Layer
from nnspec.engine.typed import MAX_WHOLE, Decimals, all_typed, are_short, nearest
from nnspec.proofs.prover.relaxation import is_bent

_MAX_TERMS = 1 << 12  # in a layer, over all boxes, because fractions are slow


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
    weight, bias = theta[:, 1:].T, theta[:, 0] * x_scale
    scale = theta_scale * x_scale
    rising, falling = np.maximum(weight, 0), np.minimum(weight, 0)
    least = low @ rising + high @ falling + bias
    most = high @ rising + low @ falling + bias
    size = np.maximum(abs(low), abs(high)) @ abs(weight) + abs(bias)
    is_exact = are_short(size, scale)
    return Interval(np.where(is_exact, least / scale, -inf), np.where(is_exact, most / scale, inf))


def endless(boxes: int, units: int) -> Interval:
    return Interval(np.full((boxes, units), -inf), np.full((boxes, units), inf))


def sharpen(stages: list[Stage], z: Interval) -> None:
    """Moves bounds on the z of the last stage onto exact values."""
    last, terms = stages[-1].layer, sum(stage.layer.theta.size for stage in stages[:-1])
    if terms > _MAX_TERMS:
        stages, terms = [stages[-1]._replace(source=None)], 0
    if last.theta.size > 16 * _MAX_TERMS:
        return
    # Only round numbers are worth the time: no one types any other as a limit. Trained weights give only 0.
    is_typed = abs(last.decimals.digits).max() < MAX_WHOLE
    for sign, bound in ((1, z.low), (-1, z.high)):
        is_round = abs(bound - is_typed * bound.round(8)) < 1e-10 * (1 + abs(bound) // 1e3)
        for box, unit in np.argwhere(is_round)[: _MAX_TERMS // (terms + last.inputs)]:
            bound[box, unit] = sign * max(sign * bound[box, unit], below(_least(stages, box, unit, sign)))


def below(number: Fraction) -> float:
    """The highest float whose shortest decimal is not above the number."""
    near = nearest(number)
    return near if abs(near) < inf and as_typed(near) <= number else nextafter(near, -inf)


def _least(stages: list[Stage], box: int, unit: int, sign: int) -> Fraction:
    """The least of sign·z, traced back through the units that are straight in the box."""
    least, on_z = Fraction(), np.zeros(stages[-1].layer.units, dtype=object)
    on_z[unit] = Fraction(sign)
    for layer, a, source in reversed(stages):
        numerators, denominator = layer.whole_theta
        used = np.flatnonzero(on_z)
        bias, *weights = on_z[used] @ numerators[used] * Fraction(1, denominator)
        c = np.array(weights, dtype=object)
        if layer.scaling is not None:
            mean, std = layer.scaling.on_paper()
            c = c / std
            bias -= c @ mean
        on_z, ends = 0 * c, all_typed(np.where(c > 0, a.low[box], a.high[box]))
        if source is not None:
            g, z = source[0], source[1].take(np.array([box]))
            for i in np.flatnonzero(~is_bent(g, z) & (z.low < z.high) & (c != 0)):
                low, high = as_typed(z.low[0, i]), as_typed(z.high[0, i])
                slope = (g.precisely(high) - g.precisely(low)) / (high - low)
                on_z[i], ends[i] = c[i] * slope, g.precisely(low) - slope * low
        least += bias + c @ ends
    return least
