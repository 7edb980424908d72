"""The quickest look at many boxes: one bound each, in floats with their margins for rounding.

It settles most boxes. A doubtful one stays open, for a search that has Fractions.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from nnspec.engine.activations import Array, Indices, Interval
from nnspec.proofs.prover.bounds import MAX_CAUSES, Bounds, Sums
from nnspec.proofs.prover.chain import Chain
from nnspec.proofs.prover.exact_sums import endless, whole_number_bounds
from nnspec.proofs.prover.goals import Goal
from nnspec.proofs.prover.probes import Suspects

_BATCH_NUMBERS = 1 << 20


class Seen(NamedTuple):
    """The boxes that are proved, and for each goal the worst corners of the others."""

    proved: Indices
    corners: list[Suspects]


def batch_size(chain: Chain, goals: Sequence[Goal]) -> int:
    """How many boxes can be bounded at once in a fixed amount of memory."""
    sizes = chain.network.sizes
    sums_in_a_clause = [goal.width for goal in goals]
    per_unit = max([min(sizes[0], MAX_CAUSES), *sums_in_a_clause])
    per_box = sum(sizes) * per_unit + sum(goal.plus[0].size for goal in goals)
    return int(max(_BATCH_NUMBERS // per_box, 1))


def glance(chain: Chain, goals: Sequence[Goal], boxes: Interval) -> Iterator[Seen]:
    """What one bound shows in each batch of boxes."""
    count = len(boxes.low)
    step = batch_size(chain, goals)
    for start in range(0, count, step):
        batch = np.arange(start, min(start + step, count))
        bounds = _bounds(chain, boxes.take(batch))
        is_proved = bounds.finite.copy()
        suspects = []
        for goal in goals:
            unproved, corners = _worst_corners(bounds, goal.take(batch))
            is_proved[unproved] = False
            suspects.append(Suspects(batch[unproved], corners))
        yield Seen(batch[is_proved], suspects)


def _bounds(chain: Chain, boxes: Interval) -> Bounds:
    bounds = Bounds(chain, boxes)
    first, *others = chain.layers
    bounds.add_layer(whole_number_bounds(first, boxes))
    for layer in others:
        bounds.add_layer(endless(len(boxes.low), layer.units))
    return bounds


def _worst_corners(bounds: Bounds, goal: Goal) -> tuple[Indices, Array]:
    """The boxes where the goal is not shown, each with its weakest clause's lowest corner."""
    least = goal.traced(bounds)
    box, clause = goal.weakest(least)
    deciding = goal.deciding(least[box, clause])
    plus = goal.plus[box, clause, deciding]
    minus = goal.minus[box, clause, deciding]
    sums = Sums(goal.layer, box, plus, minus)
    _, coefficients = bounds.least(sums, bounds.bands)
    return box, bounds.corner(box, coefficients[0])
