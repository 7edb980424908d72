"""The Keras layers that are read. A function's keyword parameters are the settings it honours."""

import re
from collections.abc import Callable
from math import inf
from typing import Any

import numpy as np

from nnspec.engine.activations import Array
from nnspec.formats.arrays.stored import clipped
from nnspec.formats.refusal import Refused
from nnspec.models.signals import Signal, honoured_settings, numbers, reshaped, stored_activation
from nnspec.words import quoted

# Takes the names of all of a layer's weights in Keras's order, and gives their numbers.
Weights = Callable[[list[str]], dict[str, Array]]

TO_ONNX = "export it with model.export('FILE.onnx', format='onnx'), and add 'runtime: onnxruntime'"
USED_TWICE = f"is used twice, and nnspec reads each layer once; {TO_ONNX}"
MODELS = ("Sequential", "Functional", "Model")
# These change nothing once training is over.
_PASSIVE = (
    "InputLayer",
    "Dropout",
    "AlphaDropout",
    "GaussianDropout",
    "GaussianNoise",
    "ActivityRegularization",
)
_PASSIVE_SETTING = re.compile(
    r"name|trainable|dtype|batch_input_shape|input_dim|momentum|synchronized"
    r"|.*_(initializer|regularizer|constraint|momentum)"
)
# Any setting is off when it is None. These are also off at the value given here.
_ALSO_OFF = {"renorm": False, "threshold": 0}
_KERAS_PACKAGES = ("keras", "tf_keras", "tensorflow")
_ACTIVATION_LAYERS = ("LeakyReLU", "ReLU", "ELU", "Softmax")
_LEAST_STD = 1e-7  # Keras's epsilon
_SAME_NAME = "linear sigmoid tanh relu softmax log_softmax elu selu gelu silu swish softplus"
# For each name in Keras: our word, and its parameters.
_ACTIVATIONS: dict[str, tuple[Any, ...]] = {
    **{word: (word,) for word in _SAME_NAME.split()},
    "softmax_v2": ("softmax",),
    "log_softmax_v2": ("log_softmax",),
    "leaky_relu": ("leaky_relu", 0.2),
    "relu6": ("clip", 0, 6),
}


def kind_of(layer: Any) -> str:
    """Its class. A user's own class may have any name, so it is given with its module."""
    module = layer.get("module", "keras") or "custom"
    package = module.split(".")[0]
    if package in _KERAS_PACKAGES:
        return str(layer["class_name"])
    return f"{module}.{layer['class_name']}"


def layers_of(model: Any) -> list[Any]:
    config = model["config"]
    if isinstance(config, list):  # before Keras 2.2.3
        return config
    return list(config["layers"])


def apply_layer(x: Signal, layer: Any, weights: Weights) -> Signal:
    kind = kind_of(layer)
    if kind in _PASSIVE:
        return x
    if kind not in _LAYERS:
        raise Refused(f"is not supported; {TO_ONNX}")
    if "_from_" in str(layer["config"].get("dtype")):  # as in int8_from_float32
        raise Refused("is quantized; save the model before quantize()")
    step = _LAYERS[kind]
    settings = {}
    for name, value in layer["config"].items():
        is_off = value is None or value == _ALSO_OFF.get(name)
        if name in honoured_settings(step):
            settings[name] = _unwrapped(value)
        elif not is_off and not _PASSIVE_SETTING.fullmatch(name):
            cause = f"has the setting {quoted(name)}, which nnspec does not honour"
            raise Refused(f"{cause}; {TO_ONNX}")
    return step(x, weights, **settings)


def _unwrapped(value: Any) -> Any:
    """Keras 2 stores some numbers as NumPy values."""
    if isinstance(value, dict) and value.get("class_name") in ("__numpy__", "__tuple__"):
        return value["items"] if "items" in value else value["config"]["value"]
    return value


def _check_last_axis(x: Signal, axis: Any) -> None:
    if np.ravel(axis).tolist() not in ([-1], [len(x.shape) - 1]):
        raise Refused(f"has axis={clipped(str(axis))}, and only the last axis is read; {TO_ONNX}")


def _per_unit(x: Signal, values: Any) -> Array:
    """Numbers from a setting or a weight, as one for each unit."""
    return x.per_unit(numbers(np.array(values, dtype=float)))


def _activation(x: Signal, weights: Weights, *, activation: Any) -> Signal:
    """`activation` is a name, or a dict that describes a function or a layer."""
    name = activation
    if isinstance(activation, dict):
        if activation["class_name"] == "function":
            name = _function_name(activation)
        elif kind_of(activation) in _ACTIVATION_LAYERS:
            return apply_layer(x, activation, weights)
        else:
            name = kind_of(activation)
    if name not in _ACTIVATIONS:
        raise Refused(f"has the activation {quoted(str(name))}, which is not supported; {TO_ONNX}")
    return x.activated(stored_activation(*_ACTIVATIONS[name]))


def _function_name(function: Any) -> Any:
    """A user's own function may have any name, so it is given with its module."""
    module = function["module"] or "custom"
    if module.split(".")[0] in _KERAS_PACKAGES:
        return function["config"]
    return f"{module}.{function['config']}"


def _dense(
    x: Signal, weights: Weights, *, units: int, activation: Any = None, use_bias: bool = True
) -> Signal:
    given = weights(["kernel", "bias"] if use_bias else ["kernel"])
    x = x.dense(given["kernel"].T)
    if units != x.width:
        raise ValueError("the kernel does not match the units")
    if use_bias:
        x = x.scaled(1.0, given["bias"].reshape(units))
    return _activation(x, weights, activation=activation or "linear")


def _batch_normalization(
    x: Signal,
    weights: Weights,
    *,
    axis: Any = -1,
    epsilon: float = 1e-3,
    center: bool = True,
    scale: bool = True,
) -> Signal:
    _check_last_axis(x, axis)
    names = []
    if scale:
        names.append("gamma")
    if center:
        names.append("beta")
    given = weights([*names, "moving_mean", "moving_variance"])
    gamma = x.per_unit(given.get("gamma", np.ones(1)))
    beta = x.per_unit(given.get("beta", np.zeros(1)))
    mean = x.per_unit(given["moving_mean"])
    variance = x.per_unit(given["moving_variance"])
    return x.normalized(mean, variance, gamma, beta, epsilon)


def _normalization(
    x: Signal,
    weights: Weights,
    *,
    axis: Any = -1,
    mean: Any = None,
    variance: Any = None,
    invert: bool = False,
) -> Signal:
    if axis not in (None, []):
        _check_last_axis(x, axis)
    if mean is None:  # adapt() has measured them
        given = weights(["mean", "variance", "count"])
        mean = given["mean"]
        variance = given["variance"]
    mean = _per_unit(x, mean)
    variance = _per_unit(x, variance)
    std = np.maximum(np.sqrt(variance), _LEAST_STD)
    if invert:
        return x.scaled(std, mean)
    return x.scaled(1 / std, -mean / std)


def _rescaling(x: Signal, weights: Weights, *, scale: Any, offset: Any = 0.0) -> Signal:
    return x.scaled(_per_unit(x, scale), _per_unit(x, offset))


def _flatten(x: Signal, weights: Weights, *, data_format: str | None = None) -> Signal:
    has_several_channels = len(x.shape) > 2 and 1 < x.shape[1] < x.width
    if data_format == "channels_first" and has_several_channels:
        cause = "has data_format=channels_first, which changes the order of the numbers"
        raise Refused(f"{cause}; {TO_ONNX}")
    return x.flat()


def _reshape(x: Signal, weights: Weights, *, target_shape: list[int]) -> Signal:
    return reshaped(x, lambda array: array.reshape(1, *target_shape))


def _relu(
    x: Signal, weights: Weights, *, max_value: Any = None, negative_slope: float = 0
) -> Signal:
    high = inf if max_value is None else max_value
    if not negative_slope:
        return x.clipped(0.0, high)
    leaky = x.activated(stored_activation("leaky_relu", negative_slope))
    return leaky.clipped(-inf, high)


def _leaky_relu(
    x: Signal, weights: Weights, *, alpha: float = 0.3, negative_slope: float | None = None
) -> Signal:
    """Keras 2 calls the slope `alpha`, and Keras 3 calls it `negative_slope`."""
    slope = alpha if negative_slope is None else negative_slope
    return x.activated(stored_activation("leaky_relu", slope))


def _elu(x: Signal, weights: Weights, *, alpha: float = 1.0) -> Signal:
    return x.activated(stored_activation("elu", alpha))


def _softmax(x: Signal, weights: Weights, *, axis: Any = -1) -> Signal:
    _check_last_axis(x, axis)
    return x.activated(stored_activation("softmax"))


_LAYERS: dict[str, Callable[..., Signal]] = {
    "Dense": _dense,
    "Activation": _activation,
    "BatchNormalization": _batch_normalization,
    "BatchNormalizationV1": _batch_normalization,
    "Normalization": _normalization,
    "Rescaling": _rescaling,
    "Flatten": _flatten,
    "Reshape": _reshape,
    "ReLU": _relu,
    "LeakyReLU": _leaky_relu,
    "ELU": _elu,
    "Softmax": _softmax,
}
