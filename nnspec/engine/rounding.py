"""How far a forward pass in floats can be from its value on paper.

An error of 0 means that the value on paper is the float's own typed form. Arrays here have a row per unit
and a column per example. Callers silence NumPy's warnings.
"""

from collections.abc import Iterable, Iterator, Sequence
from math import inf, sqrt
from typing import NamedTuple

import numpy as np

from nnspec.engine.activations import Array
from nnspec.engine.activations.intervals import EPS
from nnspec.engine.forward import forward
from nnspec.engine.layer import Layer
from nnspec.engine.typed import MAX_WHOLE, Decimals, are_short

UNDERFLOW = 1e-200  # more than any sum loses near 0, and large enough not to slow the processor
_SMALLEST_NORMAL = 2.3e-308
_NEAR_OVERFLOW = 1e280

SHALLOW = 3  # up to this many layers, every error is the worst case
_NEGLIGIBLE = 1e-9
_NUDGE = 100
_STILL_NEAR = 1e-3

_EPS32 = float(np.finfo(np.float32).eps)
_TINY32 = float(np.finfo(np.float32).tiny)


class FloatValues(NamedTuple):
    """What one layer computed, and how far each number can be from its value on paper."""

    z: Array
    a: Array
    z_error: Array
    a_error: Array


def sum_error(layer: Layer, size: Array, error: Array | float) -> Array:
    """The most that z can be off, when each input is at most `size` and is itself off by at most `error`."""
    if layer.scaling is not None:
        mean, std = np.abs(layer.scaling)[:, :, None]
        size, error = (size + mean) / std, (error + UNDERFLOW) / std
    relative = _relative_error(layer)
    theta = np.abs(layer.theta) + _SMALLEST_NORMAL * (layer.theta != 0)
    z_error: Array = theta[:, 1:] @ (relative * size + error + UNDERFLOW)
    z_error += relative * theta[:, :1] + UNDERFLOW
    return z_error


def _relative_error(layer: Layer) -> float:
    # A term is rounded by EPS / 2 in each addition, and a few more times as it is read and scaled.
    # This is about twice that, so it also covers the rounding of the bound itself.
    return EPS * (layer.inputs + 5)


def with_errors(layers: Sequence[Layer], x: Array) -> list[FloatValues]:
    """A forward pass, with the error of every z and a."""
    passed: list[FloatValues] = []
    fed, fed_error = x, np.zeros(())
    for layer, (z, a) in zip(layers, forward(layers, x), strict=True):
        z_error = np.fmin(sum_error(layer, np.abs(fed), fed_error), inf)  # 0 · inf is NaN
        # A curve is exact only at 0, so its sums need care only if they cancel or choose a class.
        has_classes = layer is layers[-1] and layer.units > 1
        could_tie = has_classes or not layer.activation.is_curved or (z_error > _NEGLIGIBLE * np.abs(z)).any()
        if could_tie and _make_exact(layer, fed, fed_error, z, z_error):
            a[:] = layer.activation.apply(z.copy())
        passed.append(FloatValues(z, a, z_error, layer.activation.error(z, a, z_error)))
        fed, fed_error = a, passed[-1].a_error
    if any((values.z_error > _NEGLIGIBLE).any() for values in passed[SHALLOW:]):
        measured = measured_errors(layers, x, [values[:2] for values in passed], tries=2)
        for layer, (z, a, z_error, a_error), error in zip(layers, passed, measured, strict=True):
            np.minimum(z_error, error, out=z_error)
            a_error[:] = layer.activation.error(z, a, z_error)
    return passed


def _make_exact(layer: Layer, fed: Array, fed_error: Array, z: Array, z_error: Array) -> bool:
    """Adds short decimals again as whole numbers, which is exact. Says whether it tried."""
    known = (fed_error == 0) & (layer.scaling is None)
    # A sum can be exact if it has no weights, no inputs but zeros, or short weights and exact inputs.
    if layer.weight.any(axis=1).all() and not (
        known.any() and (layer.has_short_weights or not fed.any(axis=0).all())
    ):
        return False
    (theta, theta_scale), (inputs, input_scale) = layer.decimals, Decimals.of(fed, known)
    weight, bias, scale = theta[:, 1:], theta[:, :1] * input_scale, theta_scale * input_scale
    sums = weight @ inputs + bias
    exact = (np.abs(weight) @ np.abs(inputs) + np.abs(bias) < MAX_WHOLE) & are_short(sums, scale)
    exact &= np.isfinite(z)
    np.copyto(z, sums / scale, where=exact)
    np.copyto(z_error, 0.0, where=exact)
    return True


def measured_errors(
    layers: Sequence[Layer], x: Array, passed: Iterable[tuple[Array, Array]], tries: int
) -> Iterator[Array]:
    """The error of each z in a deep network, where the worst case grows about tenfold with each layer.

    The pass is repeated with every z nudged at random, both ways, by a hundred times the most that its own
    sum can round. Whatever would magnify a rounding error magnifies the nudges too (small-sample condition
    estimation: Kenney and Laub, 1994). That holds for small moves only, so other rows get infinity.
    """
    random = np.random.default_rng(0)
    others = [forward(layers, x) for _ in range(2 * tries)]
    stayed_near = np.ones(x.shape[1], dtype=bool)
    for layer, (z, a), *nudged in zip(layers, passed, *others, strict=True):
        nudge = _NUDGE * sum_error(layer, np.abs(x), 0.0)
        shape = (tries, layer.units, 1)
        ways = random.choice([-1, 1], shape) * random.uniform(1, 2, shape)
        moved = np.zeros_like(z)
        for (other_z, other_a), way in zip(nudged, [*ways, *-ways], strict=True):
            np.maximum(moved, np.abs(other_z - z), out=moved)
            other_a[:] = layer.activation.apply(other_z + way * nudge)
        moved += nudge
        stayed_near &= moved.max(axis=0) <= _STILL_NEAR * (1 + np.abs(z).max(axis=0))
        yield np.where(stayed_near, moved, inf)
        if layer.activation.jumps:  # two steps that both flip could cancel
            stayed_near &= (np.abs(z) > moved).all(axis=0)
        x = a


def safe_margin(layers: Sequence[Layer], reach: float) -> float:
    """A distance beyond the errors of any two outputs or last sums, while no |x| is above `reach`.

    It is infinite if a unit could jump, or a sum overflow.
    """
    error = z_error = 0.0
    for layer in layers:
        g, size = layer.activation, np.full((layer.inputs, 1), reach)
        own_error = float(sum_error(layer, size, 0.0).max())
        z_error = own_error + float(sum_error(layer, size, error).max())  # twice, for a folded scaling
        if g.jumps or not z_error < _NEAR_OVERFLOW:
            return inf
        largest_z = own_error / _relative_error(layer)
        reach = min(1 + g.steepest * largest_z, max(-g.low, g.high))
        error = g.steepest * z_error + _curve_error(layer) * reach
    return 4 * max(error, z_error)


def measured_margin(layers: Sequence[Layer], x: Array) -> float:
    """The same as `safe_margin`, for these rows of a deep network. It tries only once, so it allows more."""
    *_, error = measured_errors(layers, x, forward(layers, x), tries=1)
    last = layers[-1]
    return _NUDGE * (float(error.max()) * max(1, last.activation.steepest) + _curve_error(last))


def _curve_error(layer: Layer) -> float:
    """The relative error of the activation itself. A softmax also adds up all its units."""
    return layer.activation.precision + EPS * (layer.units + 4)


def float32_error_of(layers: Sequence[Layer], fed: Array, passed: Iterable[tuple[Array, Array]]) -> Array:
    """How far the outputs may well be if the same layers run in float32. `passed` has each z and a.

    This is an estimate, not the worst case: separate errors add as squares. A step is taken not to flip.
    """
    error = np.zeros_like(fed)
    for layer, (z, a) in zip(layers, passed, strict=True):
        g = layer.activation
        if layer.scaling is not None:
            error = np.hypot(error, 4 * _EPS32 * fed) / np.abs(layer.scaling.std[:, None])
            fed = layer.scaling.apply(fed)
        relative = 2 * _EPS32 * (2 + sqrt(layer.inputs))
        squares = layer.weight**2 @ ((relative * fed) ** 2 + error**2)
        z_error = np.sqrt(squares + relative**2 * (layer.bias**2 + z**2)) + _TINY32
        # Fast versions of a curve are right only to the last digits of 1, however small it is.
        own_error = 4 * _EPS32 * np.maximum(np.abs(a), g.is_curved)
        fed, error = a, np.zeros_like(a) if g.jumps else g.error(z, a, z_error) + own_error
    return np.nan_to_num(error, posinf=0.0)
