"""Branch and bound: a box that the bounds do not settle is halved, until none is left."""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from nnspec.engine.activations import Array, Indices
from nnspec.engine.network import Network
from nnspec.engine.proof.bounds import MAX_CAUSES, Bounds, Chain, Sums
from nnspec.engine.proof.goals import Goal
from nnspec.engine.proof.lines import Interval
from nnspec.engine.proof.probes import descend, scatter

_MAX_BOXES = 128  # in a batch
_BATCH_NUMBERS = 1 << 20
_QUEUE_BYTES = 64 << 20
_WALKERS = 32
_EXACT_TURNS = 6
_TIGHT = 1000  # rounding errors: about the most that the margins add up to


class Doubts(NamedTuple):
    """The boxes in which a goal is not shown.

    Attributes:
        clause: The weakest clause in each.
        corner: The input at which that clause's bound is lowest.
        blame: How much of the bound's looseness each input causes.
    """

    box: Indices
    clause: Indices
    corner: Array
    blame: Array


class Proof:
    """One attempt at a proof. `report` is often told the share, and may raise to end the attempt.

    Attributes:
        share: How much of the box is proved so far, by volume.
        complete: Whether all of it is. Only this is a proof: `share` may round to 1.
    """

    def __init__(
        self, network: Network, goals: list[Goal], box: Interval, report: Callable[[float], None]
    ) -> None:
        self.chain, self.goals, self.box, self._report = Chain(network), goals, box, report
        self.share, self.complete = 0.0, False
        self._random = np.random.default_rng(0)
        self._inputs, numbers = network.sizes[0], sum(network.sizes)
        self._cuts = np.cumsum(network.sizes)[:-1]
        largest = max([min(self._inputs, MAX_CAUSES), *(goal.plus.shape[1] for goal in goals)])
        per_box = numbers * largest + sum(goal.plus.size for goal in goals)
        self._batch = min(max(_BATCH_NUMBERS // per_box, 1), _MAX_BOXES)
        # A box is two rows, low and high: its inputs, every z as bounded in its parent, and its share.
        whole = np.array([[-np.inf], [np.inf]]).repeat(numbers + 1, axis=1)
        whole[:, : self._inputs], whole[:, -1] = box, 1
        self._queue, self._queued_bytes = deque([whole[None]]), whole.nbytes
        self._gave_up_a_box = False
        self._latest: tuple[Goal, Doubts] | None = None

    def suspects(self) -> Iterator[Array]:
        """Works on the proof, and on the way gives rows of input that the caller should try."""
        yield scatter(self.box, self.chain.rows, self._random)
        for goal in self.goals:
            clause = self._random.integers(len(goal.plus), size=_WALKERS)
            starts = scatter(self.box, _WALKERS, self._random)
            yield descend(self.chain, goal, clause, starts, self.box.radius / 2, self.box, self._tick)
        for turn in count(1):
            boxes = self._take()
            x, *known = map(Interval, *(np.split(boxes[:, end, :-1], self._cuts, axis=1) for end in (0, 1)))
            bounds = Bounds(self.chain, x, known, self._tick, exact=turn <= _EXACT_TURNS)
            unproved, blame = ~bounds.finite, np.zeros_like(x.low)
            for goal in self.goals:
                if doubts := _doubts(bounds, goal):
                    self._latest = goal, doubts
                    unproved[doubts.box] = True
                    blame[doubts.box] += doubts.blame
                    yield doubts.corner
                    if turn.bit_count() == 1 and turn not in (2, 4, 8):  # ever more rarely
                        yield self._walk(goal, doubts, x)
            if unproved.any():
                middles = np.clip(x.middle, *x)[unproved]
                yield np.vstack([middles, scatter(self.box, len(middles), self._random)])
            self.share += float(boxes[~unproved, 0, -1].sum())
            for end in (0, 1):
                boxes[:, end, self._inputs : -1] = np.hstack([z[end] for z in bounds.z])
            self._halve(boxes[unproved], blame[unproved])
            if not self._queue:
                self.complete = not self._gave_up_a_box
                return

    def tight_input(self) -> Array | None:
        """An input, where the proof last fell short, that has too little room for any proof to succeed."""
        if self._latest is None:
            return None
        goal, doubts = self._latest
        trace = self.chain.network.trace(doubts.corner)
        z, error = trace.z[goal.layer], trace.z_error[goal.layer]
        room = goal.room(goal.least(Interval(z - _TIGHT * error, z + _TIGHT * error)), error)
        return next(iter(doubts.corner[room[np.arange(len(z)), doubts.clause] < 0]), None)

    def _tick(self) -> None:
        self._report(self.share)

    def _walk(self, goal: Goal, doubts: Doubts, x: Interval) -> Array:
        some = self._random.permutation(len(doubts.box))[:_WALKERS]
        stride = x.radius[doubts.box[some]]
        return descend(
            self.chain, goal, doubts.clause[some], doubts.corner[some], stride, self.box, self._tick
        )

    def _take(self) -> Array:
        """The largest boxes, which settle most; or, once memory is short, the newest, which soonest end."""
        while self._queued_bytes > 2 * _QUEUE_BYTES and len(self._queue) > 1:
            self._queued_bytes -= self._queue.popleft().nbytes
            self._gave_up_a_box = True
        take = self._queue.popleft if self._queued_bytes < _QUEUE_BYTES else self._queue.pop
        parts = [take()]
        while self._queue and sum(map(len, parts)) <= self._batch // 2:
            parts.append(take())
        boxes = np.concatenate(parts)
        self._queued_bytes -= boxes.nbytes
        return boxes

    def _halve(self, boxes: Array, blame: Array) -> None:
        x = Interval(boxes[:, 0, : self._inputs], boxes[:, 1, : self._inputs])
        divisible = (x.low < x.middle) & (x.middle < x.high)
        # Width counts a little in itself, so that every input gets its turn.
        blame = np.nan_to_num(blame / blame.max(axis=1, keepdims=True))
        score = np.where(divisible, (blame + 1e-3) * (x.radius / self.box.radius) ** 0.25, -1)
        kept = np.flatnonzero(divisible.any(axis=1))
        self._gave_up_a_box |= len(kept) < len(boxes)
        side = score[kept].argmax(axis=1)
        for end in (0, 1) if len(kept) else ():
            half = boxes[kept]
            half[np.arange(len(kept)), end, side] = x.middle[kept, side]
            half[:, :, -1] /= 2
            for start in range(0, len(half), self._batch):
                self._queue.append(half[start : start + self._batch].copy())
            self._queued_bytes += half.nbytes


def _doubts(bounds: Bounds, goal: Goal) -> Doubts | None:
    least, error = goal.least(bounds.z[goal.layer]), bounds.z_error[goal.layer]
    width = goal.plus.shape[1]

    def sums(box: Indices, clause: Indices) -> Sums:
        return Sums(goal.layer, box.repeat(width), goal.plus[clause].ravel(), goal.minus[clause].ravel())

    for flat in (False, True):
        box, clause = np.nonzero(~(goal.room(least, error) >= 0))
        traced = bounds.least(sums(box, clause), flat).reshape(-1, width)
        least[box, clause] = np.fmax(least[box, clause], traced)
    room = goal.room(least, error)
    box = np.flatnonzero(~(room >= 0).all(axis=1))
    if not len(box):
        return None
    clause = room[box].argmin(axis=1)
    _, coefficients = bounds.trace_back(sums(box, clause))
    by_box = [c.reshape(len(box), width, -1) for c in coefficients]
    corner = bounds.corner(box, by_box[0][np.arange(len(box)), goal.deciding(least[box, clause])])
    return Doubts(box, clause, corner, bounds.blame(box, [abs(c).sum(axis=1) for c in by_box]))
