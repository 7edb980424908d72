"""What each known mistake does in one layer. Arrays here have a row per example.

To add a mistake, add it to `CATALOGUE`, and add its words to mistakes.yaml.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import yaml

from nnspec.engine.activations import (
    ACTIVATIONS,
    LINEAR,
    SIGMOID,
    SOFTMAX,
    Activation,
    Array,
)
from nnspec.engine.layer import Layer

Step = Callable[[Layer, Array], Array]
Condition = Callable[[Layer], bool]

_SIGMOID_OF_ONE = 1 / (1 + np.exp(-1))
_USUAL_ACTIVATIONS = ("sigmoid", "tanh", "relu", "softmax", "step")


@cache
def words() -> dict[str, dict[str, dict[str, str]]]:
    """The texts of mistakes.yaml: by name, then by kind, and then by language."""
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    return dict(yaml.load(Path(__file__).with_name("mistakes.yaml").read_bytes(), loader))


def _standardized(layer: Layer, a: Array) -> Array:
    if layer.scaling is None:
        return a
    return layer.scaling.apply(a.T).T


def _products(layer: Layer, a: Array) -> Array:
    return a @ layer.weight.T


def _sums(layer: Layer, a: Array) -> Array:
    return _products(layer, a) + layer.bias.T


def _activated(layer: Layer, z: Array) -> Array:
    return _applied(layer.activation, z)


def _applied(g: Activation, z: Array) -> Array:
    return g.apply(z.T.copy()).T


def _any_layer(layer: Layer) -> bool:
    return True


@dataclass(frozen=True, eq=False)
class Mistake:
    """A layer's three steps, of which one or two are done wrongly.

    Attributes:
        name: Its key in mistakes.yaml. Variants of one mistake share a name.
        prepare: From the layer's inputs to what the weights multiply.
        sums: From that to z.
        activate: From z to a.
        suits: Whether the mistake can be made in a layer at all.
        after: The activation that the layer before must have, if any.
        activation: For `other_activation`, the one that is used in place of the layer's own.
    """

    name: str
    prepare: Step = _standardized
    sums: Step = _sums
    activate: Step = _activated
    suits: Condition = _any_layer
    after: Activation | None = None
    activation: Activation | None = None

    @np.errstate(all="ignore")
    def step(self, layer: Layer, inputs: Array) -> tuple[Array, Array]:
        """z and a of one layer (rows × units), from its inputs (rows × inputs)."""
        z = self.sums(layer, self.prepare(layer, inputs))
        return z, self.activate(layer, z)

    def say(self, kind: str, language: str = "en", **values: str) -> str:
        """One of its texts: `short` is a line, and `long` has the remedy and needs `where`."""
        activation = self.activation.name if self.activation else ""
        return words()[self.name][kind][language].format(activation=activation, **values)


NO_MISTAKE = Mistake("")


def _bias_times(factor: float) -> Step:
    return lambda layer, a: _products(layer, a) + factor * layer.bias.T


def _bias_last(layer: Layer, a: Array) -> Array:
    return a @ layer.theta[:, :-1].T + layer.theta[:, -1]


def _bias_before_product(layer: Layer, a: Array) -> Array:
    return _products(layer, a + layer.bias.T)


def _bias_after_activation(layer: Layer, z: Array) -> Array:
    return _activated(layer, z) + layer.bias.T


def _bias_in_every_term(layer: Layer, a: Array) -> Array:
    return _products(layer, a) + layer.inputs * layer.bias.T


def _first_bias_for_all(layer: Layer, a: Array) -> Array:
    sums: Array = _products(layer, a) + layer.bias[0]
    return sums


def _weight_transposed(layer: Layer, a: Array) -> Array:
    return a @ layer.weight + layer.bias.T


def _theta_transposed(layer: Layer, a: Array) -> Array:
    sums: Array = a @ layer.theta[1:] + layer.theta[0]
    return sums


def _sigmoid_sign(layer: Layer, z: Array) -> Array:
    return _activated(layer, -z)


def _activated_twice(layer: Layer, z: Array) -> Array:
    return _activated(layer, _activated(layer, z))


def _softmax_over_batch(layer: Layer, z: Array) -> Array:
    return _activated(layer, z.reshape(1, -1)).reshape(z.shape)


def _softmax_wrong_axis(layer: Layer, z: Array) -> Array:
    return _activated(layer, z.T).T


def _softmax_without_exp(layer: Layer, z: Array) -> Array:
    shares: Array = z / z.sum(axis=1, keepdims=True)
    return shares


def _unchanged(layer: Layer, values: Array) -> Array:
    return values


def _is_sigmoid(layer: Layer) -> bool:
    return layer.activation == SIGMOID


def _is_softmax(layer: Layer) -> bool:
    return layer.activation == SOFTMAX


def _is_curved(layer: Layer) -> bool:
    return layer.activation != LINEAR


def _has_another_curve(layer: Layer) -> bool:
    return _is_curved(layer) and not _is_sigmoid(layer)


def _has_square_weight(layer: Layer) -> bool:
    return layer.units == layer.inputs > 1


def _has_square_theta(layer: Layer) -> bool:
    return layer.units == layer.inputs + 1


def _other_activation(g: Activation) -> Mistake:
    return Mistake(
        "other_activation",
        activate=lambda layer, z: _applied(g, z),
        suits=lambda layer: layer.activation != g and (layer.units > 1 or not g.couples),
        activation=g,
    )


# The commoner mistakes come first.
CATALOGUE = (
    Mistake("no_bias", sums=_products),
    Mistake("bias_last", sums=_bias_last),
    Mistake("bias_through_sigmoid", sums=_bias_times(_SIGMOID_OF_ONE), after=SIGMOID),
    Mistake("no_sigmoid", activate=_unchanged, suits=_is_sigmoid),
    Mistake("no_activation", activate=_unchanged, suits=_has_another_curve),
    Mistake("sigmoid_sign", activate=_sigmoid_sign, suits=_is_sigmoid),
    Mistake("no_standardize", prepare=_unchanged, suits=lambda layer: layer.scaling is not None),
    Mistake("transposed", sums=_weight_transposed, suits=_has_square_weight),
    Mistake("transposed", sums=_theta_transposed, suits=_has_square_theta),
    *(_other_activation(ACTIVATIONS[name]) for name in _USUAL_ACTIVATIONS),
    Mistake("bias_sign", sums=_bias_times(-1)),
    Mistake("bias_twice", sums=_bias_times(2)),
    Mistake("bias_before_product", sums=_bias_before_product, suits=_has_square_weight),
    Mistake(
        "bias_after_activation", sums=_products, activate=_bias_after_activation, suits=_is_curved
    ),
    Mistake("bias_in_every_term", sums=_bias_in_every_term, suits=lambda layer: layer.inputs > 1),
    Mistake("one_bias_for_all", sums=_first_bias_for_all, suits=lambda layer: layer.units > 1),
    Mistake("sigmoid_formula", activate=lambda layer, z: 1 + np.exp(-z), suits=_is_sigmoid),
    Mistake("sigmoid_formula", activate=lambda layer, z: 1 / (1 - np.exp(-z)), suits=_is_sigmoid),
    Mistake("sigmoid_twice", activate=_activated_twice, suits=_is_sigmoid),
    Mistake("softmax_over_batch", activate=_softmax_over_batch, suits=_is_softmax),
    Mistake("softmax_wrong_axis", activate=_softmax_wrong_axis, suits=_is_softmax),
    Mistake("softmax_without_exp", activate=_softmax_without_exp, suits=_is_softmax),
    Mistake("softmax_not_divided", activate=lambda layer, z: np.exp(z), suits=_is_softmax),
    Mistake("softmax_twice", activate=_activated_twice, suits=_is_softmax),
)

# A column of biases meets one flat example, in W @ x or in x @ W. Either way z becomes a square
# table, so these stand apart from the mistakes that keep every shape.
BROADCASTS = (
    Mistake("bias_broadcast", sums=lambda layer, a: _products(layer, a).T + layer.bias.T),
    Mistake("bias_broadcast", sums=lambda layer, a: _products(layer, a) + layer.bias),
)
