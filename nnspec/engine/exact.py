"""A forward pass in exact arithmetic on the typed numbers, for the few rows where float64 cannot tell.

A curve such as the sigmoid has no exact value, so every number is held between two Fractions.
"""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from nnspec.engine.activations import Array
from nnspec.engine.activations.intervals import EPS
from nnspec.engine.activations.precise import Span
from nnspec.engine.layer import Layer
from nnspec.engine.rounding import UNDERFLOW
from nnspec.engine.typed import nearest, over_one_denominator, typed

# Work is counted in products of small whole numbers. The limit is a few seconds for each block of rows.
MAX_WORK = 30_000_000
_WORK_PER_UNIT = 300
MAX_WEIGHTS = 1_000_000


class ExactValues(NamedTuple):
    """One layer's values for one row.

    Attributes:
        twins: For each unit, the first unit whose z is sure to be the same, even if neither is exact.
    """

    z: list[Span]
    a: list[Span]
    twins: list[int]


def exact_passes(layers: Sequence[Layer], rows: Iterable[Array]) -> Iterator[list[ExactValues]]:
    """The values of every layer for each row, until the work allowed is spent."""
    if sum(layer.theta.size for layer in layers) > MAX_WEIGHTS:
        return
    scalings = [layer.scaling and layer.scaling.on_paper() for layer in layers]
    work = 0
    for row in rows:
        a, twins = [(x, x) for x in map(typed, row)], list(range(len(row)))
        passed = []
        for layer, scaling in zip(layers, scalings, strict=True):
            if scaling:
                scaled = (
                    [(end - mean) / std for end in ends] for ends, mean, std in zip(a, *scaling, strict=True)
                )
                a, twins = [(min(ends), max(ends)) for ends in scaled], list(range(len(a)))
            length = 1 + sum(d.bit_length() for d in {low.denominator for low, _ in a if scaling}) // 512
            length += (max(low.denominator for low, _ in a) * layer.whole_theta[1]).bit_length() // 512
            work += length * (layer.theta.size + _WORK_PER_UNIT * (layer.units + layer.inputs // 4))
            if work > MAX_WORK:
                return
            z, twins = _sums(layer, a, twins)
            a = layer.activation.enclose(z)
            passed.append(ExactValues(z, a, twins))
        yield passed


def _sums(layer: Layer, a: list[Span], twins: list[int]) -> tuple[list[Span], list[int]]:
    theta, theta_denominator = layer.whole_theta
    ends, denominator = over_one_denominator(end for span in a for end in span)
    low, high = ends[::2], ends[1::2]
    inexact = np.flatnonzero(low != high)
    # Twins pool their weights, so that h − h is exactly 0 although h is not exact.
    pooled = np.zeros((layer.units, layer.inputs), dtype=object)
    for unit in inexact:
        pooled[:, twins[unit]] += theta[:, 1 + unit]
    pooled = pooled[:, inexact]
    middles = theta[:, 1:] @ (low + high) + 2 * denominator * theta[:, 0]
    radii = np.abs(pooled) @ (high - low)[inexact]
    denominator *= 2 * theta_denominator
    z = [
        (Fraction(m - r, denominator), Fraction(m + r, denominator))
        for m, r in zip(middles, radii, strict=True)
    ]
    first: dict[tuple[int, ...], int] = {}
    return z, [first.setdefault((middle, *pooled[unit]), unit) for unit, middle in enumerate(middles)]


def as_float(span: Span) -> tuple[float, float]:
    """The best float for a number, and its error."""
    low, high = span
    value = nearest(low if low == high else (low + high) / 2)
    if low == high and np.isfinite(value) and typed(value) == low:
        return value, 0.0
    return value, nearest(high - low) + 2 * EPS * abs(value) + UNDERFLOW
