"""The search that halves boxes, across the input that loosens their bounds most."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from nnspec.engine.activations import Array, Indices, Mask
from nnspec.proofs.prover.bounds import Bounds
from nnspec.proofs.prover.glance import batch_size
from nnspec.proofs.prover.goals import Goal
from nnspec.proofs.prover.parts import Batch, Queue
from nnspec.proofs.prover.probes import WALKERS, Probes, Suspects, scatter

_MAX_PARTS = 128  # in a batch
_EXACT_TURNS = 6


class Unproved(NamedTuple):
    """The boxes in which a goal is not shown, the weakest clause in each, and its lowest corner."""

    goal: Goal
    box: Indices
    clause: Indices
    corner: Array


class Halving:
    """Sets `proved` for each box whose parts are all proved."""

    def __init__(self, probes: Probes, proved: Mask) -> None:
        self.probes, self.proved = probes, proved
        batch = min(batch_size(probes.chain, probes.goals), _MAX_PARTS)
        self.queue = Queue(probes.chain, probes.boxes, batch)

    def first_look(self) -> Iterator[Suspects]:
        """Bounds each whole box once, and looks for a counterexample where that is not enough."""
        while (whole := self.queue.take_whole()) is not None:
            yield from self._halve(whole, exact=True, walkers=max(len(whole.owner), WALKERS))

    def suspects(self) -> Iterator[Suspects]:
        for turn in count(1):
            if (parts := self.queue.take(self.probes.wanted)) is None:
                return
            walks = turn.bit_count() == 1 and turn not in (2, 4, 8)  # ever more rarely
            yield from self._halve(parts, exact=turn < _EXACT_TURNS, walkers=WALKERS * walks)

    def _halve(self, parts: Batch, exact: bool, walkers: int) -> Iterator[Suspects]:
        probes, bounds = self.probes, self.queue.bound(parts, exact)
        is_open, loss, found = ~bounds.finite, np.zeros_like(bounds.radius), []
        for goal in probes.goals:
            least = (ours := goal.take(parts.owner)).traced(bounds)
            room = ours.room(least)
            box: Indices = np.flatnonzero((room < 0).any(axis=1))
            if len(box):
                clause = room[box].argmin(axis=1)
                corner, own_loss = _weak_spots(bounds, ours, box, clause, least)
                found.append(Unproved(goal, box, clause, corner))
                is_open[box], loss = True, loss + own_loss
        self.queue.close(parts.take(~is_open))
        self.queue.halve(parts.take(is_open), loss[is_open], probes.boxes)
        self.proved |= self.queue.open == 0
        probes.wanted &= ~self.proved
        owner = parts.owner[is_open]
        anywhere = np.resize(owner, max(len(owner), probes.chain.rows)) if walkers and len(owner) else owner
        middles = np.clip(bounds.middle, *bounds.x)[is_open]
        points = [middles, scatter(probes.boxes.take(anywhere), probes.random)]
        owners = np.concatenate([owner, anywhere, *(parts.owner[unproved.box] for unproved in found)])
        yield probes.likeliest(owners, np.vstack([*points, *(unproved.corner for unproved in found)]))
        for goal, box, clause, corner in found if walkers else ():
            if len(rows := probes.random.permutation(np.flatnonzero(probes.wanted[parts.owner[box]]))):
                # One walker starts at each corner, and any others at random.
                some = np.resize(rows, min(walkers, max(len(rows), WALKERS)))
                starts = scatter(bounds.x.take(box[some]), probes.random)
                starts[: len(rows)] = corner[rows[:walkers]]
                yield probes.walk(
                    goal, parts.owner[box[some]], clause[some], starts, bounds.radius[box[some]] / 2
                )


def _weak_spots(
    bounds: Bounds, goal: Goal, box: Indices, clause: Indices, least: Array
) -> tuple[Array, Array]:
    """The corner at which each clause's bound is lowest, and how much each input loosens that bound."""
    _, coefficients = bounds.least(goal.sums(box, clause), bounds.bands)
    by_box = [c.reshape(len(box), goal.plus.shape[2], c.shape[1]) for c in coefficients]
    corner = bounds.corner(box, by_box[0][np.arange(len(box)), goal.deciding(least[box, clause])])
    on_x, *on_a = (abs(c).sum(axis=1) for c in by_box)
    gaps = (band.gap(bounds.live_z(k).middle)[box] for k, band in enumerate(bounds.bands))
    loss = bounds.loss_by_input(box, [c * gap for c, gap in zip(on_a, gaps, strict=False)])
    loss[box] += 0.1 * on_x * bounds.radius[box]
    return corner, loss
