"""One weight matrix and its activation. Arrays have a row per unit and a column per example."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from nnspec.engine.activations import Activation, Array, Indices
from nnspec.engine.typed import (
    Decimals,
    Exact,
    all_nearest,
    all_typed,
    over_one_denominator,
)
from nnspec.numerals import MAX_WHOLE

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
        """One scaling that does this one first, and then the later one."""
        if later is None:
            return self
        mean, std = self.on_paper()
        later_mean, later_std = later.on_paper()
        return _ExactScaling.of(mean + later_mean * std, std * later_std)

    def in_order(self, order: list[int]) -> "Scaling":
        mean, std = self.on_paper()
        return _ExactScaling.of(mean[order], std[order])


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
        # The class is frozen, so a plain assignment would raise.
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
        if self.source is None:
            return Decimals.of(self.theta)
        return Decimals.of(self.theta, is_exact=self.source == all_typed(self.theta))

    @cached_property
    def has_short_weights(self) -> bool:
        """Whether any unit has only short decimals, as in a network that was built by hand."""
        is_short = self.decimals.digits < MAX_WHOLE
        return bool(is_short.all(axis=1).any())

    @cached_property
    def first_twins(self) -> Indices:
        """For each unit, the first that has the very same weights."""
        keys: list[object]
        if self.source is None:
            keys = [row.tobytes() for row in self.theta + 0.0]  # adding 0 turns −0 into 0
        else:
            keys = [tuple(row) for row in self.source]
        first_with_key: dict[object, int] = {}
        return np.array([first_with_key.setdefault(key, unit) for unit, key in enumerate(keys)])

    def unscaled(self) -> "Layer":
        """The same function but for rounding, with the scaling folded into the weights."""
        if self.scaling is None:
            return self
        return Layer(_folded(self.theta, *self.scaling), self.activation)

    @staticmethod
    def side_by_side(layers: Sequence["Layer"]) -> "Layer":
        """One layer with the units of all. Scalings are folded in, exactly if that is cheap."""
        activation = layers[0].activation
        are_typed = all(layer.scaling is None and layer.source is None for layer in layers)
        weights = count_weights(layers)
        if are_typed or weights > _MAX_FOLDED_EXACTLY:
            theta = np.vstack([layer.unscaled().theta for layer in layers])
            return Layer(theta, activation)
        source = np.vstack([_unscaled_on_paper(layer) for layer in layers])
        return Layer(all_nearest(source), activation, source=source)


def count_weights(layers: Sequence[Layer]) -> int:
    """Biases count too."""
    return sum(layer.theta.size for layer in layers)


def _unscaled_on_paper(layer: Layer) -> Exact:
    if layer.scaling is None:
        return layer.on_paper()
    return _folded(layer.on_paper(), *layer.scaling.on_paper())


def _folded(theta: Exact, mean: Exact, std: Exact) -> Exact:
    """The theta that does to x what this one does to (x − mean) / std."""
    weight = theta[:, 1:] / std
    bias = theta[:, :1] - weight @ mean[:, None]
    return np.hstack([bias, weight])
