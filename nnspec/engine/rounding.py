"""How far a forward pass in floats can be from its value on paper.

An error of 0 means that the value on paper is the float's own typed form. Arrays here have a row
per unit and a column per example. Callers silence NumPy's warnings.
"""

from collections.abc import Iterable, Iterator, Sequence
from math import inf, sqrt
from typing import NamedTuple

import numpy as np

from nnspec.engine.activations import Array, Mask
from nnspec.engine.activations.intervals import EPS
from nnspec.engine.forward import forward
from nnspec.engine.layer import Layer
from nnspec.engine.typed import Decimals, are_short
from nnspec.numerals import MAX_WHOLE

UNDERFLOW = 1e-200  # more than any sum loses near 0, and large enough not to slow the processor
_SMALLEST_NORMAL = 2.3e-308  # the error of a smaller weight is not relative to its size
_NEAR_OVERFLOW = 1e280  # an error this large belongs to a sum that may pass the largest float

SHALLOW = 3  # up to this many layers, every error is the worst case
_NEGLIGIBLE = 1e-9  # a smaller error is not worth the time that it takes to shrink it
_NUDGE = 100  # a sum is nudged by this many times its own rounding error
_STILL_NEAR = 1e-3  # the largest relative move that counts as small

_EPS32 = float(np.finfo(np.float32).eps)
_TINY32 = float(np.finfo(np.float32).tiny)


class FloatValues(NamedTuple):
    """What one layer computed, and how far each number can be from its value on paper."""

    z: Array
    a: Array
    z_error: Array
    a_error: Array


def sum_error(layer: Layer, size: Array, error: Array | float) -> Array:
    """The most that z can be off, when each input is at most `size` and off by at most `error`."""
    if layer.scaling is not None:
        mean = np.abs(layer.scaling.mean)[:, None]
        std = np.abs(layer.scaling.std)[:, None]
        size = (size + mean) / std
        error = (error + UNDERFLOW) / std
    relative = _relative_error(layer)
    theta = np.abs(layer.theta) + _SMALLEST_NORMAL * (layer.theta != 0)
    bias, weight = theta[:, :1], theta[:, 1:]
    z_error: Array = weight @ (relative * size + error + UNDERFLOW)
    z_error += relative * bias + UNDERFLOW
    return z_error


def _relative_error(layer: Layer) -> float:
    # A term is rounded by EPS / 2 in each addition, and a few more times as it is read and scaled.
    # This is about twice that, so it also covers the rounding of the bound itself.
    return EPS * (layer.inputs + 5)


def with_errors(layers: Sequence[Layer], x: Array) -> list[FloatValues]:
    """A forward pass, with the error of every z and a."""
    passed: list[FloatValues] = []
    fed = x
    fed_error = np.zeros(())
    for layer, (z, a) in zip(layers, forward(layers, x), strict=True):
        z_error = sum_error(layer, np.abs(fed), fed_error)
        z_error = np.fmin(z_error, inf)  # NaN, from 0 · inf, becomes infinity
        is_exact_input = (fed_error == 0) & (layer.scaling is None)
        could_tie = _could_tie(layer, z, z_error, is_last=layer is layers[-1])
        if could_tie and _could_be_exact(layer, fed, is_exact_input):
            _add_as_whole_numbers(layer, Decimals.of(fed, is_exact_input), z, z_error)
            a[:] = layer.activation.apply(z.copy())
        a_error = layer.activation.error(z, a, z_error)
        passed.append(FloatValues(z, a, z_error, a_error))
        fed = a
        fed_error = a_error
    deep_layers = passed[SHALLOW:]
    if any((values.z_error > _NEGLIGIBLE).any() for values in deep_layers):
        _shrink_to_measured_errors(layers, x, passed)
    return passed


def _could_tie(layer: Layer, z: Array, z_error: Array, is_last: bool) -> bool:
    """Whether an exact z could decide anything.

    A curve is exact only at 0, so its sums matter only if they choose a class or cancel.
    """
    chooses_class = is_last and layer.units > 1
    if chooses_class or not layer.activation.is_curved:
        return True
    has_cancelled = z_error > _NEGLIGIBLE * np.abs(z)
    return bool(has_cancelled.any())


def _could_be_exact(layer: Layer, fed: Array, is_exact_input: Mask) -> bool:
    """A sum can be exact if its weights are all 0, its inputs are all 0, or both are short."""
    every_unit_has_weights = layer.weight.any(axis=1).all()
    if not every_unit_has_weights:
        return True
    if not is_exact_input.any():
        return False
    if layer.has_short_weights:
        return True
    every_example_has_inputs = fed.any(axis=0).all()
    return not every_example_has_inputs


def _add_as_whole_numbers(layer: Layer, inputs: Decimals, z: Array, z_error: Array) -> None:
    """Adds short decimals again as whole numbers. Each exact sum goes into z, with the error 0."""
    theta = layer.decimals
    weight = theta.digits[:, 1:]
    bias = theta.digits[:, :1] * inputs.scale
    scale = theta.scale * inputs.scale
    sums = weight @ inputs.digits + bias
    largest_partial_sum = np.abs(weight) @ np.abs(inputs.digits) + np.abs(bias)
    is_exact = (largest_partial_sum < MAX_WHOLE) & are_short(sums, scale) & np.isfinite(z)
    np.copyto(z, sums / scale, where=is_exact)
    np.copyto(z_error, 0.0, where=is_exact)


def _shrink_to_measured_errors(
    layers: Sequence[Layer], x: Array, passed: list[FloatValues]
) -> None:
    z_and_a = [(values.z, values.a) for values in passed]
    measured = measured_errors(layers, x, z_and_a, tries=2)
    for layer, values, error in zip(layers, passed, measured, strict=True):
        np.minimum(values.z_error, error, out=values.z_error)
        values.a_error[:] = layer.activation.error(values.z, values.a, values.z_error)


def measured_errors(
    layers: Sequence[Layer], x: Array, passed: Iterable[tuple[Array, Array]], tries: int
) -> Iterator[Array]:
    """The error of each z in a deep network, where the worst case grows about tenfold per layer.

    The pass is repeated with every z nudged at random, both ways, by a hundred times the most that
    its own sum can round. Whatever would magnify a rounding error magnifies the nudges too
    (small-sample condition estimation: Kenney and Laub, 1994). That holds only for small moves,
    so a row that moves far gets infinity.
    """
    random = np.random.default_rng(0)
    nudged_passes = [forward(layers, x) for _ in range(2 * tries)]
    stayed_near = np.ones(x.shape[1], dtype=bool)
    fed = x
    for layer, (z, a) in zip(layers, passed, strict=True):
        nudge = _NUDGE * sum_error(layer, np.abs(fed), 0.0)
        shape = (tries, layer.units, 1)
        ways = random.choice([-1, 1], shape) * random.uniform(1, 2, shape)
        both_ways = [*ways, *-ways]
        moved = np.zeros_like(z)
        for nudged_pass, way in zip(nudged_passes, both_ways, strict=True):
            nudged_z, nudged_a = next(nudged_pass)
            np.maximum(moved, np.abs(nudged_z - z), out=moved)
            # The pass feeds this very array to its next layer.
            nudged_a[:] = layer.activation.apply(nudged_z + way * nudge)
        moved += nudge
        stayed_near &= moved.max(axis=0) <= _STILL_NEAR * (1 + np.abs(z).max(axis=0))
        yield np.where(stayed_near, moved, inf)
        if layer.activation.jumps:  # two steps that both flip could cancel
            stayed_near &= (np.abs(z) > moved).all(axis=0)
        fed = a


def safe_margin(layers: Sequence[Layer], reach: float) -> float:
    """A distance beyond the errors of any two outputs or last sums, while no |x| is above `reach`.

    It is infinite if a unit could jump, or a sum overflow.
    """
    a_error = z_error = 0.0
    for layer in layers:
        g = layer.activation
        size = np.full((layer.inputs, 1), reach)
        own_error = float(sum_error(layer, size, 0.0).max())
        # The sum's own error counts twice, because the scaling may be folded into the weights.
        z_error = own_error + float(sum_error(layer, size, a_error).max())
        is_far_from_overflow = z_error < _NEAR_OVERFLOW  # false for NaN too
        if g.jumps or not is_far_from_overflow:
            return inf
        largest_z = own_error / _relative_error(layer)
        reach = min(1 + g.steepest * largest_z, max(-g.low, g.high))
        a_error = g.steepest * z_error + _curve_error(layer) * reach
    return 4 * max(a_error, z_error)  # two values may each be off, and as much again is spare


def measured_margin(layers: Sequence[Layer], x: Array) -> float:
    """Like `safe_margin`, for these rows of a deep network. It tries once, so it allows more."""
    *_, z_error = measured_errors(layers, x, forward(layers, x), tries=1)
    last = layers[-1]
    error = float(z_error.max()) * max(1, last.activation.steepest) + _curve_error(last)
    return _NUDGE * error


def _curve_error(layer: Layer) -> float:
    """The relative error of the activation itself. A softmax also adds up all its units."""
    return layer.activation.precision + EPS * (layer.units + 4)


def float32_error_of(
    layers: Sequence[Layer], fed: Array, passed: Iterable[tuple[Array, Array]]
) -> Array:
    """How far the outputs may well be if the same layers run in float32. `passed` has each z and a.

    This is an estimate, not the worst case: separate errors add as squares, and no step flips.
    """
    error = np.zeros_like(fed)
    for layer, (z, a) in zip(layers, passed, strict=True):
        g = layer.activation
        if layer.scaling is not None:
            error = np.hypot(error, 4 * _EPS32 * fed) / np.abs(layer.scaling.std[:, None])
            fed = layer.scaling.apply(fed)
        relative = 2 * _EPS32 * (2 + sqrt(layer.inputs))
        squares_from_inputs = layer.weight**2 @ ((relative * fed) ** 2 + error**2)
        squares_from_sum = relative**2 * (layer.bias**2 + z**2)
        z_error = np.sqrt(squares_from_inputs + squares_from_sum) + _TINY32
        if g.jumps:
            error = np.zeros_like(a)
        else:
            # Fast versions of a curve are right only to the last digits of 1, however small a is.
            least_size = 1.0 if g.is_curved else 0.0
            own_error = 4 * _EPS32 * np.maximum(np.abs(a), least_size)
            error = g.error(z, a, z_error) + own_error
        fed = a
    return np.nan_to_num(error, posinf=0.0)
