"""Comparisons of the values on paper. Floats decide where they can, and exact arithmetic where they cannot.

A sign is −1, 0 or 1. It is NaN where neither can tell, and for a row that overflowed.
"""

from fractions import Fraction
from math import isfinite, nan

import numpy as np

from nnspec.engine.activations import Array, Indices, Mask
from nnspec.engine.activations.intervals import EPS
from nnspec.engine.activations.precise import Span, as_typed
from nnspec.engine.layer import Layer
from nnspec.engine.network import Trace, equal_rows
from nnspec.engine.rounding import UNDERFLOW


@np.errstate(all="ignore")
def side(
    trace: Trace, layer: int, unit: int | slice, value: Array | float, offset: Array | float = 0.0
) -> Array:
    """For each row, the sign of a − (value + offset). A slice of units gives units × rows."""
    a, error = trace.a[layer].T[unit], trace.a_error[layer].T[unit]
    gap = a - (value + offset)
    signs: Array = np.sign(gap)
    unsure = ~(np.abs(gap) > error + (2 * EPS * (np.abs(value) + np.abs(offset)) + UNDERFLOW))
    if unsure.any():
        # Floats are in the same order as their typed forms.
        unsure &= trace.finite & np.isfinite(value) & np.isfinite(offset) & ((error != 0) | (offset != 0))
        limits = np.column_stack(np.broadcast_arrays(value, offset, trace.finite)[:2])
        units = np.atleast_1d(np.arange(trace.a[layer].shape[1])[unit])
        for i in np.flatnonzero(np.atleast_2d(unsure).any(axis=1)):
            rows = np.flatnonzero(np.atleast_2d(unsure)[i])
            _exact_sides(trace, layer, units[i], rows, limits, np.atleast_2d(signs)[i])
    return np.where(trace.finite, signs, nan)


def _exact_sides(trace: Trace, layer: int, unit: int, rows: Indices, limits: Array, signs: Array) -> None:
    """Puts right the `signs` of these rows. Each step leaves as few rows as it can to the slower next."""

    def limit(row: int) -> Fraction:
        return as_typed(limits[row, 0]) + as_typed(limits[row, 1])

    def settle(rows: Indices, a: Span) -> None:
        for same in equal_rows(limits[rows], rows):
            signs[same] = _sign(a, limit(same[0]))

    signs[rows] = nan
    a, z = trace.a[layer][:, unit], trace.z[layer]
    exact = rows[trace.a_error[layer][rows, unit] == 0]
    for same in equal_rows(a[exact, None], exact):
        settle(same, (as_typed(a[same[0]]),) * 2)
    if trace.exact is None:
        return
    weights = trace.exact.layers[layer]
    if _stays_inside(weights):
        low, high = (as_typed(end) if isfinite(end) else end for end in weights.activation.limits)
        for same in equal_rows(limits[rows], rows):
            if not low < limit(same[0]) < high:
                signs[same] = 1.0 if limit(same[0]) <= low else -1.0
    rows = rows[np.isnan(signs[rows])]
    has_exact_z = ~trace.z_error[layer][rows].any(axis=1)
    for same in equal_rows(z[rows[has_exact_z]], rows[has_exact_z]):
        if spans := trace.exact.activate(weights, [(value, value) for value in map(as_typed, z[same[0]])]):
            settle(same, spans[unit])
    for same, passed in trace.work_out(rows[~has_exact_z]):
        settle(same, passed[layer].a[unit])


def _sign(a: Span, limit: Fraction) -> float:
    low, high = a
    return 1.0 if low > limit else -1.0 if high < limit else 0.0 if low == high else nan


def _stays_inside(layer: Layer) -> bool:
    """Whether a never reaches the ends of its range. The softmax of a single unit is always at an end."""
    g = layer.activation
    return not g.reaches_ends and bool(g.apply(np.zeros((layer.units, 1)))[0, 0] < g.high)


def lead(trace: Trace, listed: Mask) -> Array:
    """For each row, the sign of the largest z among the listed classes, less the largest among the others.

    Args:
        listed: A flag per class, or rows × classes.
    """
    listed = listed.T if listed.ndim == 2 else listed[:, None]
    top, is_sure = _top_classes(trace, listed)
    signs = (top & listed).any(axis=0).astype(float) - (top & ~listed).any(axis=0)
    return np.where(trace.finite & (is_sure | (signs != 0)), signs, nan)


def leaders(trace: Trace, row: int) -> Indices:
    """The class that wins, or all that tie or cannot be told apart."""
    return np.flatnonzero(_top_classes(trace.only(np.array([row])))[0])


def winners(trace: Trace) -> Indices:
    """Each row's winning class, or the number of classes if no single one is known to win."""
    top, _ = _top_classes(trace)
    return np.where(trace.finite & (top.sum(axis=0) == 1), top.argmax(axis=0), len(top))


def scores(z: Array) -> Array:
    """A score per class, along the last axis. A single unit has two classes, and compares z with 0."""
    return z if z.shape[-1] > 1 else np.concatenate([np.zeros_like(z), z], axis=-1)


@np.errstate(all="ignore")
def _top_classes(trace: Trace, listed: Mask | None = None) -> tuple[Mask, Mask]:
    """The classes that may have the largest z (classes × rows), and for each row whether they all do.

    With `listed`, no effort is spent on telling two listed classes apart, or two others.
    """
    last = trace.network.layers[-1] if trace.network else None
    is_single = trace.z[-1].shape[1] == 1
    if last and is_single and last.activation.jumps:
        on = side(trace, -1, 0, 0.5)
        return np.array([on != 1, on != -1]), ~np.isnan(on)
    z, error = scores(trace.z[-1]).T, scores(trace.z_error[-1]).T
    top: Mask = ~(z + error < (z - error).max(axis=0))
    is_sure: Mask = (top.sum(axis=0) == 1) | ~trace.finite
    if last is None or is_sure.all():
        return top, np.ones_like(is_sure)
    is_sure |= ~(top & (error != 0)).any(axis=0)
    if not is_single:
        twins = last.first_twins
        is_sure |= ~(top & (twins[:, None] != twins[top.argmax(axis=0)])).any(axis=0)
    matters = True if listed is None else (top & listed).any(axis=0) & (top & ~listed).any(axis=0)
    for rows, passed in trace.work_out(np.flatnonzero(matters & ~is_sure)):
        sums = [(Fraction(), Fraction())] * is_single + passed[-1].z
        floor = max(low for low, _ in sums)
        best = [i for i, (_, high) in enumerate(sums) if high >= floor]
        top[:, rows] = np.isin(np.arange(len(top)), best)[:, None]
        are_twins = not is_single and len({passed[-1].twins[i] for i in best}) == 1
        is_sure[rows] = len(best) == 1 or are_twins or all(sums[i] == (floor, floor) for i in best)
    return top, is_sure
