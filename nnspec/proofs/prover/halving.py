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
_EXACT_TURNS = 5  # fractions are slow, and a limit that is met exactly shows early
_FIRST_TURN_TO_WALK_AGAIN = 16
_OWN_SHARE = 0.1  # of an input's direct effect on a bound, counted as its loss


class Unproved(NamedTuple):
    """The boxes in which a goal is not shown, the weakest clause in each, and its lowest corner."""

    goal: Goal
    box: Indices
    clause: Indices
    corner: Array


class Halving:
    """Sets `proved` for each box whose parts are all proved."""

    def __init__(self, probes: Probes, proved: Mask) -> None:
        self.probes = probes
        self.proved = proved
        size = min(batch_size(probes.chain, probes.goals), _MAX_PARTS)
        self.queue = Queue(probes.chain, probes.boxes, size)

    def first_look(self) -> Iterator[Suspects]:
        """Bounds each whole box once, and looks for a counterexample where that is not enough."""
        while (whole := self.queue.take_whole()) is not None:
            yield from self._halve(whole, exact=True, walkers=max(len(whole.owner), WALKERS))

    def suspects(self) -> Iterator[Suspects]:
        """Halves a batch in each turn, until no part is left."""
        for turn in count(1):
            parts = self.queue.take(self.probes.wanted)
            if parts is None:
                return
            walkers = WALKERS if _is_turn_to_walk(turn) else 0
            yield from self._halve(parts, exact=turn <= _EXACT_TURNS, walkers=walkers)

    def _halve(self, parts: Batch, exact: bool, walkers: int) -> Iterator[Suspects]:
        """Closes the parts that their bounds prove. It halves the others, and tries inputs."""
        bounds = self.queue.bound(parts, exact)
        is_open = ~bounds.finite
        loss = np.zeros_like(bounds.radius)
        found = []
        for goal in self.probes.goals:
            in_parts = goal.take(parts.owner)
            least = in_parts.traced(bounds)
            box, clause = in_parts.weakest(least)
            if len(box):
                corner, own_loss = _weak_spots(bounds, in_parts, box, clause, least)
                found.append(Unproved(goal, box, clause, corner))
                is_open[box] = True
                loss += own_loss

        self.queue.close(parts.take(~is_open))
        if is_open.any():
            self.queue.halve(parts.take(is_open), loss[is_open], self.probes.boxes)
        self.proved |= self.queue.open == 0
        self.probes.wanted &= ~self.proved

        yield self._try_points(parts, bounds, is_open, found, thorough=walkers > 0)
        if walkers:
            for unproved in found:
                yield from self._walk(parts, bounds, unproved, walkers)

    def _try_points(
        self, parts: Batch, bounds: Bounds, is_open: Mask, found: list[Unproved], thorough: bool
    ) -> Suspects:
        """Tries the middle of each open part, random points of its box, and the lowest corners."""
        probes = self.probes
        of_middles = parts.owner[is_open]
        middles = np.clip(bounds.middle, bounds.x.low, bounds.x.high)[is_open]
        of_random = of_middles
        if thorough and 0 < len(of_middles) < probes.chain.rows:
            of_random = np.resize(of_middles, probes.chain.rows)
        owners = [of_middles, of_random]
        points = [middles, scatter(probes.boxes.take(of_random), probes.random)]
        for unproved in found:
            owners.append(parts.owner[unproved.box])
            points.append(unproved.corner)
        return probes.likeliest(np.concatenate(owners), np.vstack(points))

    def _walk(
        self, parts: Batch, bounds: Bounds, unproved: Unproved, walkers: int
    ) -> Iterator[Suspects]:
        """Walks downhill. One walker starts at each corner, and any others at random."""
        probes = self.probes
        rows = probes.shuffled_wanted(parts.owner[unproved.box])
        if not len(rows):
            return
        walking = np.resize(rows, min(walkers, max(len(rows), WALKERS)))
        box = unproved.box[walking]
        clause = unproved.clause[walking]
        starts = scatter(bounds.x.take(box), probes.random)
        starts[: len(rows)] = unproved.corner[rows[:walkers]]
        yield probes.walk(unproved.goal, parts.owner[box], clause, starts, bounds.radius[box] / 2)


def _is_turn_to_walk(turn: int) -> bool:
    """Walks are costly, so they come ever more rarely: in turns 1, 16, 32, 64 and so on."""
    is_power_of_two = turn.bit_count() == 1
    return turn == 1 or (is_power_of_two and turn >= _FIRST_TURN_TO_WALK_AGAIN)


def _weak_spots(
    bounds: Bounds, goal: Goal, box: Indices, clause: Indices, least: Array
) -> tuple[Array, Array]:
    """The corner at which each clause's bound is lowest, and how much each input loosens it."""
    _, coefficients = bounds.least(goal.sums(box, clause), bounds.bands)
    # Each of these is boxes × sums × units.
    on_x, *on_layers = (c.reshape(len(box), goal.width, c.shape[1]) for c in coefficients)
    deciding = goal.deciding(least[box, clause])
    corner = bounds.corner(box, on_x[np.arange(len(box)), deciding])
    losses = [abs(on_a).sum(axis=1) * bounds.gap(k)[box] for k, on_a in enumerate(on_layers)]
    loss = bounds.loss_by_input(box, losses)
    loss[box] += _OWN_SHARE * abs(on_x).sum(axis=1) * bounds.radius[box]
    return corner, loss
