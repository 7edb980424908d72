"""A training run to be watched: small steps of Adam (Kingma and Ba, 2015), each on all the rows.

Unlike `fit`, it trains the very network that is shown, from one start, and may well fail.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import inf
from typing import NamedTuple

import numpy as np

from nnspec.engine.activations import SOFTMAX, Activation, Array
from nnspec.engine.forward import forward
from nnspec.engine.layer import Layer, Scaling, count_weights
from nnspec.fit.backward import backward, matrices
from nnspec.fit.targets import Targets, centre_and_spread

# How much of Adam's running means of the gradient, and of its square, each step keeps.
_KEEP_MEAN = 0.9
_KEEP_SQUARE = 0.999
_LEAST_SLOPE = 1e-8  # so that Adam does not magnify mere rounding into a full step
# Random weights suit inputs of about −1 to 1. Inputs beyond these limits are scaled.
_MAX_INPUT = 2
_MIN_SPREAD = 0.25


class Plan(NamedTuple):
    """How to train. With `identical`, a hidden layer's units start as copies of its first."""

    seed: int
    identical: bool
    steps: int
    rate: float


class History(NamedTuple):
    """The layers before the first step and after each, and their mean squared errors."""

    layers: list[list[Layer]]
    errors: list[float]


@np.errstate(all="ignore")
def train(model: Sequence[Layer], targets: Targets, plan: Plan) -> History:
    """From `model` come the sizes, the activations and the inputs' scaling, but no weights."""
    shapes = [layer.theta.shape for layer in model]
    scaling = model[0].scaling or _scaling(targets.x)
    x = np.ascontiguousarray(targets.x.T)
    low, high = aims(targets, model[-1].activation)
    weights = count_weights(model)
    # Only RandomState promises the same numbers in every version of NumPy.
    flat = np.random.RandomState(plan.seed).uniform(-1, 1, weights)
    mean = np.zeros_like(flat)
    square = np.zeros_like(flat)
    history = History([], [])
    for step in range(1, plan.steps + 2):  # one more pass records the result of the last step
        thetas = matrices(flat, shapes)
        if plan.identical:
            _copy_first_units(thetas)
        layers = [Layer(thetas[0], model[0].activation, scaling)]
        for theta, like in zip(thetas[1:], model[1:], strict=True):
            layers.append(Layer(theta, like.activation))
        error, gradient = error_and_gradient(layers, x, low, high)
        history.layers.append(layers)
        history.errors.append(error)

        mean = _KEEP_MEAN * mean + (1 - _KEEP_MEAN) * gradient
        square = _KEEP_SQUARE * square + (1 - _KEEP_SQUARE) * gradient**2
        # The means start at 0, so each is divided by the share of it that is filled so far.
        size = np.sqrt(square / (1 - _KEEP_SQUARE**step)) + _LEAST_SLOPE
        flat = flat - plan.rate * mean / (1 - _KEEP_MEAN**step) / size
    return history


@np.errstate(invalid="ignore")
def aims(targets: Targets, g: Activation) -> tuple[Array, Array]:
    """The least and the most that each output may be with no error, as outputs × rows.

    An interval aims at its middle. One with a single end aims 0.5 past that end, so true is 1 and
    false is 0. A class counts as true on its own unit, and as false on the others.
    """
    is_free = np.isinf(targets.low) & np.isinf(targets.high)
    low = np.where(is_free & (targets.side > 0), g.middle, targets.low)
    high = np.where(is_free & (targets.side < 0), g.middle, targets.high)
    has_low = np.isfinite(low)
    has_high = np.isfinite(high)
    start = np.where(has_low, low, high - 1)
    end = np.where(has_high, high, low + 1)
    aim = (start / 2 + end / 2).clip(g.low, g.high)
    return np.where(has_low, aim, -inf).T, np.where(has_high, aim, inf).T


def error_and_gradient(
    layers: Sequence[Layer], x: Array, low: Array, high: Array
) -> tuple[float, Array]:
    """The mean squared distance of the outputs from their aims, and its slope along each weight."""
    z, a = zip(*forward(layers, x), strict=True)
    miss = a[-1] - a[-1].clip(low, high)
    has_aim = np.isfinite(low) | np.isfinite(high)  # a row may leave an output free
    aim_count = max(int(has_aim.sum()), 1)
    error = float(np.vdot(miss, miss)) / aim_count

    delta = 2 * miss / aim_count
    g = layers[-1].activation
    if g.couples:  # softmax, or its logarithm
        shares = SOFTMAX.apply(z[-1].copy())
        if g == SOFTMAX:
            delta *= shares
        delta -= shares * delta.sum(axis=0)
    else:
        delta *= g.slope_at(z[-1])
    scaling = layers[0].scaling
    scaled_x = x if scaling is None else scaling.apply(x)
    slopes = [layer.activation.slope_at(z[k]) for k, layer in enumerate(layers[:-1])]
    return error, backward(layers, [scaled_x, *a], delta, slopes)


def _copy_first_units(thetas: list[Array]) -> None:
    """Gives each hidden unit the weights, in and out, of the first in its layer.

    On paper the copies stay equal. BLAS may round each in its own way, so every step copies again.
    """
    for theta, after in pairwise(thetas):
        theta[1:] = theta[0]
        after[:, 2:] = after[:, 1:2]  # column 0 is the bias


def _scaling(x: Array) -> Scaling | None:
    centre, spread = centre_and_spread(x)
    if np.abs(x).max() <= _MAX_INPUT and spread.min() >= _MIN_SPREAD:
        return None
    return Scaling(centre, spread)
