"""The inputs near some rows, and an attempt to prove or refute each row for all of them."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from nnspec.claims.expectations import MISSED, Expectation, judge
from nnspec.claims.model import Model
from nnspec.engine.activations import Array, Indices, Interval, Mask
from nnspec.engine.network import Network
from nnspec.proofs.prover.chain import Chain
from nnspec.proofs.prover.glance import glance
from nnspec.proofs.prover.probes import Suspects, scatter
from nnspec.proofs.prover.proof import Proof
from nnspec.proofs.proving import goals_of, sum_on_paper

_TRIES_FOR_A_FUNCTION = 32


class Rows(NamedTuple):
    """Rows of a file, with their numbers in it."""

    x: Array
    expected: tuple[Expectation, ...]
    numbers: Indices

    def only(self, rows: Indices) -> "Rows":
        expected = tuple(expectation.only(rows) for expectation in self.expected)
        return Rows(self.x[rows], expected, self.numbers[rows])

    def one(self, row: int) -> "Rows":
        return self.only(np.array([row]))

    def first_repeated(self, times: int) -> "Rows":
        return self.only(np.zeros(times, dtype=int))

    def are_missed(self, model: Model, x: Array) -> Mask:
        """Whether each row surely fails when `x` takes the place of its input."""
        missed: Mask = judge(self.expected, model.trace(x)) == MISSED
        return missed


class Reach(NamedTuple):
    """Each input may move by its `noise` either way, but never leaves its interval `within`.

    A float may not hold the end of such a box. So a proof covers the outer box, which is slightly
    too large, and a counterexample comes from the inner box, which is slightly too small.
    `noise` has a number per input, or such numbers for each row.
    """

    noise: Array
    within: Interval

    def inner_boxes(self, x: Array) -> Interval:
        low = sum_on_paper(x, -self.noise).high
        high = sum_on_paper(x, self.noise).low
        return self._clipped(x, low, high)

    def outer_boxes(self, x: Array) -> Interval:
        low = sum_on_paper(x, -self.noise).low
        high = sum_on_paper(x, self.noise).high
        return self._clipped(x, low, high)

    def only(self, rows: Indices) -> "Reach":
        if self.noise.ndim == 1:
            return self
        return Reach(self.noise[rows], self.within)

    def _clipped(self, x: Array, low: Array, high: Array) -> Interval:
        """The box, cut back to `within`. It always holds x itself."""
        return Interval(np.clip(low, self.within.low, x), np.clip(high, x, self.within.high))


class Attempt:
    """One attempt at some rows. `tick` is called often, and may raise to end it.

    Each way to search gives the rows that it refutes, each with an input that does it.
    """

    def __init__(self, model: Model, rows: Rows, reach: Reach, tick: Callable[[], object]) -> None:
        self._model = model
        self._rows = rows
        self._reach = reach
        self._tick = tick
        self.proved = np.zeros(len(rows.x), dtype=bool)
        self.refuted = np.zeros(len(rows.x), dtype=bool)
        self.overflowed = np.zeros(len(rows.x), dtype=bool)

    @property
    def is_open(self) -> Mask:
        return ~(self.proved | self.refuted | self.overflowed)

    def without_noise(self) -> Iterator[Suspects]:
        """Tries each row as it is."""
        yield self._confirmed(np.arange(len(self._rows.x)), self._rows.x)

    def glance(self) -> Iterator[Suspects]:
        """Settles the clear rows in floats. A function can only be tried at random."""
        if not isinstance(self._model, Network):
            yield from self._at_random()
            return
        goals = list(goals_of(self._model, self._rows.expected, len(self._rows.x)))
        boxes = self._reach.outer_boxes(self._rows.x)
        for proved, corners in glance(Chain(self._model, self._tick), goals, boxes):
            self.proved[proved] = True
            yield from map(self._confirmed_inside, corners)

    def first_look(self) -> Iterator[Suspects]:
        """Bounds each row exactly where that helps, and walks towards a counterexample."""
        return self._prove(first_look_only=True)

    def full_search(self) -> Iterator[Suspects]:
        """Also cuts the boxes and the hidden units, until `tick` ends it."""
        return self._prove(first_look_only=False)

    def _prove(self, first_look_only: bool) -> Iterator[Suspects]:
        if not isinstance(self._model, Network):
            return
        goals = list(goals_of(self._model, self._rows.expected, len(self._rows.x)))
        boxes = self._reach.outer_boxes(self._rows.x)
        proof = Proof(self._model, goals, boxes, self._tick)
        self.proved = proof.proved  # which the proof fills in as it goes
        for suspects in proof.suspects(first_look_only):
            if len(suspects.owner):
                failures = self._confirmed_inside(suspects)
                proof.wanted &= self.is_open
                yield failures

    def _at_random(self) -> Iterator[Suspects]:
        random = np.random.default_rng(0)
        boxes = self._reach.inner_boxes(self._rows.x)
        for _ in range(_TRIES_FOR_A_FUNCTION):
            owner = random.permutation(np.flatnonzero(self.is_open))
            if len(owner):
                yield self._confirmed(owner, scatter(boxes.take(owner), random))

    def _confirmed_inside(self, suspects: Suspects) -> Suspects:
        """The prover searches the outer boxes, so its suspects are first moved into the inner."""
        owner, x = suspects
        boxes = self._reach.only(owner).inner_boxes(self._rows.x[owner])
        return self._confirmed(owner, np.clip(x, boxes.low, boxes.high))

    def _confirmed(self, owner: Indices, x: Array) -> Suspects:
        """For each row that is not yet refuted, the first of these inputs that really fails.

        `owner` says which row each input is near.
        """
        if not len(owner):
            return Suspects(owner, x)
        trace = self._model.trace(x)
        self.overflowed[owner[~trace.finite]] = True
        is_missed = judge(self._rows.only(owner).expected, trace) == MISSED
        missed = np.flatnonzero(is_missed & ~self.refuted[owner])
        refuted, first = np.unique(owner[missed], return_index=True)
        self.refuted[refuted] = True
        return Suspects(refuted, x[missed[first]])
