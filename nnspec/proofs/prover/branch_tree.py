"""Branch and bound on hidden units (Bunel and others, 2020).

A node of the search is a box, with some units held to one side of a cut. Nodes are bounded in
batches.
"""

from collections.abc import Iterator

import numpy as np

from nnspec.engine.activations import Activation, Array, Indices, Interval, Mask
from nnspec.engine.activations.intervals import TINY
from nnspec.proofs.prover.bounds import Bounds, Sums
from nnspec.proofs.prover.chain import NO_UNIT
from nnspec.proofs.prover.goals import Goal
from nnspec.proofs.prover.probes import first_few
from nnspec.proofs.prover.relaxation import for_rows
from nnspec.proofs.prover.tuning import Curves, Hinges, by_layer, tunable, tune

MAX_NODES = 1 << 16
_TREE_BYTES = 256 << 20
_FLOAT32_BYTES = 4
# A node with no unit left to cut is tuned again at a slower pace, until that is too slow to help.
_SLOWING = 0.7
_SLOWEST = 0.01

Corners = tuple[Indices, Array]  # boxes, and an input in each


class Tree:
    """A search for each clause of a goal that has one clause per row.

    Nodes live in a fixed number of slots, and a closed node's slot is used again.

    Attributes:
        box: For each clause, the box of `bounds` in which it must hold.
        least: For each clause, the lowest value among the nodes that have been closed.
        is_open: Which slots hold a node that is not proved.
    """

    def __init__(self, bounds: Bounds, goal: Goal, box: Indices) -> None:
        self.bounds = bounds
        self.goal = goal
        self.box = box
        self._uncut_z = [bounds.live_z(k) for k in range(goal.layer)]
        units = sum(len(live) for live in bounds.live[: goal.layer])
        node_bytes = _FLOAT32_BYTES * (2 + goal.width) * (units + 2)  # mostly cuts and turns
        slots = min(_TREE_BYTES // node_bytes, MAX_NODES)
        slots = max(slots, len(box))
        self.least = np.full(len(box), np.inf)
        self.is_open = np.zeros(slots, dtype=bool)
        self._clause = np.zeros(slots, dtype=int)
        self._sums = np.empty((slots, goal.width))  # lower bounds on the clause's sums
        self._value = np.zeros(slots)  # the lower bound on the clause that they give
        self._cuts = np.empty((slots, 2, units), dtype=np.float32)  # a floor and a ceiling on z
        self._turns = np.empty((slots, goal.width, units), dtype=np.float32)  # of the tuned lines
        self._pace = np.ones(slots)  # of tuning
        self._next_unit = np.zeros(slots, dtype=int)
        self._next_cut = np.zeros(slots, dtype=np.float32)

    def start(self, least: Array) -> Iterator[Corners]:
        """Bounds each clause in its whole box, where its sums are known to be at least these."""
        nodes = np.arange(len(self.box))
        self._clause[nodes] = nodes
        self._cuts[nodes] = [[-np.inf], [np.inf]]
        self._sums[nodes] = least
        return self._bound(nodes, are_roots=True)

    def lowest(self) -> Array:
        """A lower bound on each clause's value."""
        least = self.least.copy()
        np.minimum.at(least, self._clause[self.is_open], self._value[self.is_open])
        return least

    def unproved(self) -> Mask:
        """The clauses that have an open node."""
        return self._clauses_of(self.is_open)

    def can_split(self) -> Mask:
        """The clauses that have a node left to work on."""
        return self._clauses_of(self._workable())

    def _clauses_of(self, nodes: Mask) -> Mask:
        return np.bincount(self._clause[nodes], minlength=len(self.box)) > 0

    def _workable(self) -> Mask:
        """A cut needs a free slot. A node with nothing left to cut can still be tuned finer."""
        is_uncuttable = self._next_unit == NO_UNIT
        has_free_slot = not self.is_open.all()
        return self.is_open & np.where(is_uncuttable, self._pace > _SLOWEST, has_free_slot)

    def room(self) -> Array:
        """For each clause, the least room in any open node."""
        nodes = np.flatnonzero(self.is_open)
        clause = self._clause[nodes]
        in_nodes = self.goal.take(clause).room(self._sums[nodes, None])[:, 0]
        room = np.zeros(len(self.box))
        np.minimum.at(room, clause, in_nodes)
        return room

    def split(self, wanted: Mask, each: int) -> Iterator[Corners]:
        """Splits up to `each` nodes of each wanted clause."""
        free = np.flatnonzero(~self.is_open)
        # The lowest nodes go first. Once slots are short, those that will close soonest do.
        has_slots = 4 * len(free) > len(self.is_open)
        nodes = np.flatnonzero(self._workable())
        nodes = nodes[wanted[self._clause[nodes]]]
        key = self._value[nodes] if has_slots else -self._value[nodes]
        nodes = nodes[first_few(self._clause[nodes], key, each)]

        is_uncuttable = self._next_unit[nodes] == NO_UNIT
        retuned = nodes[is_uncuttable]
        self._pace[retuned] *= _SLOWING

        # The half above the cut keeps the node's slot, and the half below takes a free one.
        above = nodes[~is_uncuttable][: len(free)]
        below = free[: len(above)]
        for array in (self._clause, self._sums, self._cuts, self._turns, self._pace):
            array[below] = array[above]
        unit = self._next_unit[above]
        cut = self._next_cut[above]
        self._cuts[above, 0, unit] = cut
        self._cuts[below, 1, unit] = cut
        return self._bound(np.concatenate([above, below, retuned]), are_roots=False)

    def _bound(self, nodes: Indices, are_roots: bool) -> Iterator[Corners]:
        self.is_open[nodes] = True
        step = max(self.bounds.chain.rows // 2 // self.goal.width, 1)
        for start in range(0, len(nodes), step):
            yield self._bound_batch(nodes[start : start + step], are_roots)

    def _bound_batch(self, nodes: Indices, are_roots: bool) -> Corners:
        """Closes the nodes that are proved, and gives the lowest corner of each of the others."""
        width = self.goal.width
        clause = self._clause[nodes]
        goal = self.goal.take(clause)
        box = self.box[clause]

        # Tuning has a row for each sum of each node.
        sums = Sums(goal.layer, box.repeat(width), goal.plus.ravel(), goal.minus.ravel())
        z, lines = self._lines(nodes.repeat(width), sums.box)
        turns = None if are_roots else np.concatenate(self._turns[nodes], dtype=float)
        tuned, corners = tune(self.bounds, sums, lines, turns, self._pace[nodes].repeat(width))

        least = np.maximum(self._sums[nodes], tuned.reshape(-1, width))
        value = goal.value(least[:, None])[:, 0]
        is_closed = goal.room(least[:, None])[:, 0] >= 0
        self._sums[nodes] = least
        self._value[nodes] = value
        self.is_open[nodes[is_closed]] = False
        np.minimum.at(self.least, clause[is_closed], value[is_closed])

        deciding = np.arange(len(nodes)) * width + goal.deciding(least)  # a row for each node
        self._next_unit[nodes] = NO_UNIT
        if self._turns.size:  # there are live hidden units
            all_turns = np.hstack([line.turn for line in lines])
            self._turns[nodes] = all_turns.reshape(len(nodes), width, -1)
            losses = [line.loss()[deciding] for line in lines]
            self._choose_cuts(nodes, [ends.take(deciding) for ends in z], losses)
        return box[~is_closed], corners[deciding[~is_closed]]

    def _lines(self, nodes: Indices, box: Indices) -> tuple[list[Interval], list[Hinges | Curves]]:
        """For each layer, the bounds on z in these nodes, and lines for them."""
        bounds = self.bounds
        z = []
        lines = []
        all_cuts = self._cuts[nodes].astype(float)
        for k, cuts in enumerate(by_layer(bounds, all_cuts, self.goal.layer)):
            g = bounds.chain.layers[k].activation
            floor, ceiling = cuts[:, 0], cuts[:, 1]
            if g.jumps:  # it is on at its threshold, so stop just short; the margins cover the gap
                ceiling = ceiling - TINY
            low, high = self._uncut_z[k].take(box)
            z.append(Interval(np.maximum(low, floor), np.minimum(high, ceiling)))
            lines.append(tunable(g, z[k], for_rows(bounds.live_slack(k), box)))
        return z, lines

    def _choose_cuts(self, nodes: Indices, z: list[Interval], losses: list[Array]) -> None:
        """Each node will next be cut across the unit whose line loses most."""
        layers = self.bounds.chain.layers
        cuts_by_layer = [cut_of(layers[k].activation, ends) for k, ends in enumerate(z)]
        cuts = np.hstack(cuts_by_layer, dtype=np.float32)
        low = np.hstack([ends.low for ends in z])
        high = np.hstack([ends.high for ends in z])
        can_cut = (low < cuts) & (cuts < high)
        loss = np.where(can_cut, np.hstack(losses), 0)
        unit = loss.argmax(axis=1)
        self._next_unit[nodes] = np.where(loss.max(axis=1) > 0, unit, NO_UNIT)
        self._next_cut[nodes] = cuts[np.arange(len(nodes)), unit]


def cut_of(g: Activation, z: Interval) -> Array:
    """Where to cut each z: where the shape of g changes, and otherwise in the middle."""
    cut = z.middle
    edge = g.is_curved * z.radius / 2  # a curve gains little from a cut near an end
    for start, _, _ in g.pieces[1:]:
        is_inside = (z.low + edge < start) & (start < z.high - edge)
        cut = np.where(is_inside, start, cut)
    return cut
