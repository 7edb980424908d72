"""The search that cuts hidden units, for boxes with too many inputs to halve.

It goes in rounds of growing effort, so that easy boxes come first. A round narrows the range of each bent
unit, layer by layer, by a small search of its own. That tightens every later line, and gains far more than
spending the same effort on the claim alone. The next round starts from these ranges.
"""

from collections.abc import Iterator
from math import ceil

import numpy as np

from nnspec.engine.activations import Indices, Interval, Mask
from nnspec.proofs.prover.bounds import NO_UNIT, Bounds
from nnspec.proofs.prover.branch_tree import Tree
from nnspec.proofs.prover.goals import Goal
from nnspec.proofs.prover.probes import WALKERS, Probes, Suspects, scatter
from nnspec.proofs.prover.relaxation import is_bent, leak_of

_NOTHING = Suspects(np.empty(0, dtype=int), np.empty((0, 0)))
_GROWTH = 3  # of the work, from one round to the next
_LESS_EACH_LAYER = 0.7  # an early layer's ranges tighten more lines, so it gets more of the work
_DOUBLINGS = 6  # of the work on a goal in one round


class Branching:
    """Sets `proved` for each box whose goals are all proved."""

    def __init__(self, probes: Probes, proved: Mask) -> None:
        self.probes, self.chain, self.proved = probes, probes.chain, proved
        self._hopeful = probes.wanted.copy()  # where more effort could prove more

    def suspects(self) -> Iterator[Suspects]:
        sizes, work = self.chain.network.sizes, 0.0  # for each box and layer
        known = [
            Interval(*(np.full((len(self.proved), n), end) for end in (-np.inf, np.inf))) for n in sizes[1:]
        ]
        together = self.chain.rows / (2 + sum(sizes[2:-1]) + sizes[-1] // 16)  # boxes that fill a batch
        while len(owners := np.flatnonzero(self.probes.wanted & self._hopeful)):
            before = self.chain.work
            for owner in np.array_split(owners, ceil(len(owners) / max(together, 1))):
                yield from self._round(owner, known, work * len(owner))
            together /= 2
            # The first round makes no cuts. What it cost sets the scale for the others.
            work = _GROWTH * work or 2 * (self.chain.work - before) / len(owners) / len(known)

    def _round(self, owner: Indices, known: list[Interval], work: float) -> Iterator[Suspects]:
        bounds = Bounds(self.chain, self.probes.boxes.take(owner))
        self._hopeful[owner] = False
        for k, z in enumerate(known):
            bounds.add_layer(z.take(owner))
            if 0 < k < len(known) - 1:
                self._hopeful[owner] |= is_bent(self.chain.layers[k].activation, bounds.z[k]).any(axis=1)
                yield from _narrow(bounds, work * _LESS_EACH_LAYER ** (k - 1))
            z.low[owner], z.high[owner] = bounds.z[k]
        holds = bounds.finite.copy()
        for goal in self.probes.goals:
            yield from self._search(bounds, goal, owner, work / 8, holds)
        self._hopeful[owner] &= bounds.finite
        self.proved[owner[holds]], self.probes.wanted[owner[holds]] = True, False

    def _search(
        self, bounds: Bounds, goal: Goal, owner: Indices, work: float, holds: Mask
    ) -> Iterator[Suspects]:
        """Clears `holds` where the goal is not proved. The work doubles while its gains promise a proof."""
        probes, ours, start = self.probes, goal.take(owner), self.chain.work
        box, clause = np.nonzero(ours.room(least := ours.traced(bounds)) < 0)
        tree, promising = Tree(bounds, ours.take(box, clause), box), np.ones(len(owner), dtype=bool)
        yield from (probes.likeliest(owner[at], corner) for at, corner in tree.start(least[box, clause]))
        room = tree.room()
        for doubling in range(_DOUBLINGS + 1):
            while self.chain.work < start + work * 2**doubling:
                if not (wanted := tree.can_split() & (promising & probes.wanted[owner])[box]).any():
                    break
                batches = tree.split(wanted, max(self.chain.rows // 2 // wanted.sum(), 1))
                yield from (probes.likeliest(owner[at], corner) for at, corner in batches)
            room, before = tree.room(), room
            if doubling:
                promising[box[room + (room - before) * (_DOUBLINGS - doubling) < 0]] = False
        unproved = tree.unproved()
        holds[box[unproved]] = False
        self._hopeful[owner[box[tree.can_split()]]] = True
        yield from self._walk(goal, owner[box[unproved]], clause[unproved], work)

    def _walk(self, goal: Goal, owner: Indices, clause: Indices, work: float) -> Iterator[Suspects]:
        """Walks downhill on these clauses from random inputs, at least once."""
        probes, until = self.probes, self.chain.work + work
        while len(rows := probes.random.permutation(np.flatnonzero(probes.wanted[owner]))):
            rows = np.resize(rows, min(max(2 * len(rows), WALKERS), 4 * self.chain.rows))
            boxes = probes.boxes.take(owner[rows])
            starts = scatter(boxes, probes.random)
            yield probes.walk(goal, owner[rows], clause[rows], starts, boxes.radius / 2)
            if self.chain.work > until:
                return


def _narrow(bounds: Bounds, work: float) -> Iterator[Suspects]:
    """Narrows the bent units of the newest layer, with so much work on splits. A hinge stops at 0."""
    k, z = len(bounds.z) - 1, bounds.z[-1]
    g = bounds.chain.layers[k].activation
    boxes, units = np.nonzero(is_bent(g, z))
    for rows in bounds.chunks(len(boxes)):
        box, unit, none = boxes[rows], units[rows], np.full_like(units[rows], NO_UNIT)
        ends = np.full((2 * len(box), 1), np.inf if leak_of(g) is None else 0.0)
        goal = Goal.at_least(k, np.append(unit, none), np.append(none, unit), ends)
        tree, done = Tree(bounds, goal, np.tile(box, 2)), 0
        yield from (_NOTHING for _ in tree.start(np.append(z.low[box, unit], -z.high[box, unit])[:, None]))
        until = bounds.chain.work + work * len(box) / len(boxes)
        while bounds.chain.work < until:
            still_bent = tree.unproved().reshape(2, -1).all(axis=0)
            if not (wanted := np.tile(still_bent, 2) & tree.can_split()).any():
                break
            each = 1 + done // 4
            yield from (_NOTHING for _ in tree.split(wanted, each))
            done += each
        low, negated = tree.lowest().reshape(2, -1)
        z.low[box, unit], z.high[box, unit] = low, -negated
    yield _NOTHING
