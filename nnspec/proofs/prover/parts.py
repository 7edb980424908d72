"""The parts of some boxes that are still to be proved. One that the bounds do not settle is cut in two."""

from collections import deque
from typing import NamedTuple

import numpy as np

from nnspec.engine.activations import Array, Indices, Interval, Mask
from nnspec.proofs.prover.bounds import Bounds, Chain

_QUEUE_BYTES = 64 << 20


class Batch(NamedTuple):
    """Parts of the boxes that a claim is about.

    Attributes:
        owner: The box that each is a part of.
        share: How much of that box it stands for.
        ends: parts × 2 × numbers: the low and the high end of each input, and then of each z.
    """

    owner: Indices
    share: Array
    ends: Array

    def take(self, rows: Indices | Mask | slice) -> "Batch":
        return Batch(self.owner[rows], self.share[rows], self.ends[rows])


class Queue:
    """Parts that wait, in batches.

    Attributes:
        open: For each box, how many of its parts are not proved. Parts that were given up stay counted.
        proved: For each box, the share that is proved. It may round to 1.
    """

    def __init__(self, chain: Chain, boxes: Interval, batch: int) -> None:
        sizes, count = chain.network.sizes, len(boxes.low)
        self._chain, self._cuts, self._batch = chain, np.cumsum(sizes)[:-1], batch
        self._waiting: deque[Batch] = deque()
        self._bytes = 0
        self.open, self.proved = np.ones(count, dtype=int), np.zeros(count)
        ends = np.tile([[-np.inf], [np.inf]], (count, 1, sum(sizes)))
        ends[:, 0, : sizes[0]], ends[:, 1, : sizes[0]] = boxes
        self._put(Batch(np.arange(count), np.ones(count), ends))

    def by_layer(self, parts: Batch) -> list[Interval]:
        """The inputs and each layer's z, as views of `parts.ends`."""
        return list(map(Interval, *(np.split(parts.ends[:, end], self._cuts, axis=1) for end in (0, 1))))

    def bound(self, parts: Batch, exact: bool, has_cuts: bool = False) -> Bounds:
        """Bounds in these parts, which keep them for their halves."""
        x, *known = self.by_layer(parts)
        bounds = Bounds(self._chain, x, exact, has_cuts)
        for z in known:
            bounds.add_layer(z)
            z.low[:], z.high[:] = bounds.z[-1]
        return bounds

    def take(self, wanted: Mask) -> Batch | None:
        """The largest parts, which settle most; or, once memory is short, the newest, which soonest end."""
        while self._bytes > 2 * _QUEUE_BYTES and len(self._waiting) > 1:
            self._bytes -= self._waiting.popleft().ends.nbytes
        take = self._waiting.popleft if self._bytes < _QUEUE_BYTES else self._waiting.pop
        taken, count = [], 0
        while self._waiting and count <= self._batch // 2:
            parts = take()
            self._bytes -= parts.ends.nbytes
            taken.append(parts.take(wanted[parts.owner]))
            count += len(taken[-1].owner)
        return Batch(*map(np.concatenate, zip(*taken, strict=True))) if count else None

    def take_whole(self) -> Batch | None:
        """The next of the boxes that have not been looked at."""
        if not self._waiting or self._waiting[0].share[0] < 1:
            return None
        self._bytes -= self._waiting[0].ends.nbytes
        return self._waiting.popleft()

    def close(self, parts: Batch) -> None:
        np.subtract.at(self.open, parts.owner, 1)
        np.add.at(self.proved, parts.owner, parts.share)

    def split(self, parts: Batch, score: Array, at: Array) -> None:
        """Cuts each part across the number with the highest score. With no score above 0, it is given up."""
        kept = np.flatnonzero(score.max(axis=1) > 0)
        column = score[kept].argmax(axis=1)
        np.add.at(self.open, parts.owner[kept], 1)
        for end in (0, 1):
            half = parts.take(kept)
            half.ends[np.arange(len(kept)), end, column] = at[kept, column]
            self._put(half._replace(share=half.share / 2))

    def halve(self, parts: Batch, loss: Array, whole: Interval) -> None:
        """Halves each part across the input that causes the most `loss` to its bound."""
        x = self.by_layer(parts)[0]
        # Width counts a little in itself, so that every input gets its turn.
        loss = np.nan_to_num(loss / loss.max(axis=1, keepdims=True))
        score = (abs(loss) + 1e-3) * (x.radius / whole.radius[parts.owner]) ** 0.25
        self.split(parts, np.where((x.low < x.middle) & (x.middle < x.high), score, 0), x.middle)

    def _put(self, parts: Batch) -> None:
        count = len(parts.owner)
        self._waiting += (
            parts.take(rows) for rows in np.split(np.arange(count), range(0, count, self._batch))[1:]
        )
        self._bytes += parts.ends.nbytes
