"""Whether any input is left in a box once some units are held to one side of a cut.

Each end of a unit's range gives a linear condition on the inputs. Newton's method finds the input that misses
them by the least sum of squares (Han, 1980). If it misses at all, its misses are weights under which the
conditions add up to a contradiction (Farkas' lemma). Only that sum is trusted, and it allows for rounding.
"""

import numpy as np

from nnspec.engine.activations import Array, Indices, Mask
from nnspec.engine.activations.intervals import EPS, TINY
from nnspec.engine.network import Network
from nnspec.proofs.prover.bounds import NO_UNIT, Bounds, Sums

_BATCH_NUMBERS = 1 << 22
_MAX_INPUTS = 64  # with more, a step is slow and few cells are empty
_STEPS = 8
_INSIDE = 1e-6


def cells_at_once(network: Network) -> int:
    """How many cells' conditions fit in a batch. A large network has room for none."""
    if network.sizes[0] > _MAX_INPUTS:
        return 0
    return _BATCH_NUMBERS // (2 * sum(network.sizes) * max(network.sizes))


def search_cells(bounds: Bounds, box: Indices, layers: int) -> tuple[Mask, Array]:
    """Which boxes the z of the first layers surely leave empty, and an input that may be left in each."""
    rows, offsets = _conditions(bounds, box, layers)
    count, _, inputs = rows.shape
    faces = np.broadcast_to(np.vstack([np.eye(inputs), -np.eye(inputs)]), (count, 2 * inputs, inputs))
    lengths = np.linalg.norm(rows, axis=2) + 1e-100
    matrix = np.concatenate([rows / lengths[:, :, None], faces], axis=1)
    vector = np.concatenate([offsets / lengths + _INSIDE, -np.ones((count, 2 * inputs))], axis=1)
    u, misses = np.zeros((count, inputs, 1)), vector
    is_empty = np.any([(z.low[box] > z.high[box]).any(axis=1) for z in bounds.z], axis=0)
    for _ in range(_STEPS):
        bounds.chain.spend(2e4 + matrix.size * (1 + inputs / 20))
        missed = (matrix * (misses > -_INSIDE / 2)[:, :, None]).mT
        u -= np.linalg.solve(
            missed @ matrix + 1e-6 * np.eye(inputs), missed @ np.maximum(misses, 0)[:, :, None]
        )
        misses = (matrix @ u)[:, :, 0] + vector
        weights = np.maximum(misses[:, : rows.shape[1]], 0) / lengths
        is_empty |= np.vecdot(weights, offsets) > abs(weights[:, None] @ rows).sum(axis=(1, 2)) + TINY
    x = bounds.x.take(box)
    return is_empty, np.clip(x.middle + x.radius * np.nan_to_num(u[:, :, 0]), *x)


def _conditions(bounds: Bounds, box: Indices, layers: int) -> tuple[Array, Array]:
    """rows · u + offsets ≤ 0 for every input left, where u runs from −1 to 1 across the box."""
    rows, offsets = [], []
    for k, z in enumerate(bounds.z[:layers]):
        unit = np.arange(z.low.shape[1])
        none, limits = np.full_like(unit, NO_UNIT), np.hstack([z.high[box], -z.low[box]])
        plus, minus = (np.tile(np.append(*pair), len(box)) for pair in ((unit, none), (none, unit)))
        sums = Sums(k, box.repeat(2 * len(unit)), plus, minus)
        least, (on_x, *_) = bounds.least(sums, bounds.bands)
        rows.append(on_x.reshape(*limits.shape, -1) * bounds.radius[box, None])
        least, reach = least.reshape(limits.shape), abs(rows[-1]).sum(axis=2)
        relative = 8 * EPS * sum(bounds.chain.network.sizes)
        offsets.append(least + reach - limits - relative * (abs(least) + reach + abs(limits)) - TINY)
    all_rows, all_offsets = np.concatenate(rows, axis=1), np.hstack(offsets)
    # Most conditions hold throughout the box.
    can_miss = (all_offsets + abs(all_rows).sum(axis=2) > 0) & np.isfinite(all_offsets)
    kept = np.argsort(~can_miss, axis=1)[:, : can_miss.sum(axis=1).max()]
    at = np.arange(len(box))[:, None], kept
    return np.where(can_miss[at][:, :, None], all_rows[at], 0), np.where(can_miss[at], all_offsets[at], -1)
