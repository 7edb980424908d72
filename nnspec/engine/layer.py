"""One weight matrix and its activation. Arrays here have a row per unit and a column per example."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from nnspec.engine.activations import Activation, Array, Indices
from nnspec.engine.typed import (
    MAX_WHOLE,
    Decimals,
    Exact,
    all_nearest,
    all_typed,
    over_one_denominator,
)

_MAX_FOLDED_EXACTLY = 2000  # weights; their common denominator grows with each one


class Scaling(NamedTuple):
    """(x − mean) / std, with a mean and a std per input."""

    mean: Array
    std: Array

    def apply(self, x: Array) -> Array:
        return (x - self.mean[:, None]) / self.std[:, None]

    def on_paper(self) -> tuple[Exact, Exact]:
        return all_typed(self.mean), all_typed(self.std)

    def then(self, later: "Scaling | None") -> "Scaling":
        if later is None:
            return self
        (mean, std), (later_mean, later_std) = self.on_paper(), later.on_paper()
        return _ExactScaling.of(mean + later_mean * std, std * later_std)

    def in_order(self, order: list[int]) -> "Scaling":
        return _ExactScaling.of(*(part[order] for part in self.on_paper()))


class _ExactScaling(Scaling):
    """Nobody typed its mean and std, so it keeps their exact values."""

    exact: tuple[Exact, Exact]

    @classmethod
    def of(cls, mean: Exact, std: Exact) -> "_ExactScaling":
        scaling = cls(all_nearest(mean), all_nearest(std))
        scaling.exact = mean, std
        return scaling

    def on_paper(self) -> tuple[Exact, Exact]:
        return self.exact


@dataclass(frozen=True, eq=False)
class Layer:
    """a = g(weight · x + bias).

    Attributes:
        theta: units × (1 + inputs), bias first.
        activation: The function g.
        scaling: Applied to x first, if there is one.
    """

    theta: Array
    activation: Activation
    scaling: Scaling | None = None
    # The Fractions that theta was rounded from, if it was worked out and not typed.
    source: Exact | None = field(default=None, repr=False)
    weight: Array = field(init=False, repr=False)
    bias: Array = field(init=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "weight", self.theta[:, 1:])
        object.__setattr__(self, "bias", self.theta[:, :1])
        if self.source is not None and not np.array_equal(all_nearest(self.source), self.theta):
            object.__setattr__(self, "source", None)  # a copy with other weights

    @property
    def inputs(self) -> int:
        return int(self.theta.shape[1]) - 1

    @property
    def units(self) -> int:
        return len(self.theta)

    def on_paper(self) -> Exact:
        """theta in Fractions."""
        return all_typed(self.theta) if self.source is None else self.source

    @cached_property
    def whole_theta(self) -> tuple[Exact, int]:
        """theta on paper, as numerators and one denominator."""
        numerators, denominator = over_one_denominator(self.on_paper().flat)
        return numerators.reshape(self.theta.shape), denominator

    @cached_property
    def decimals(self) -> Decimals:
        return Decimals.of(self.theta, self.source is None or self.source == all_typed(self.theta))

    @cached_property
    def has_short_weights(self) -> bool:
        """Whether any unit has only short decimals, as in a network that was built by hand."""
        return bool((self.decimals.digits < MAX_WHOLE).all(axis=1).any())

    @cached_property
    def first_twins(self) -> Indices:
        """For each unit, the first that has the very same weights."""
        first: dict[object, int] = {}
        rows = map(bytes, self.theta + 0.0) if self.source is None else map(tuple, self.source)
        return np.array([first.setdefault(row, unit) for unit, row in enumerate(rows)])

    def unscaled(self) -> "Layer":
        """The same function but for rounding, with the scaling folded into the weights."""
        if self.scaling is None:
            return self
        return Layer(_folded(self.theta, *self.scaling), self.activation)

    @staticmethod
    def side_by_side(layers: Sequence["Layer"]) -> "Layer":
        """One layer with the units of all. Their scalings are folded in, exactly unless they are large."""
        are_typed = all(layer.scaling is None and layer.source is None for layer in layers)
        if are_typed or sum(layer.theta.size for layer in layers) > _MAX_FOLDED_EXACTLY:
            return Layer(np.vstack([layer.unscaled().theta for layer in layers]), layers[0].activation)
        source = np.vstack(
            [_folded(k.on_paper(), *k.scaling.on_paper()) if k.scaling else k.on_paper() for k in layers]
        )
        return Layer(all_nearest(source), layers[0].activation, source=source)


def _folded(theta: Exact, mean: Exact, std: Exact) -> Exact:
    weight = theta[:, 1:] / std
    return np.hstack([theta[:, :1] - weight @ mean[:, None], weight])
