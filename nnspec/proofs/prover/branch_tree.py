"""Branch and bound on hidden units (Bunel and others, 2020).

A node of the search is a box, with some units held to one side of a cut. Nodes are bounded in batches.
"""

from collections.abc import Iterator

import numpy as np

from nnspec.engine.activations import Activation, Array, Indices, Interval, Mask
from nnspec.engine.activations.intervals import TINY
from nnspec.proofs.prover.bounds import NO_UNIT, Bounds, Sums
from nnspec.proofs.prover.goals import Goal
from nnspec.proofs.prover.probes import first_few
from nnspec.proofs.prover.relaxation import for_rows
from nnspec.proofs.prover.tuning import Curves, Hinges, by_layer, tunable, tune

_TREE_BYTES = 256 << 20
MAX_NODES = 1 << 16
_SLOWEST = 0.01

Corners = tuple[Indices, Array]  # boxes, and an input in each


class Tree:
    """A search for each clause of a goal that has one clause per row. `box` says where each must hold.

    Attributes:
        least: For each clause, the lowest value among the nodes that have been closed.
        is_open: Which slots hold a node that is not proved.
    """

    def __init__(self, bounds: Bounds, goal: Goal, box: Indices) -> None:
        self.bounds, self.goal, self.box = bounds, goal, box
        self._roots = [bounds.live_z(k) for k in range(goal.layer)]
        units, self._width = sum(map(len, bounds.live[: goal.layer])), goal.plus.shape[2]
        slots = max(min(_TREE_BYTES // (4 * (2 + self._width) * (units + 2)), MAX_NODES), len(box))
        self.least, self.is_open = np.full(len(box), np.inf), np.zeros(slots, dtype=bool)
        self._clause, self._value = np.zeros(slots, dtype=int), np.zeros(slots)
        self._pace = np.ones(slots)  # of tuning, which slows down once no unit is left to cut
        self._sums = np.empty((slots, self._width))
        self._cuts = np.empty((slots, 2, units), dtype=np.float32)
        self._turns = np.empty((slots, self._width, units), dtype=np.float32)
        self._next_unit, self._next_cut = np.zeros(slots, dtype=int), np.zeros(slots, dtype=np.float32)

    def start(self, least: Array) -> Iterator[Corners]:
        """Bounds each clause in its whole box, where its sums are known to be at least these."""
        nodes = np.arange(len(self.box))
        self._clause[nodes], self._cuts[nodes] = nodes, [[-np.inf], [np.inf]]
        self._sums[nodes] = least
        return self._bound(nodes, are_roots=True)

    def lowest(self) -> Array:
        """A lower bound on each clause's value."""
        least = self.least.copy()
        np.minimum.at(least, self._clause[self.is_open], self._value[self.is_open])
        return least

    def unproved(self) -> Mask:
        return np.bincount(self._clause[self.is_open], minlength=len(self.box)) > 0

    def can_split(self) -> Mask:
        """The clauses that have a node left to work on."""
        return np.bincount(self._clause[self._workable()], minlength=len(self.box)) > 0

    def _workable(self) -> Mask:
        """A node with no unit left to cut can still be tuned more finely."""
        is_uncut, has_slot = self._next_unit == NO_UNIT, not self.is_open.all()
        return self.is_open & np.where(is_uncut, self._pace > _SLOWEST, has_slot)

    def room(self) -> Array:
        """For each clause, the least room in any open node."""
        room, nodes = np.zeros(len(self.box)), np.flatnonzero(self.is_open)
        clause = self._clause[nodes]
        np.minimum.at(room, clause, self.goal.take(clause).room(self._sums[nodes, None])[:, 0])
        return room

    def split(self, wanted: Mask, each: int) -> Iterator[Corners]:
        """Splits the lowest few nodes of each wanted clause; once slots are short, those soonest to close."""
        nodes, free = np.flatnonzero(self._workable()), np.flatnonzero(~self.is_open)
        nodes, order = nodes[wanted[self._clause[nodes]]], 1 if 4 * len(free) > len(self.is_open) else -1
        nodes = nodes[first_few(self._clause[nodes], order * self._value[nodes], each)]
        is_uncut = self._next_unit[nodes] == NO_UNIT
        uncut, nodes = nodes[is_uncut], nodes[~is_uncut][: len(free)]
        twins = free[: len(nodes)]
        self._pace[uncut] *= 0.7
        for array in (self._clause, self._sums, self._cuts, self._turns, self._pace):
            array[twins] = array[nodes]
        unit, cut = self._next_unit[nodes], self._next_cut[nodes]
        self._cuts[nodes, 0, unit] = self._cuts[twins, 1, unit] = cut
        return self._bound(np.concatenate([nodes, twins, uncut]), are_roots=False)

    def _bound(self, all_nodes: Indices, are_roots: bool) -> Iterator[Corners]:
        self.is_open[all_nodes] = True
        step, width = max(self.bounds.chain.rows // 2 // self._width, 1), self._width
        for nodes in np.split(all_nodes, range(0, len(all_nodes), step))[1:]:
            clause, row = self._clause[nodes], np.arange(len(nodes))
            goal, box = self.goal.take(clause), self.box[clause]
            sums = Sums(goal.layer, box.repeat(width), goal.plus.ravel(), goal.minus.ravel())
            z, lines = self._lines(nodes.repeat(width), sums.box)
            turns = None if are_roots else np.concatenate(self._turns[nodes], dtype=float)
            least, corners = tune(self.bounds, sums, lines, turns, self._pace[nodes].repeat(width))
            self._sums[nodes] = least = np.maximum(self._sums[nodes], least.reshape(-1, width))
            self._value[nodes] = value = goal.value(least[:, None])[:, 0]
            closed = goal.room(least[:, None])[:, 0] >= 0
            self.is_open[nodes[closed]] = False
            np.minimum.at(self.least, clause[closed], value[closed])
            deciding = row * width + goal.deciding(least)
            self._next_unit[nodes] = NO_UNIT
            if self._turns.size:
                self._turns[nodes] = np.hstack([line.turn for line in lines]).reshape(len(nodes), width, -1)
                self._choose(
                    nodes, [ends.take(deciding) for ends in z], [ln.loss()[deciding] for ln in lines]
                )
            yield box[~closed], corners[deciding[~closed]]

    def _lines(self, nodes: Indices, box: Indices) -> tuple[list[Interval], list[Hinges | Curves]]:
        """For each layer, the bounds on z in these nodes, and lines for them."""
        bounds, z, lines = self.bounds, [], []
        for k, cuts in enumerate(by_layer(bounds, self._cuts[nodes].astype(float), self.goal.layer)):
            g, (low, high) = bounds.chain.layers[k].activation, self._roots[k].take(box)
            # A step is on at its threshold, so the lower side stops just short. The margins cover the gap.
            z.append(Interval(np.maximum(low, cuts[:, 0]), np.minimum(high, cuts[:, 1] - TINY * g.jumps)))
            lines.append(tunable(g, z[k], for_rows(bounds.slack[k][:, bounds.live[k]], box)))
        return z, lines

    def _choose(self, nodes: Indices, z: list[Interval], losses: list[Array]) -> None:
        """Each node will next be cut across the unit whose line loses most."""
        layers = self.bounds.chain.layers
        cuts = np.hstack([cut_of(layers[k].activation, ends) for k, ends in enumerate(z)], dtype=np.float32)
        low, high = (np.hstack(ends) for ends in zip(*z, strict=True))
        loss = np.where((low < cuts) & (cuts < high), np.hstack(losses), 0)
        unit = loss.argmax(axis=1)
        self._next_unit[nodes] = np.where(loss.max(axis=1) > 0, unit, NO_UNIT)
        self._next_cut[nodes] = cuts[np.arange(len(nodes)), unit]


def cut_of(g: Activation, z: Interval) -> Array:
    """Where to cut each z: where the shape of g changes, and otherwise in the middle."""
    cut, margin = z.middle, g.is_curved * z.radius / 2
    for start, *_ in g.pieces[1:]:
        cut = np.where((z.low + margin < start) & (start < z.high - margin), start, cut)
    return cut
