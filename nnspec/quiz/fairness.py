"""Which units make a fair question. Each test gives a mask of questions × units."""

from itertools import combinations

import numpy as np

from nnspec.engine.activations import SIGMOID, SOFTMAX, TANH, Array, Mask
from nnspec.engine.layer import Layer
from nnspec.present.numbers import is_squashed
from nnspec.quiz.by_hand import NOISE, Values
from nnspec.quiz.routes import RIGHT, Stage, Visit

APART = 0.05  # from any honest answer to any answer of a mistake in that step
TOLD_APART = 0.005  # between any other two answers; the key widens each margin a little
MAX_MARGIN = 0.2  # a wider one would pass too many wrong answers

_LEAST_Z = 0.2  # nearer to 0, a sign would hardly matter
_LEAST_SHARE = 0.05  # of a unit of softmax
_MANY_SHARES = 6  # with so many units, one large z would leave the others too little


def lively_range(layer: Layer) -> tuple[float, float]:
    """The z at which a unit is not saturated, and its numbers stay small."""
    g = layer.activation
    if g == SIGMOID:
        return -2.9, 2.9  # a stays a twentieth of its range away from both ends
    if g == TANH:
        return -1.45, 1.45  # the same
    if g == SOFTMAX and layer.units >= _MANY_SHARES:
        return -1, 1
    if g.couples:
        return -1.5, 1.5
    if g.is_curved:
        return -2.5, 6  # these flatten out only on the left
    return -6, 6


def is_fair(stage: Stage, z: Values, a: Values) -> Mask:
    g = stage.layer.activation
    fair = _is_lively(stage.layer, z, a)
    fair &= _is_varied(z.value[:, RIGHT])
    fair &= z.margin[:, RIGHT] <= MAX_MARGIN
    fair &= a.margin[:, RIGHT] <= MAX_MARGIN
    fair &= _mistakes_show(stage.visits["z"], z, may_agree=False)
    # relu, for one, gives the same a for many z, and leaves a positive z as it is.
    fair &= _mistakes_show(stage.visits["a"], a, may_agree=not is_squashed(g))
    return fair


def passes_something_on(a: Values) -> Mask:
    """A hidden layer of zeros would leave the next layer nothing to multiply."""
    is_on = a.value[:, RIGHT] != 0
    return np.broadcast_to(is_on.any(axis=1, keepdims=True), is_on.shape)


def has_clear_winner(z: Values, a: Values) -> Mask:
    """The unit with the largest z has the largest a too, however they were rounded."""
    value, margin = a.value[:, RIGHT], a.margin[:, RIGHT]
    is_winner = z.value[:, RIGHT].argmax(axis=1)[:, None] == np.arange(value.shape[1])
    least_of_winner = (value - margin)[is_winner]
    is_behind = value + margin + TOLD_APART <= least_of_winner[:, None]
    clear: Mask = is_winner | is_behind
    return clear


def _is_lively(layer: Layer, z: Values, a: Values) -> Mask:
    """Neither saturated nor at 0."""
    value = z.value[:, RIGHT]
    low, high = lively_range(layer)
    lively: Mask = (low <= value) & (value <= high)
    lively &= abs(value) - z.margin[:, RIGHT] >= _LEAST_Z
    if layer.activation == SOFTMAX:
        lively &= a.value[:, RIGHT] >= _LEAST_SHARE
    return lively


def _is_varied(z: Array) -> Mask:
    """Neighbours have different sums, and a layer has both signs."""
    varied = np.ones(z.shape, dtype=bool)
    if z.shape[1] > 1:
        varied[:, 1:] = abs(np.diff(z)) > NOISE
        varied[:, 0] = (z > 0).any(axis=1) & (z < 0).any(axis=1)
    return varied


def _mistakes_show(visits: list[Visit], values: Values, may_agree: bool) -> Mask:
    """Whether each mistake that must show is apart from the right answer, and from the others."""
    visits = [visit for visit in visits if visit.must_show]
    routes = [visit.route for visit in visits]
    wrong = values.value[:, routes]
    wrong_margin = values.margin[:, routes]
    distance = abs(wrong - values.value[:, [RIGHT]])
    is_idle = (distance < NOISE) & may_agree  # it changes nothing here, so it is not named

    room = distance - wrong_margin - values.margin[:, [RIGHT]]
    needed = np.array([TOLD_APART if visit.is_carried else APART for visit in visits])
    shows = is_idle | (room >= needed[:, None])

    first, second = _rivals(visits)
    between = abs(wrong[:, first] - wrong[:, second])
    room = between - wrong_margin[:, first] - wrong_margin[:, second]
    is_distinct = is_idle[:, first] | is_idle[:, second] | (room >= TOLD_APART)

    return np.asarray(shows.all(axis=1) & is_distinct.all(axis=1))


def _rivals(visits: list[Visit]) -> tuple[list[int], list[int]]:
    """The pairs of different mistakes, by their positions in this list."""
    firsts, seconds = [], []
    for (i, one), (k, other) in combinations(enumerate(visits), 2):
        if one.mistake is not other.mistake:
            firsts.append(i)
            seconds.append(k)
    return firsts, seconds
