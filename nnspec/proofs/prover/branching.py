"""The search that cuts hidden units, for boxes with too many inputs to halve.

It goes in rounds of growing effort, so that easy boxes come first. A round narrows the range of
each bent unit, layer by layer, by a small search of its own. That tightens every later line, and
gains far more than spending the same effort on the claim alone. The next round starts from these
ranges.
"""

from collections.abc import Iterator
from math import ceil

import numpy as np

from nnspec.engine.activations import Indices, Interval, Mask
from nnspec.proofs.prover.bounds import Bounds
from nnspec.proofs.prover.branch_tree import Corners, Tree
from nnspec.proofs.prover.chain import NO_UNIT
from nnspec.proofs.prover.exact_sums import endless
from nnspec.proofs.prover.goals import Goal
from nnspec.proofs.prover.probes import WALKERS, Probes, Suspects, scatter
from nnspec.proofs.prover.relaxation import is_bent, leak_of

# Yielding this gives the other search its turn.
_NO_SUSPECTS = Suspects(np.empty(0, dtype=int), np.empty((0, 0)))
_GROWTH = 3  # of the work, from one round to the next
_LESS_EACH_LAYER = 0.7  # an early layer's ranges tighten more lines, so it gets more of the work
_FIRST_SHARE = 1 / 8  # of a layer's work, which a goal gets at first
_DOUBLINGS = 6  # of the work on a goal in one round


class Branching:
    """Sets `proved` for each box whose goals are all proved."""

    def __init__(self, probes: Probes, proved: Mask) -> None:
        self.probes = probes
        self.chain = probes.chain
        self.proved = proved
        self._hopeful = probes.wanted.copy()  # where more effort could prove more

    def suspects(self) -> Iterator[Suspects]:
        """Runs rounds, until no box is both wanted and hopeful."""
        sizes = self.chain.network.sizes
        known = [endless(len(self.proved), units) for units in sizes[1:]]
        # A rough count: the hidden units that are narrowed, and a few open clauses.
        sums_per_box = 2 + sum(sizes[2:-1]) + sizes[-1] // 16
        boxes_at_once = self.chain.rows / sums_per_box
        work = 0.0  # for each box and layer
        while len(owners := np.flatnonzero(self.probes.wanted & self._hopeful)):
            work_before = self.chain.work
            batches = ceil(len(owners) / max(boxes_at_once, 1))
            for owner in np.array_split(owners, batches):
                yield from self._round(owner, known, work * len(owner))
            boxes_at_once /= 2  # as the trees grow, fewer boxes fill a batch
            if work:
                work *= _GROWTH
            else:  # the first round makes no cuts; what it cost sets the scale for the others
                work = 2 * (self.chain.work - work_before) / len(owners) / len(known)

    def _round(self, owner: Indices, known: list[Interval], work: float) -> Iterator[Suspects]:
        """Narrows what is `known` of each layer in these boxes, and then tries the goals."""
        bounds = Bounds(self.chain, self.probes.boxes.take(owner))
        self._hopeful[owner] = False
        for k, z in enumerate(known):
            bounds.add_layer(z.take(owner))
            if 0 < k < len(known) - 1:
                bent = is_bent(self.chain.layers[k].activation, bounds.z[k])
                self._hopeful[owner] |= bent.any(axis=1)
                yield from _narrow(bounds, bent, work * _LESS_EACH_LAYER ** (k - 1))
            z.low[owner] = bounds.z[k].low
            z.high[owner] = bounds.z[k].high
        holds = bounds.finite.copy()
        for goal in self.probes.goals:
            yield from self._search(bounds, goal, owner, work * _FIRST_SHARE, holds)
        self._hopeful[owner] &= bounds.finite
        self.proved[owner[holds]] = True
        self.probes.wanted[owner[holds]] = False

    def _search(
        self, bounds: Bounds, goal: Goal, owner: Indices, work: float, holds: Mask
    ) -> Iterator[Suspects]:
        """Clears `holds` where the goal is not proved. The work doubles while it gains enough."""
        start = self.chain.work
        in_boxes = goal.take(owner)
        least = in_boxes.traced(bounds)
        box, clause = np.nonzero(in_boxes.room(least) < 0)
        tree = Tree(bounds, in_boxes.take(box, clause), box)
        yield from self._try(owner, tree.start(least[box, clause]))

        promising = np.ones(len(owner), dtype=bool)
        room = tree.room()
        for doubling in range(_DOUBLINGS + 1):
            yield from self._grow(tree, owner, promising, until=start + work * 2**doubling)
            room_before = room
            room = tree.room()
            if doubling > 0:  # suppose that each doubling to come gains as much as this one
                room_at_end = room + (room - room_before) * (_DOUBLINGS - doubling)
                promising[box[room_at_end < 0]] = False

        unproved = tree.unproved()
        holds[box[unproved]] = False
        self._hopeful[owner[box[tree.can_split()]]] = True
        yield from self._walk(goal, owner[box[unproved]], clause[unproved], work)

    def _grow(
        self, tree: Tree, owner: Indices, promising: Mask, until: float
    ) -> Iterator[Suspects]:
        """Splits nodes in the promising boxes, until the count of work reaches `until`."""
        while self.chain.work < until:
            is_worth_it = promising & self.probes.wanted[owner]
            wanted = tree.can_split() & is_worth_it[tree.box]
            if not wanted.any():
                return
            each = max(self.chain.rows // 2 // wanted.sum(), 1)  # their halves fill a batch
            yield from self._try(owner, tree.split(wanted, each))

    def _try(self, owner: Indices, batches: Iterator[Corners]) -> Iterator[Suspects]:
        for box, corner in batches:
            yield self.probes.likeliest(owner[box], corner)

    def _walk(self, goal: Goal, owner: Indices, clause: Indices, work: float) -> Iterator[Suspects]:
        """Walks downhill on these clauses from random inputs, at least once."""
        probes = self.probes
        until = self.chain.work + work
        while len(rows := probes.shuffled_wanted(owner)):
            walkers = max(2 * len(rows), WALKERS)
            rows = np.resize(rows, min(walkers, 4 * self.chain.rows))
            boxes = probes.boxes.take(owner[rows])
            starts = scatter(boxes, probes.random)
            yield probes.walk(goal, owner[rows], clause[rows], starts, boxes.radius / 2)
            if self.chain.work > until:
                return


def _narrow(bounds: Bounds, bent: Mask, work: float) -> Iterator[Suspects]:
    """Narrows the bent units of the newest layer, with so much work on splits."""
    boxes, units = np.nonzero(bent)
    for rows in bounds.chunks(len(boxes)):
        box, unit = boxes[rows], units[rows]
        yield from _narrow_some(bounds, box, unit, work * len(box) / len(boxes))
    yield _NO_SUSPECTS


def _narrow_some(bounds: Bounds, box: Indices, unit: Indices, work: float) -> Iterator[Suspects]:
    """The first half of the tree's clauses bound each z from below, and the second half each −z."""
    k = len(bounds.z) - 1
    z = bounds.z[k]
    # A hinge is straight once an end reaches 0. For other units, narrower is always better.
    is_hinge = leak_of(bounds.chain.layers[k].activation) is not None
    ends = np.full((2 * len(box), 1), 0.0 if is_hinge else np.inf)
    none = np.full_like(unit, NO_UNIT)
    goal = Goal.at_least(k, np.append(unit, none), np.append(none, unit), ends)
    tree = Tree(bounds, goal, np.tile(box, 2))
    least = np.append(z.low[box, unit], -z.high[box, unit])
    for _ in tree.start(least[:, None]):
        yield _NO_SUSPECTS

    until = bounds.chain.work + work
    splits = 0
    while bounds.chain.work < until:
        still_bent = tree.unproved().reshape(2, -1).all(axis=0)
        wanted = np.tile(still_bent, 2) & tree.can_split()
        if not wanted.any():
            break
        each = 1 + splits // 4  # each tree grows by about a quarter
        for _ in tree.split(wanted, each):
            yield _NO_SUSPECTS
        splits += each

    of_z, of_negated = tree.lowest().reshape(2, -1)
    z.low[box, unit] = of_z
    z.high[box, unit] = -of_negated
