"""Seeded networks and inputs on which mistakes show, even when only the labels can be seen."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import pairwise, product

import numpy as np

from nnspec.engine.activations import SIGMOID, Array, Indices
from nnspec.engine.layer import Layer
from nnspec.engine.network import Network

Sizes = tuple[int, int, int]  # inputs, hidden units, outputs

COURSE_SIZES = (400, 25, 10)
COURSE_ROWS = 5000
# The two largest outputs of a row are at least this far apart, so that even float32 finds the right label.
_MIN_LEAD = 1e-4
_HUGE = 1000  # exp overflows past 710


@dataclass(frozen=True, eq=False)
class Trial:
    """Weights and rows. `kind` says what is special about them, in the name of the mistake that it finds."""

    thetas: tuple[Array, ...]
    x: Array
    kind: str = ""

    @cached_property
    def layers(self) -> list[tuple[Array, Array]]:
        """The right z and a of each layer."""
        trace = Network(tuple(Layer(theta, SIGMOID) for theta in self.thetas)).trace(self.x)
        return list(zip(trace.z, trace.a, strict=True))

    @property
    def outputs(self) -> Array:
        return self.layers[-1][1]

    @property
    def leads(self) -> Array:
        return np.diff(np.sort(self.outputs))[:, -1]

    @property
    def y(self) -> Indices:
        """Labels from 0. The network disagrees with every third, so returning `y` is no answer."""
        disagrees = np.arange(len(self.x)) % 3 == 1
        labels: Indices = (self.outputs.argmax(axis=1) + disagrees) % self.outputs.shape[1]
        return labels


def _shapes(sizes: Sizes, depth: int) -> list[tuple[int, int]]:
    inputs, hidden, outputs = sizes
    widths = [inputs, *range(hidden, hidden + depth - 1), outputs]
    return [(after, before + 1) for before, after in pairwise(widths)]


@lru_cache(64)
def make_trial(sizes: Sizes, depth: int, rows: int, kind: str = "", seed: int = 0) -> Trial:
    """A network in which every class can win, with half its rows close to a decision boundary."""
    random = np.random.default_rng([*sizes, depth, rows, seed])
    x = random.normal(0.3, 1, (rows + 400, sizes[0]))
    x = (2 * x).round() if kind == "whole_numbers" else x
    thetas: tuple[Array, ...] = ()
    for shape in _shapes(sizes, depth):
        a = Trial(thetas, x).outputs if thetas else x
        theta = random.normal(0, 1.5 / np.sqrt(a.var(axis=0).sum()), shape)
        theta[:, 0] = random.normal(0, 0.3, len(theta)) - theta[:, 1:] @ a.mean(axis=0)
        thetas += (theta,)
    if kind == "overflow":
        thetas[-(seed % 2)][:] *= _HUGE
    pool = Trial(thetas, x)
    usable = pool.leads > _MIN_LEAD
    if kind == "overflow":  # a small difference of huge terms would be unfair to float32
        usable &= np.abs(pool.layers[-(seed % 2)][0]).min(axis=1) > 30
    found = np.flatnonzero(usable)
    closest = found[np.argsort(pool.leads[found])[: rows // 2]]
    chosen = np.concatenate([closest, np.setdiff1d(found, closest)])[:rows]
    return Trial(thetas, x[random.permutation(chosen)], kind)


def plain_trials(depth: int) -> list[Trial]:
    """The first has sizes that all differ, so the shape of a returned array says what it is."""
    table = [((4, 7, 3), 40), ((2, 5, 4), 300), ((6, 8, 10), 120), ((5, 3, 2), 30), (COURSE_SIZES, 20)]
    return [make_trial(sizes, depth, rows) for sizes, rows in table]


def special_trials(depth: int, any_depth: bool) -> list[Trial]:
    trials = [make_trial((4, 7, 3), depth, 1, "one_row", seed) for seed in range(4)]
    whole = make_trial((4, 7, 3), depth, 40, "whole_numbers")
    trials += [replace(whole, kind=""), whole]  # as floats first, so that only the type can be to blame
    trials += [make_trial((4, 7, 3), depth, 40, "overflow", seed) for seed in range(2)]
    return trials + [make_trial((4, 7, 3), other, 40, "depth") for other in (3, 4, 6, 1) if any_depth]


def smaller_trials(failed: Trial) -> Iterator[Trial]:
    """Trials of the same kind that can be worked by hand, smallest first."""
    random = np.random.default_rng(0)
    ladder = [((2, 2, 2), 1), ((2, 2, 3), 1), ((2, 2, 2), 2), ((2, 3, 10), 1)]
    for (sizes, rows), attempt in product(ladder, range(50)):
        shapes = _shapes(sizes, len(failed.thetas))
        thetas = tuple(random.choice([-2.0, -1, 1, 2], shape) for shape in shapes)
        x = random.choice([-2.0, -1, 1, 2], (rows, sizes[0]))
        if failed.kind == "overflow":
            (x, thetas[-1])[attempt % 2][:] *= _HUGE
        trial = Trial(thetas, x, failed.kind)
        if trial.leads.min() > 0.01:
            yield trial
    yield from (replace(failed, x=row[None]) for row in failed.x[:50])
