"""The parts of some boxes that are still to be proved. A part that is not settled is cut in two."""

from collections import deque
from typing import NamedTuple

import numpy as np

from nnspec.engine.activations import Array, Indices, Interval, Mask
from nnspec.proofs.prover.bounds import Bounds
from nnspec.proofs.prover.chain import Chain

_QUEUE_BYTES = 64 << 20
_LOW, _HIGH = 0, 1  # along the middle axis of `Batch.ends`
# Width counts a little in itself, so that every input gets its turn to be halved.
_LEAST_LOSS = 1e-3
_POWER_OF_WIDTH = 0.25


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

    @property
    def numbers(self) -> Interval:
        """The two halves of `ends`, as views."""
        return Interval(self.ends[:, _LOW], self.ends[:, _HIGH])

    def take(self, rows: Indices | Mask | slice) -> "Batch":
        return Batch(self.owner[rows], self.share[rows], self.ends[rows])

    @staticmethod
    def joined(batches: list["Batch"]) -> "Batch":
        owners, shares, ends = zip(*batches, strict=True)
        return Batch(np.concatenate(owners), np.concatenate(shares), np.concatenate(ends))


class Queue:
    """Parts that wait, in batches.

    Attributes:
        open: For each box, how many parts are not proved. Parts that were given up stay counted.
        proved: For each box, the share that is proved. It may round to 1.
    """

    def __init__(self, chain: Chain, boxes: Interval, batch_size: int) -> None:
        sizes = chain.network.sizes
        count = len(boxes.low)
        self.open = np.ones(count, dtype=int)
        self.proved = np.zeros(count)
        self._chain = chain
        self._layer_starts = np.cumsum(sizes)[:-1]
        self._batch_size = batch_size
        self._waiting: deque[Batch] = deque()
        self._bytes = 0
        ends = np.tile([[-np.inf], [np.inf]], (count, 1, sum(sizes)))  # no z is known yet
        ends[:, _LOW, : sizes[0]] = boxes.low
        ends[:, _HIGH, : sizes[0]] = boxes.high
        self._put(Batch(np.arange(count), np.ones(count), ends))

    def by_layer(self, parts: Batch) -> list[Interval]:
        """The inputs and each layer's z, as views of `parts.ends`."""
        lows = np.split(parts.numbers.low, self._layer_starts, axis=1)
        highs = np.split(parts.numbers.high, self._layer_starts, axis=1)
        return [Interval(low, high) for low, high in zip(lows, highs, strict=True)]

    def bound(self, parts: Batch, exact: bool, has_cuts: bool = False) -> Bounds:
        """Bounds in these parts. They are also written into the parts, to start their halves."""
        x, *known = self.by_layer(parts)
        bounds = Bounds(self._chain, x, exact, has_cuts)
        for z in known:
            bounds.add_layer(z)
            z.low[:] = bounds.z[-1].low
            z.high[:] = bounds.z[-1].high
        return bounds

    def take(self, wanted: Mask) -> Batch | None:
        """The next parts of the wanted boxes.

        The oldest are the largest, and settle most. Once memory is short it takes the newest, which
        end soonest. Once memory has run out, the oldest are given up.
        """
        while self._bytes > 2 * _QUEUE_BYTES and len(self._waiting) > 1:
            self._remove(oldest=True)
        has_memory = self._bytes < _QUEUE_BYTES
        taken = []
        count = 0
        while self._waiting and count <= self._batch_size // 2:
            parts = self._remove(oldest=has_memory)
            parts = parts.take(wanted[parts.owner])
            taken.append(parts)
            count += len(parts.owner)
        return Batch.joined(taken) if count else None

    def take_whole(self) -> Batch | None:
        """The next of the boxes that have not been looked at."""
        if not self._waiting or self._waiting[0].share[0] < 1:
            return None
        return self._remove(oldest=True)

    def close(self, parts: Batch) -> None:
        """Counts these parts as proved."""
        np.subtract.at(self.open, parts.owner, 1)
        np.add.at(self.proved, parts.owner, parts.share)

    def split(self, parts: Batch, score: Array, at: Array) -> None:
        """Cuts each part across the number with the highest score, or gives it up if none is > 0.

        `score` and `at`, the place of each cut, are parts × numbers.
        """
        kept = np.flatnonzero(score.max(axis=1) > 0)
        column = score[kept].argmax(axis=1)
        np.add.at(self.open, parts.owner[kept], 1)
        for end in (_LOW, _HIGH):
            half = parts.take(kept)
            half.ends[np.arange(len(kept)), end, column] = at[kept, column]
            self._put(half._replace(share=half.share / 2))

    def halve(self, parts: Batch, loss: Array, whole: Interval) -> None:
        """Halves each part across the input that causes the most `loss` to its bound."""
        x = self.by_layer(parts)[0]
        relative_loss = np.nan_to_num(loss / loss.max(axis=1, keepdims=True))
        relative_width = x.radius / whole.radius[parts.owner]
        score = (abs(relative_loss) + _LEAST_LOSS) * relative_width**_POWER_OF_WIDTH
        can_halve = (x.low < x.middle) & (x.middle < x.high)
        self.split(parts, np.where(can_halve, score, 0), x.middle)

    def _put(self, parts: Batch) -> None:
        rows = np.arange(len(parts.owner))  # not a slice, whose view would keep all in memory
        for start in range(0, len(rows), self._batch_size):
            self._waiting.append(parts.take(rows[start : start + self._batch_size]))
        self._bytes += parts.ends.nbytes

    def _remove(self, oldest: bool) -> Batch:
        parts = self._waiting.popleft() if oldest else self._waiting.pop()
        self._bytes -= parts.ends.nbytes
        return parts
