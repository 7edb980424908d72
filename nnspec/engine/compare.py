"""Comparisons of the values on paper. Floats decide where they can, and Fractions decide the rest.

A sign is −1, 0 or 1. It is NaN where neither can tell, and for a row that overflowed.
"""

from collections.abc import Iterator
from fractions import Fraction
from math import isfinite, nan

import numpy as np

from nnspec.engine.activations import Array, Indices, Mask
from nnspec.engine.activations.intervals import EPS
from nnspec.engine.activations.precise import Span, as_typed
from nnspec.engine.exact import ExactValues
from nnspec.engine.layer import Layer
from nnspec.engine.network import Trace, equal_rows
from nnspec.engine.rounding import UNDERFLOW


@np.errstate(all="ignore")
def side(
    trace: Trace, layer: int, unit: int | slice, value: Array | float, offset: Array | float = 0.0
) -> Array:
    """For each row, the sign of a − (value + offset). A slice of units gives units × rows."""
    a = trace.a[layer].T[unit]
    a_error = trace.a_error[layer].T[unit]
    gap = a - (value + offset)
    limit_error = 2 * EPS * (np.abs(value) + np.abs(offset)) + UNDERFLOW
    signs: Array = np.sign(gap)
    is_clear = np.abs(gap) > a_error + limit_error
    if not is_clear.all():
        # Floats are in the same order as their typed forms, so two exact floats compare rightly.
        is_rounded = (a_error != 0) | (offset != 0)
        is_finite = trace.finite & np.isfinite(value) & np.isfinite(offset)
        is_unsure = np.atleast_2d(~is_clear & is_rounded & is_finite)  # units × rows

        limits = np.empty((len(trace.finite), 2))
        limits[:, 0] = value
        limits[:, 1] = offset
        all_units = np.arange(trace.a[layer].shape[1])
        units = np.atleast_1d(all_units[unit])
        signs_by_unit = np.atleast_2d(signs)  # a view, so writing to it changes `signs`
        for i in np.flatnonzero(is_unsure.any(axis=1)):
            rows = np.flatnonzero(is_unsure[i])
            _settle_exactly(trace, layer, units[i], rows, limits, signs_by_unit[i])
    return np.where(trace.finite, signs, nan)


def _settle_exactly(
    trace: Trace, layer: int, unit: int, rows: Indices, limits: Array, signs: Array
) -> None:
    """Corrects the `signs` of these rows. `limits` has a value and an offset for each row.

    There are four steps. Each is slower than the one before, and gets only the rows that are left.
    """

    def by_limit(rows: Indices) -> Iterator[tuple[Indices, Fraction]]:
        for same in equal_rows(limits[rows], rows):
            value, offset = limits[same[0]]
            yield same, as_typed(value) + as_typed(offset)

    def settle(rows: Indices, a: Span) -> None:
        for same, limit in by_limit(rows):
            signs[same] = _sign(a, limit)

    signs[rows] = nan

    # 1. Where a is exact, only the limit needs care.
    a = trace.a[layer][:, unit]
    with_exact_a = rows[trace.a_error[layer][rows, unit] == 0]
    for same in equal_rows(a[with_exact_a, None], with_exact_a):
        settle(same, _exactly(a[same[0]]))
    if trace.exact is None:
        return

    # 2. A sigmoid is above 0 and below 1, whatever z is. Other curves have such ends too.
    weights = trace.exact.layers[layer]
    if _stays_inside(weights):
        low, high = weights.activation.limits
        for same, limit in by_limit(rows):
            if isfinite(low) and limit <= as_typed(low):
                signs[same] = 1.0
            elif isfinite(high) and limit >= as_typed(high):
                signs[same] = -1.0
    rows = rows[np.isnan(signs[rows])]

    # 3. Where every z of the layer is exact, only the activation is worked out again.
    z = trace.z[layer]
    has_exact_z = ~trace.z_error[layer][rows].any(axis=1)
    with_exact_z = rows[has_exact_z]
    for same in equal_rows(z[with_exact_z], with_exact_z):
        exact_z = [_exactly(number) for number in z[same[0]]]
        exact_a = trace.exact.activate(weights, exact_z)
        if exact_a:
            settle(same, exact_a[unit])

    # 4. The other rows go through the whole network again.
    for same, passed in trace.work_out(rows[~has_exact_z]):
        settle(same, passed[layer].a[unit])


def _exactly(number: float) -> Span:
    typed = as_typed(number)
    return typed, typed


def _sign(a: Span, limit: Fraction) -> float:
    low, high = a
    if low > limit:
        return 1.0
    if high < limit:
        return -1.0
    if low == high:
        return 0.0
    return nan


def _stays_inside(layer: Layer) -> bool:
    """Whether a never reaches the ends of its range."""
    g = layer.activation
    if g.reaches_ends:
        return False
    # The softmax of a single unit is the exception: it is always 1.
    at_zero = g.apply(np.zeros((layer.units, 1)))[0, 0]
    return bool(at_zero < g.high)


def lead(trace: Trace, listed: Mask) -> Array:
    """For each row, the sign of (the largest z of a listed class − the largest z of any other).

    Args:
        listed: A flag per class, or rows × classes.
    """
    listed = listed.T if listed.ndim == 2 else listed[:, None]
    top, is_sure = _top_classes(trace, listed)
    listed_on_top = (top & listed).any(axis=0)
    other_on_top = (top & ~listed).any(axis=0)
    signs = listed_on_top.astype(float) - other_on_top
    is_known = trace.finite & (is_sure | (signs != 0))
    return np.where(is_known, signs, nan)


def leaders(trace: Trace, row: int) -> Indices:
    """The class that wins, or all that tie or cannot be told apart."""
    top, _ = _top_classes(trace.only(np.array([row])))
    return np.flatnonzero(top)


def winners(trace: Trace) -> Indices:
    """Each row's winning class, or the number of classes if no single one is known to win."""
    top, _ = _top_classes(trace)
    has_winner = trace.finite & (top.sum(axis=0) == 1)
    return np.where(has_winner, top.argmax(axis=0), len(top))


def scores(z: Array) -> Array:
    """A score per class, along the last axis. A single unit has two classes, scored 0 and z."""
    if z.shape[-1] > 1:
        return z
    return np.concatenate([np.zeros_like(z), z], axis=-1)


@np.errstate(all="ignore")
def _top_classes(trace: Trace, listed: Mask | None = None) -> tuple[Mask, Mask]:
    """The classes that may have the largest z (classes × rows), and whether all of them surely do.

    With `listed`, no effort is spent on telling two listed classes apart, or two others.
    """
    last = trace.network.layers[-1] if trace.network else None
    is_single = trace.z[-1].shape[1] == 1
    if last and is_single and last.activation.jumps:
        # A step is on at z = 0, so its a chooses the class and there is no tie.
        signs = side(trace, -1, 0, 0.5)
        return np.array([signs != 1, signs != -1]), ~np.isnan(signs)

    z = scores(trace.z[-1]).T
    error = scores(trace.z_error[-1]).T
    is_beaten = z + error < (z - error).max(axis=0)
    top: Mask = ~is_beaten
    is_sure: Mask = (top.sum(axis=0) == 1) | ~trace.finite
    if last is None or is_sure.all():
        return top, np.ones_like(is_sure)

    # A tie is real if its sums are exact, or if its units have the same weights.
    has_rounded_sum = (top & (error != 0)).any(axis=0)
    is_sure |= ~has_rounded_sum
    if not is_single:
        twins = last.first_twins
        differs_from_first = twins[:, None] != twins[top.argmax(axis=0)]
        is_sure |= ~(top & differs_from_first).any(axis=0)

    needs_work = ~is_sure
    if listed is not None:
        needs_work &= (top & listed).any(axis=0) & (top & ~listed).any(axis=0)
    for rows, passed in trace.work_out(np.flatnonzero(needs_work)):
        best, surely_best = _top_classes_on_paper(passed[-1])
        top[:, rows] = np.isin(np.arange(len(top)), best)[:, None]
        is_sure[rows] = surely_best
    return top, is_sure


def _top_classes_on_paper(output: ExactValues) -> tuple[list[int], bool]:
    """The same as `_top_classes`, for one row that was worked out in Fractions."""
    is_single = len(output.z) == 1
    sums = [_exactly(0.0), *output.z] if is_single else output.z
    floor = max(low for low, _ in sums)
    best = [i for i, (_, high) in enumerate(sums) if high >= floor]
    are_twins = not is_single and len({output.twins[i] for i in best}) == 1
    tie_exactly = all(sums[i] == (floor, floor) for i in best)
    return best, len(best) == 1 or are_twins or tie_exactly
