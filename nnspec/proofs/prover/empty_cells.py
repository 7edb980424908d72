"""Whether any input is left in a box once some units are held to one side of a cut.

Each end of a unit's range gives a linear condition on the inputs. Newton's method finds the input
that misses them by the least sum of squares (Han, 1980). If it misses at all, its misses are
weights under which the conditions add up to a contradiction (Farkas' lemma). Only that sum is
trusted, and it allows for rounding.

A condition says row · u + offset ≤ 0, where u is the input, scaled to run from −1 to 1 across the
box. `rows` is cells × conditions × inputs, and `offsets` is cells × conditions.
"""

import numpy as np

from nnspec.engine.activations import Array, Indices, Mask
from nnspec.engine.activations.intervals import EPS, TINY
from nnspec.engine.network import Network
from nnspec.proofs.prover.bounds import Bounds, Sums
from nnspec.proofs.prover.chain import CALL_COST, NO_UNIT

_BATCH_NUMBERS = 1 << 22
_MAX_INPUTS = 64  # with more, a step is slow and few cells are empty
_STEPS = 8
_INSIDE = 1e-6  # the search aims this far inside each condition, and not at its very edge
_DAMPING = 1e-6  # so that a step can be solved for, even when few conditions are missed


def cells_at_once(network: Network) -> int:
    """How many cells' conditions fit in a batch. A large network has room for none."""
    if network.sizes[0] > _MAX_INPUTS:
        return 0
    conditions = 2 * sum(network.sizes)
    return _BATCH_NUMBERS // (conditions * max(network.sizes))


def search_cells(bounds: Bounds, box: Indices, layers: int) -> tuple[Mask, Array]:
    """Which boxes the first layers' z surely leave empty, and an input that may be left in each."""
    rows, offsets = _conditions(bounds, box, layers)
    cells, conditions, inputs = rows.shape
    # Newton's method sees each condition at length 1, and the faces of the box as more conditions.
    lengths = np.linalg.norm(rows, axis=2) + 1e-100  # never 0
    faces = np.vstack([np.eye(inputs), -np.eye(inputs)])
    face_rows = np.broadcast_to(faces, (cells, 2 * inputs, inputs))
    face_offsets = -np.ones((cells, 2 * inputs))
    matrix = np.concatenate([rows / lengths[:, :, None], face_rows], axis=1)
    vector = np.concatenate([offsets / lengths + _INSIDE, face_offsets], axis=1)

    ends_cross = [(z.low[box] > z.high[box]).any(axis=1) for z in bounds.z]
    is_empty = np.any(ends_cross, axis=0)
    u = np.zeros((cells, inputs, 1))
    misses = vector
    for _ in range(_STEPS):
        bounds.chain.spend(10 * CALL_COST + matrix.size * (1 + inputs / 20))
        u -= _newton_step(matrix, misses)
        misses = (matrix @ u)[:, :, 0] + vector
        weights = np.maximum(misses[:, :conditions], 0) / lengths
        is_empty |= _contradict(rows, offsets, weights)
    x = bounds.x.take(box)
    point = x.middle + x.radius * np.nan_to_num(u[:, :, 0])
    return is_empty, np.clip(point, x.low, x.high)


def _newton_step(matrix: Array, misses: Array) -> Array:
    """The change in u that best explains the misses, by least squares."""
    is_missed = misses > -_INSIDE / 2
    missed = (matrix * is_missed[:, :, None]).mT
    curvature = missed @ matrix + _DAMPING * np.eye(matrix.shape[2])
    gradient = missed @ np.maximum(misses, 0)[:, :, None]
    return np.asarray(np.linalg.solve(curvature, gradient))


def _contradict(rows: Array, offsets: Array, weights: Array) -> Mask:
    """Whether the weighted sum of the conditions fails for every u in the box."""
    reach = abs(weights[:, None] @ rows).sum(axis=(1, 2))
    fails: Mask = np.vecdot(weights, offsets) > reach + TINY
    return fails


def _conditions(bounds: Bounds, box: Indices, layers: int) -> tuple[Array, Array]:
    """The rows and offsets of the first layers. Most hold throughout the box, and are left out."""
    by_layer = [_conditions_of_layer(bounds, box, k) for k in range(layers)]
    rows = np.concatenate([rows for rows, _ in by_layer], axis=1)
    offsets = np.hstack([offsets for _, offsets in by_layer])
    can_miss = (offsets + abs(rows).sum(axis=2) > 0) & np.isfinite(offsets)
    # Every cell keeps the same number. Its spare places get 0 · u − 1 ≤ 0, which always holds.
    most = can_miss.sum(axis=1).max()
    kept = np.argsort(~can_miss, axis=1)[:, :most]
    cell = np.arange(len(box))[:, None]
    is_used = can_miss[cell, kept]
    rows = np.where(is_used[:, :, None], rows[cell, kept], 0)
    offsets = np.where(is_used, offsets[cell, kept], -1)
    return rows, offsets


def _conditions_of_layer(bounds: Bounds, box: Indices, k: int) -> tuple[Array, Array]:
    """The line below each z cannot pass z.high, and the line below each −z cannot pass −z.low."""
    z = bounds.z[k]
    limits = np.hstack([z.high[box], -z.low[box]])
    unit = np.arange(z.low.shape[1])
    none = np.full_like(unit, NO_UNIT)
    plus = np.tile(np.append(unit, none), len(box))
    minus = np.tile(np.append(none, unit), len(box))
    sums = Sums(k, box.repeat(2 * len(unit)), plus, minus)
    least, coefficients = bounds.least(sums, bounds.bands)
    least = least.reshape(limits.shape)
    rows = coefficients[0].reshape(*limits.shape, -1) * bounds.radius[box, None]
    reach = abs(rows).sum(axis=2)  # so a line is least + reach in the middle of the box
    # This covers the rounding here and in `_contradict`, which adds two conditions for each unit.
    relative = 8 * EPS * sum(bounds.chain.network.sizes)
    margin = relative * (abs(least) + reach + abs(limits))
    return rows, least + reach - limits - margin - TINY
