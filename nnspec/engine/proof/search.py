"""A proof that goals hold throughout some boxes, or a counterexample in each.

Two searches share the time. Halving the boxes wins where few inputs vary, and branching on units elsewhere.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import NamedTuple, TypeVar

import numpy as np

from nnspec.engine.activations import Array, Indices, Interval, Mask
from nnspec.engine.network import Network
from nnspec.engine.proof.bounds import MAX_CAUSES, Bounds, Chain
from nnspec.engine.proof.branching import MAX_NODES, Tree, narrow
from nnspec.engine.proof.goals import Goal
from nnspec.engine.proof.halving import Parts, Queue
from nnspec.engine.proof.lines import P
from nnspec.engine.proof.probes import descend, room_at, scatter

T = TypeVar("T")

_MAX_PARTS = 128  # in a batch
_BATCH_NUMBERS = 1 << 20
_WALKERS = 32
_EXACT_TURNS = 6
_SUSPECTS_PER_BOX = 3


class Suspects(NamedTuple):
    """Inputs that may be counterexamples, the likeliest first, and the box that each lies in."""

    owner: Indices
    x: Array


class Unproved(NamedTuple):
    """The boxes in which a goal is not shown.

    Attributes:
        clause: The weakest clause in each.
        corner: The input at which that clause's bound is lowest.
        coefficients: Those of the clause's sums, on x and on each layer's live units.
    """

    box: Indices
    clause: Indices
    corner: Array
    coefficients: list[Array]


class Proof:
    """One attempt, for many boxes. `tick` is called often, and may raise to end the attempt.

    Attributes:
        proved: Which boxes are proved.
        wanted: Which are still worked on. The caller clears those that it has refuted.
    """

    def __init__(
        self, network: Network, goals: Sequence[Goal], boxes: Interval, tick: Callable[[], None]
    ) -> None:
        self.chain, self.goals, self.boxes = Chain(network, tick), goals, boxes
        self.proved, self.wanted = np.zeros(len(boxes.low), dtype=bool), np.ones(len(boxes.low), dtype=bool)
        self._random = np.random.default_rng(0)
        largest = max([min(network.sizes[0], MAX_CAUSES), *(goal.plus.shape[2] for goal in goals)])
        per_part = sum(network.sizes) * largest + sum(goal.plus[0].size for goal in goals)
        self._batch = min(max(_BATCH_NUMBERS // per_part, 1), _MAX_PARTS)
        self.queue = Queue(self.chain, boxes, self._batch)

    def suspects(self, first_look_only: bool = False) -> Iterator[Suspects]:
        """Works on the proof, and on the way gives inputs that the caller should try."""
        while (whole := self.queue.take_whole(self.wanted)) is not None:
            yield from self._halve(whole, exact=True, walk=True)
        if first_look_only or not self.wanted.any():
            return
        odds = self._odds_of_halving()
        searches = {self._halving(): odds, self._branching(): 1.0}
        yield from in_turns(self.chain, searches, self.wanted)

    def _odds_of_halving(self) -> float:
        """Halving n inputs makes 2ⁿ parts. An input that hardly moves the first layer hardly counts."""
        effect = self.boxes.radius[self.wanted] * np.linalg.norm(self.chain.weights[0], axis=0)
        inputs = np.nan_to_num(effect.sum(axis=1) ** 2 / (effect**2).sum(axis=1)).mean()
        return P("ODDS", float(2 ** np.clip(10 - inputs, -5, 5)))

    def _settle(self, proved: Mask | Indices) -> None:
        self.proved[proved], self.wanted[proved] = True, False

    def _likeliest(self, owner: Indices, x: Array) -> Suspects:
        room = room_at(self.chain, self.goals, owner, x) if len(x) and self.goals else np.zeros(len(x))
        rows = np.flatnonzero((room < 0) & self.wanted[owner])
        rows = rows[np.lexsort((room[rows], owner[rows]))]
        rows = rows[np.arange(len(rows)) - np.searchsorted(owner[rows], owner[rows]) < _SUSPECTS_PER_BOX]
        return Suspects(owner[rows], x[rows])

    def _walk(self, goal: Goal, owner: Indices, clause: Indices, x: Array, stride: Array) -> Suspects:
        blur = self._random.choice([1e-6, 0.1, 0.3], (len(x), 1))
        ends = descend(self.chain, goal.take(owner, clause), x, stride, self.boxes.take(owner), blur)
        return self._likeliest(owner, ends)

    def _halving(self) -> Iterator[Suspects]:
        for turn in count(1):
            if (parts := self.queue.take(self.wanted)) is None:
                return
            rare = turn.bit_count() == 1 and turn >= 16
            yield from self._halve(parts, exact=turn < _EXACT_TURNS, walk=rare or turn == 1)

    def _halve(self, parts: Parts, exact: bool, walk: bool) -> Iterator[Suspects]:
        """Bounds some parts, and halves those that are not proved."""
        bounds = self.queue.bound(parts, exact)
        x = bounds.x
        is_open, loss, found = ~bounds.finite, np.zeros_like(x.low), []
        for goal in self.goals:
            if unproved := _unproved(bounds, goal.take(parts.owner)):
                found.append((goal, unproved))
                is_open[unproved.box] = True
                loss += _loss_by_input(bounds, unproved)
        self.queue.close(parts.take(~is_open))
        self.queue.halve(parts.take(is_open), loss[is_open], self.boxes)
        self._settle(self.queue.open == 0)
        owner = parts.owner[is_open]
        points = [np.clip(x.middle, *x)[is_open], scatter(self.boxes.take(owner), self._random)]
        owners = np.concatenate([owner, owner, *(parts.owner[unproved.box] for _, unproved in found)])
        yield self._likeliest(owners, np.vstack([*points, *(unproved.corner for _, unproved in found)]))
        for goal, (box, clause, corner, _) in found if walk else ():
            some = self._random.permutation(np.flatnonzero(self.wanted[parts.owner[box]]))
            if len(some):
                some = np.resize(some, max(len(some), _WALKERS)) if exact else some[:_WALKERS]
                starts = corner[some]
                starts[len(box) :] = scatter(x.take(box[some]), self._random)[len(box) :]
                yield self._walk(goal, parts.owner[box[some]], clause[some], starts, x.radius[box[some]] / 2)

    def _branching(self) -> Iterator[Suspects]:
        """In rounds of growing effort, so that easy boxes come first. Each starts from the last one's bounds."""
        sizes = self.chain.network.sizes
        known = [
            Interval(*(np.full((len(self.proved), n), end) for end in (-np.inf, np.inf))) for n in sizes[1:]
        ]
        splits, hopeful = 0, self.wanted.copy()
        while (owners := np.flatnonzero(self.wanted & hopeful)).size:
            to_narrow = sum(sizes[2:-1])
            group = max(1, min(self._batch, 256 // (to_narrow + 1), MAX_NODES // (64 * splits + 64)))
            for owner in np.split(owners, range(0, len(owners), group))[1:]:
                bounds, before = Bounds(self.chain, self.boxes.take(owner)), self.chain.work
                for k, z in enumerate(known):
                    bounds.add_layer(z.take(owner))
                    if k + 1 < len(known):
                        yield from (_NONE for _ in narrow(bounds, splits))
                    z.low[owner], z.high[owner] = bounds.z[k]
                work = max(P("GW", 0.5) * (self.chain.work - before), 1e5 * splits * len(owner))
                hopeful[owner] = bounds.finite & (to_narrow > 0)
                holds = bounds.finite.copy()
                for goal in self.goals:
                    yield from self._branch(bounds, goal, owner, work, holds, hopeful)
                self._settle(owner[holds])
            splits = int(P("GR", 3) * splits + P("G0", 3))

    def _branch(
        self, bounds: Bounds, goal: Goal, owner: Indices, work: float, holds: Mask, hopeful: Mask
    ) -> Iterator[Suspects]:
        """Clears `holds` where so much work does not prove the goal, and sets `hopeful` where more might."""
        ours = goal.take(owner)
        box, clause = np.nonzero(ours.room(_traced(bounds, ours)) < 0)
        tree, until = Tree(bounds, ours.take(box, clause), box), self.chain.work + work
        batches, latest = tree.start(), None
        while True:
            idle = True
            for at, corner in batches:
                idle, latest = False, (at, corner) if len(at) else latest
                yield self._likeliest(owner[at], corner)
            wanted = tree.unproved() & self.wanted[owner[box]]
            if idle or not wanted.any() or self.chain.work > until:
                break
            batches = tree.split(wanted, max(self.chain.rows // 2 // wanted.sum(), 1))
        holds[box[tree.unproved()]] = False
        hopeful[owner[box[wanted]]] |= not idle
        if "V" in __import__("os").environ and len(box):
            print(
                len(owner),
                wanted.sum(),
                tree.is_open.sum(),
                tree.lowest().min(),
                [int(((z.low < 0) & (z.high > 0)).sum()) for z in bounds.z],
                [len(l) for l in bounds.live],
                round(self.chain.work / 1e6),
                __import__("time").process_time(),
            )
        if wanted.any():
            rows = np.resize(np.flatnonzero(wanted), min(max(2 * wanted.sum(), _WALKERS), 1024))
            boxes = bounds.x.take(box[rows])
            yield self._walk(
                goal, owner[box[rows]], clause[rows], scatter(boxes, self._random), boxes.radius / 2
            )


_NONE = Suspects(np.empty(0, dtype=int), np.empty((0, 0)))


def in_turns(chain: Chain, searches: dict[Iterator[T], float], wanted: Mask) -> Iterator[T]:
    """Shares the work among the searches by their weights, until none is left or no box is wanted."""
    spent = {search: 1e6 / weight for search, weight in searches.items()}
    while spent and wanted.any():
        search, before = min(spent, key=spent.__getitem__), chain.work
        if (suspects := next(search, None)) is None:
            del spent[search]
        else:
            spent[search] += (chain.work - before) / searches[search]
            yield suspects


def _traced(bounds: Bounds, goal: Goal) -> Array:
    """Lower bounds on the goal's sums. Only clauses that are not yet shown are traced back."""
    least, width = goal.least(bounds.z[goal.layer]), goal.plus.shape[2]
    flat = [
        band.flat(bounds.chain.layers[k].activation, bounds.live_z(k)) for k, band in enumerate(bounds.bands)
    ]
    differs = any(one is not other for one, other in zip(flat, bounds.bands, strict=True))
    for bands in (bounds.bands, flat)[: 1 + differs]:
        box, clause = np.nonzero(goal.room(least) < 0)
        sums = goal.sums(box, clause)
        traced = [bounds.least(sums.take(rows), bands)[0] for rows in bounds.chunks(len(sums.box))]
        least[box, clause] = np.fmax(least[box, clause], np.concatenate([[], *traced]).reshape(-1, width))
    return least


def _unproved(bounds: Bounds, goal: Goal) -> Unproved | None:
    least = _traced(bounds, goal)
    room = goal.room(least)
    box = np.flatnonzero((room < 0).any(axis=1))
    if not len(box):
        return None
    clause = room[box].argmin(axis=1)
    _, coefficients = bounds.least(goal.sums(box, clause), bounds.bands)
    by_box = [c.reshape(len(box), goal.plus.shape[2], -1) for c in coefficients]
    corner = bounds.corner(box, by_box[0][np.arange(len(box)), goal.deciding(least[box, clause])])
    return Unproved(box, clause, corner, by_box)


def _loss_by_input(bounds: Bounds, unproved: Unproved) -> Array:
    """How much each input loosens the bound on each box's weakest clause."""
    sizes = [np.zeros((len(bounds.finite), c.shape[2])) for c in unproved.coefficients]
    for size, c in zip(sizes, unproved.coefficients, strict=True):
        size[unproved.box] = abs(c).sum(axis=1)
    losses = [size * bounds.bands[k].gap(bounds.live_z(k).middle) for k, size in enumerate(sizes[1:])]
    return 0.1 * sizes[0] * bounds.radius + bounds.loss_by_input(losses)
