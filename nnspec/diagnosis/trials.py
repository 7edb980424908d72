"""Seeded networks and inputs on which mistakes show, even when only the labels can be seen."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import pairwise, product

import numpy as np

from nnspec.engine.activations import SIGMOID, Activation, Array, Indices
from nnspec.engine.layer import Layer
from nnspec.engine.network import Network
from nnspec.mistakes.changes import NO_CHANGE

Sizes = tuple[int, int, int]  # inputs, hidden units, outputs
Activations = tuple[Activation, ...]

COURSE_SIZES = (400, 25, 10)
COURSE_ROWS = 5000
_SPARE_ROWS = 400  # the rows near a decision boundary are chosen from so many more
_SPARE_NUMBERS = 400_000  # but from fewer if each row is a large image
_MIN_LEAD = 1e-4  # of the winning class, so that even float32 finds the right label
_HUGE = 1000  # exp overflows past 710
_SATURATED = 30  # past this z, a sigmoid is 0 or 1 in float32 and in float64 alike
_HAND_NUMBERS = (-2.0, -1.0, 1.0, 2.0)


@dataclass(frozen=True, eq=False)
class Trial:
    """A network, and rows for it. `kind` names the mistake that a special trial looks for."""

    thetas: tuple[Array, ...]
    x: Array
    activations: Activations
    kind: str = ""

    def network(self, activations: Activations) -> Network:
        return Network(tuple(map(Layer, self.thetas, activations)))

    @cached_property
    def layers(self) -> list[tuple[Array, Array]]:
        """The right z and a of each layer."""
        return NO_CHANGE.forward(self.network(self.activations), self.x)

    @property
    def outputs(self) -> Array:
        return self.layers[-1][1]

    @property
    def leads(self) -> Array:
        """How far each row is from getting another label."""
        if self.outputs.shape[1] == 1:
            return np.abs(self.layers[-1][0][:, 0])
        ranked = np.sort(self.outputs)
        return ranked[:, -1] - ranked[:, -2]

    @cached_property
    def y(self) -> Indices:
        """Labels from 0. The network disagrees with every third, so returning `y` is no answer."""
        disagrees = np.arange(len(self.x)) % 3 == 1
        labels: Indices = (self.outputs.argmax(axis=1) + disagrees) % self.outputs.shape[1]
        return labels


def sigmoids(depth: int) -> Activations:
    return (SIGMOID,) * depth


def balanced_thetas(
    widths: tuple[int, ...], activations: Activations, x: Array, random: np.random.Generator
) -> tuple[Array, ...]:
    """Weights under which no unit saturates on these rows, and every class can win."""
    thetas = []
    a = x
    for (inputs, units), g in zip(pairwise(widths), activations, strict=True):
        spread = np.sqrt(a.var(axis=0).sum()) or 1
        weight = random.normal(0, 1.5 / spread, (units, inputs))
        bias = random.normal(0, 0.3, units) - weight @ a.mean(axis=0)
        thetas.append(np.column_stack([bias, weight]))
        a = g.apply((a @ weight.T + bias).T).T
    return tuple(thetas)


def spare_rows(rows: int, inputs: int, random: np.random.Generator) -> Array:
    spare = min(_SPARE_ROWS, 1 + _SPARE_NUMBERS // inputs)
    return random.normal(0.3, 1, (rows + spare, inputs))


def telling_rows(pool: Trial, rows: int, random: np.random.Generator) -> Trial:
    """So many of its rows, of which half lie close to a decision boundary."""
    is_clear = pool.leads > _MIN_LEAD
    usable = np.flatnonzero(is_clear) if is_clear.sum() >= rows else np.arange(len(pool.x))
    closest = usable[np.argsort(pool.leads[usable])[: rows // 2]]
    chosen = np.concatenate([closest, np.setdiff1d(usable, closest)])[:rows]
    return replace(pool, x=pool.x[random.permutation(chosen)])


def _widths(sizes: Sizes, depth: int) -> tuple[int, ...]:
    inputs, hidden, outputs = sizes
    return (inputs, *range(hidden, hidden + depth - 1), outputs)


@lru_cache(64)
@np.errstate(all="ignore")
def make_trial(
    sizes: Sizes, activations: Activations, rows: int, kind: str = "", seed: int = 0
) -> Trial:
    depth = len(activations)
    random = np.random.default_rng([*sizes, depth, rows, seed])
    x = spare_rows(rows, sizes[0], random)
    if kind == "whole_numbers":
        x = (2 * x).round()
    thetas = balanced_thetas(_widths(sizes, depth), activations, x, random)
    pool = Trial(thetas, x, activations, kind)
    if kind == "overflow":
        pool = _with_huge_sums(pool, layer=-1 if seed % 2 else 0)
    return telling_rows(pool, rows, random)


def _with_huge_sums(pool: Trial, layer: int) -> Trial:
    thetas = list(pool.thetas)
    thetas[layer] = thetas[layer] * _HUGE
    huge = replace(pool, thetas=tuple(thetas))
    # A small difference of huge terms would be unfair to float32.
    z, _ = huge.layers[layer]
    is_fair = (np.abs(z).min(axis=1) > _SATURATED) & (huge.leads > _MIN_LEAD)
    return replace(huge, x=huge.x[is_fair])


def plain_trials(activations: Activations) -> list[Trial]:
    """The first has sizes that all differ, so the shape of a returned array says what it is."""
    return [
        make_trial((4, 7, 3), activations, rows=40),
        make_trial((2, 5, 4), activations, rows=300),
        make_trial((6, 8, 10), activations, rows=120),
        make_trial((5, 3, 2), activations, rows=30),
        make_trial(COURSE_SIZES, activations, rows=20),
    ]


def special_trials(activations: Activations, any_depth: bool) -> list[Trial]:
    sizes = (4, 7, 3)
    trials = [make_trial(sizes, activations, 1, "one_row", seed) for seed in range(4)]
    whole = make_trial(sizes, activations, 40, "whole_numbers")
    trials += [replace(whole, kind=""), whole]  # as floats first, so only the type can be to blame
    if set(activations) == {SIGMOID}:
        trials += [make_trial(sizes, activations, 40, "overflow", seed) for seed in range(2)]
    if any_depth:
        trials += [make_trial(sizes, sigmoids(depth), 40, "depth") for depth in (3, 4, 6, 1)]
    return trials


def smaller_trials(failed: Trial) -> Iterator[Trial]:
    """Trials of the same kind that can be worked by hand, smallest first."""
    random = np.random.default_rng(0)
    ladder = [((2, 2, 2), 1), ((2, 2, 3), 1), ((2, 2, 2), 2), ((2, 3, 10), 1)]
    for (sizes, rows), attempt in product(ladder, range(50)):
        steps = pairwise(_widths(sizes, len(failed.thetas)))
        thetas = [random.choice(_HAND_NUMBERS, (units, inputs + 1)) for inputs, units in steps]
        x = random.choice(_HAND_NUMBERS, (rows, sizes[0]))
        if failed.kind == "overflow" and attempt % 2:
            thetas[-1] *= _HUGE
        elif failed.kind == "overflow":
            x *= _HUGE
        trial = replace(failed, thetas=tuple(thetas), x=x)
        if trial.leads.min() > 0.01:
            yield trial
    for row in failed.x[:50]:
        yield replace(failed, x=row[None])
