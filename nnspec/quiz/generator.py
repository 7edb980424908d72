"""Draws questions with a spec's shape and activations, and with fresh small numbers.

Questions are drawn in batches, one layer after another. A unit that is not fair gets new weights.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from nnspec.engine.activations import Array, Mask
from nnspec.quiz import by_hand, fairness
from nnspec.quiz.by_hand import NOISE, Values
from nnspec.quiz.question import (
    PLACES,
    AskedLayer,
    Gap,
    NoQuestions,
    Question,
    Slip,
    network_to_ask,
)
from nnspec.quiz.routes import RIGHT, Stage, Visit, deciding_routes, narrowed, stages_of
from nnspec.spec import Spec

# No number is 0, which would hide a mistake.
_INPUTS = np.array([-2, -1, -0.5, 0.5, 1, 2, 3])
_SMALL = np.array([-3, -2, -1.5, -1, -0.5, 0.5, 1, 1.5, 2, 3])
# A later layer may multiply rounded values, so larger weights would widen its margins.
_WHOLE = np.array([-2, -1, 1, 2])
_SIGNS = np.array([-1, 1])
_MANY_ROUNDED = 5  # with so many rounded hidden units, later weights are only _SIGNS

_BATCH = 256  # a round has a fixed cost, which its questions share
_ROUNDS = 60  # of new weights for a layer, before its question is given up
_TRIES = 8  # in each round; these are cheap, since only z is worked out
_LEAST_FAIR = 32  # of a trial batch; with fewer, a long list would take minutes
_KEY_ROUNDING = 0.5 * 10**-PLACES
_MARGIN_STEPS = 1000  # a margin is stated in thousandths


class _Drawn(NamedTuple):
    """One layer of each question of a batch."""

    theta: Array
    z: Values
    a: Values

    def of(self, questions: Mask) -> "_Drawn":
        return _Drawn(self.theta[questions], self.z.of(questions), self.a.of(questions))


@np.errstate(all="ignore")  # a mistake may overflow
def questions_of(spec: Spec, count: int, seed: int) -> list[Question]:
    """One seed gives one sequence, so a longer list begins with the shorter one."""
    stages = stages_of(network_to_ask(spec))
    has_classes = len(spec.classes) > 1

    # The trial has a seed of its own, so that a spec is refused for every seed or for none.
    trial, _ = _Generator(stages, has_classes, seed=0).batch()
    if len(trial) < _LEAST_FAIR:
        cause = "in this network, rounding to two decimals could hide a mistake"
        raise NoQuestions(f"{cause}; use fewer or smaller layers, or relu")
    return list(islice(_Generator(stages, has_classes, seed).endless(), count))


class _Generator:
    def __init__(self, stages: list[Stage], has_classes: bool, seed: int) -> None:
        self.stages = stages
        self.has_classes = has_classes
        hidden = [stage.layer for stage in stages[:-1]]
        rounded = sum(layer.units for layer in hidden if layer.activation.is_curved)
        self.later_weights = _SIGNS if rounded >= _MANY_ROUNDED else _WHOLE
        self.random = np.random.RandomState(seed)  # its numbers are the same in every NumPy

    def endless(self) -> Iterator[Question]:
        """A question comes again only when a whole batch has no new one."""
        seen: set[bytes] = set()
        while True:
            x, layers = self.batch()
            if not len(x):
                continue
            thetas = [layer.theta.reshape(len(x), -1) for layer in layers]
            keys = [numbers.tobytes() for numbers in np.hstack([x, *thetas])]
            if seen.issuperset(keys):
                seen.clear()
            for index, key in enumerate(keys):
                if key not in seen:
                    seen.add(key)
                    yield self._question(index, x, layers)

    def batch(self) -> tuple[Array, list[_Drawn]]:
        """The inputs and the layers of those questions that became fair."""
        first = self.stages[0]
        x = self.random.choice(_INPUTS, (_BATCH, first.layer.inputs))
        below = by_hand.given(x, routes=len(first.mistakes))
        layers: list[_Drawn] = []
        for stage in self.stages:
            drawn, is_fair = self._layer(stage, below)
            x = x[is_fair]
            layers = [layer.of(is_fair) for layer in [*layers, drawn]]
            below = layers[-1].a
        return x, layers

    def _layer(self, stage: Stage, below: Values) -> tuple[_Drawn, Mask]:
        """A layer for each question, and whether all its units are fair."""
        questions = len(below.value)
        theta = np.empty((questions, *stage.layer.theta.shape))
        is_unfair = np.ones((questions, stage.layer.units), dtype=bool)
        routes = deciding_routes(stage)  # the others are worked out only once, at the end
        short_stage = narrowed(stage, routes)
        short_below = below.along(routes)
        is_last = stage is self.stages[-1]
        for _ in range(_ROUNDS):
            unfinished = np.flatnonzero(is_unfair.any(axis=1))
            if not len(unfinished):
                break
            owners, _ = np.nonzero(is_unfair)  # the question of each unfair unit
            theta[is_unfair] = self._weights(stage, below.value[owners, RIGHT])
            fed = short_below.of(unfinished)
            fair = self._fair_units(short_stage, theta[unfinished], fed, is_last)
            is_unfair[unfinished] = ~fair
        z = by_hand.sums(stage, theta, below)
        a = by_hand.activations(stage, z)
        return _Drawn(theta, z, a), np.asarray(~is_unfair.any(axis=1))

    def _weights(self, stage: Stage, fed: Array) -> Array:
        """A row of theta for each row of inputs: of several tries, one that is not saturated."""
        units, inputs = fed.shape
        choices = _SMALL if stage is self.stages[0] else self.later_weights
        bias = self.random.choice(_SMALL, (units, _TRIES))
        weights = self.random.choice(choices, (units, _TRIES, inputs))
        z = bias + np.einsum("utk,uk->ut", weights, fed)
        low, high = fairness.lively_range(stage.layer)
        first_lively = ((low <= z) & (z <= high)).argmax(axis=1)
        chosen = np.arange(units), first_lively
        return np.column_stack([bias[chosen], weights[chosen]])

    def _fair_units(self, stage: Stage, theta: Array, below: Values, is_last: bool) -> Mask:
        z = by_hand.sums(stage, theta, below)
        a = by_hand.activations(stage, z)
        fair = fairness.is_fair(stage, z, a)
        if not is_last:
            fair &= fairness.passes_something_on(a)
        elif self.has_classes:
            fair &= fairness.has_clear_winner(z, a)
        return fair

    def _question(self, index: int, x: Array, layers: list[_Drawn]) -> Question:
        asked = []
        for stage, drawn in zip(self.stages, layers, strict=True):
            z = _gaps(drawn.z, index, stage.visits["z"])
            a = _gaps(drawn.a, index, stage.visits["a"])
            asked.append(AskedLayer(drawn.theta[index].tolist(), z, a))
        winner = _winner(asked[-1].z) if self.has_classes else None
        return Question(x[index].tolist(), asked, winner)


def _winner(z: list[Gap]) -> int:
    """The largest z wins. A single unit has two classes, and compares its z with 0."""
    scores = [gap.value for gap in z]
    if len(scores) == 1:
        scores.insert(0, 0)
    return scores.index(max(scores))


def _gaps(values: Values, index: int, visits: list[Visit]) -> list[Gap]:
    """The gap of each unit in one question, with numbers as short as a key has them."""
    exact = values.value[index].T  # units × routes
    short = exact.round(PLACES) + 0.0  # adding 0 turns −0 into 0
    needed = values.margin[index].T + _KEY_ROUNDING
    margins = np.ceil(needed * _MARGIN_STEPS) / _MARGIN_STEPS
    are_exact = abs(exact - short)[:, RIGHT] < NOISE

    gaps = []
    units = zip(short.tolist(), margins.tolist(), are_exact.tolist(), strict=True)
    for value, margin, is_exact in units:
        slips: list[Slip] = []
        gap = Gap(value[RIGHT], margin[RIGHT], is_exact, slips)
        for visit in visits:
            slip = Slip(value[visit.route], margin[visit.route], visit.mistake, visit.is_carried)
            if _is_new(slip, gap):
                slips.append(slip)
        gaps.append(gap)
    return gaps


def _is_new(slip: Slip, gap: Gap) -> bool:
    """Whether it is clear of every right answer, and the gap has nothing to say of it yet."""
    is_clear = abs(slip.value - gap.value) > slip.margin + gap.margin + NOISE
    return is_clear and not any(_covers(other, slip) for other in gap.slips)


def _covers(outer: Slip, inner: Slip) -> bool:
    return abs(inner.value - outer.value) + inner.margin <= outer.margin + NOISE
