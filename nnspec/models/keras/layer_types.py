"""The Keras layers that are read. A function's keyword parameters are the settings that it honours."""

import re
from collections.abc import Callable
from dataclasses import replace
from math import inf
from typing import Any

import numpy as np

from nnspec.engine.activations import Array
from nnspec.formats.refusal import Refused
from nnspec.models.chain import Signal, numbers, stored_activation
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
_OFF: dict[str, list[Any]] = {"renorm": [None, False], "threshold": [None, 0]}  # others are off at None
_SAME_NAME = "linear sigmoid tanh relu softmax log_softmax elu selu gelu silu swish softplus"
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
    is_ours = module.split(".")[0] in ("keras", "tf_keras", "tensorflow")
    return str(layer["class_name"]) if is_ours else f"{module}.{layer['class_name']}"


def layers_of(model: Any) -> list[Any]:
    config = model["config"]
    return config if isinstance(config, list) else list(config["layers"])  # a bare list before Keras 2.2.3


def apply_layer(x: Signal, layer: Any, weights: Weights) -> Signal:
    if (kind := kind_of(layer)) in _PASSIVE:
        return x
    if kind not in _LAYERS:
        raise Refused(f"is not supported; {TO_ONNX}")
    if "_from_" in str(layer["config"].get("dtype")):
        raise Refused("is quantized; save the model before quantize()")
    code, settings = _LAYERS[kind].__code__, {}
    for name, value in layer["config"].items():
        if name in code.co_varnames[code.co_argcount :][: code.co_kwonlyargcount]:
            settings[name] = _unwrapped(value)
        elif value not in _OFF.get(name, [None]) and not _PASSIVE_SETTING.fullmatch(name):
            raise Refused(f"has the setting {quoted(name)}, which nnspec does not honour; {TO_ONNX}")
    return _LAYERS[kind](x, weights, **settings)


def _unwrapped(value: Any) -> Any:
    """Keras 2 stores some numbers as NumPy values."""
    if isinstance(value, dict) and value.get("class_name") in ("__numpy__", "__tuple__"):
        return value["items"] if "items" in value else value["config"]["value"]
    return value


def _check_last_axis(x: Signal, axis: Any) -> None:
    if np.ravel(axis).tolist() not in ([-1], [len(x.shape) - 1]):
        raise Refused(f"has axis={str(axis)[:60]}, and only the last axis is read; {TO_ONNX}")


def _activation(x: Signal, weights: Weights, *, activation: Any) -> Signal:
    if isinstance(activation, dict) and activation["class_name"] != "function":
        if kind_of(activation) in ("LeakyReLU", "ReLU", "ELU", "Softmax"):
            return apply_layer(x, activation, weights)
        activation = kind_of(activation)
    elif isinstance(activation, dict):
        is_ours = activation["module"].startswith(("keras", "tf_keras", "tensorflow"))
        activation = activation["config"] if is_ours else f"{activation['module']}.{activation['config']}"
    if activation not in _ACTIVATIONS:
        raise Refused(f"has the activation {quoted(str(activation))}, which is not supported; {TO_ONNX}")
    return x.activated(stored_activation(*_ACTIVATIONS[activation]))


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
    given = weights(["gamma"] * scale + ["beta"] * center + ["moving_mean", "moving_variance"])
    given = {"gamma": np.ones(1), "beta": np.zeros(1)} | given
    gamma, beta, mean, variance = map(x.per_unit, given.values())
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
    if mean is None:
        mean, variance = weights(["mean", "variance", "count"]).values()
    mean, variance = (x.per_unit(numbers(np.array(part, dtype=float))) for part in (mean, variance))
    std = np.maximum(np.sqrt(variance), 1e-7)  # Keras's epsilon
    return x.scaled(std, mean) if invert else x.scaled(1 / std, -mean / std)


def _rescaling(x: Signal, weights: Weights, *, scale: Any, offset: Any = 0.0) -> Signal:
    return x.scaled(*(x.per_unit(numbers(np.array(part, dtype=float))) for part in (scale, offset)))


def _flatten(x: Signal, weights: Weights, *, data_format: str | None = None) -> Signal:
    if data_format == "channels_first" and len(x.shape) > 2 and 1 < x.shape[1] < x.width:
        raise Refused(f"has data_format=channels_first, which changes the order of the numbers; {TO_ONNX}")
    return x.flat()


def _reshape(x: Signal, weights: Weights, *, target_shape: list[int]) -> Signal:
    return replace(x, shape=np.empty(x.shape, dtype=[]).reshape(1, *target_shape).shape)


def _relu(x: Signal, weights: Weights, *, max_value: Any = None, negative_slope: float = 0) -> Signal:
    if negative_slope:
        x = x.activated(stored_activation("leaky_relu", negative_slope))
    return x.clipped(-inf if negative_slope else 0.0, inf if max_value is None else max_value)


def _leaky_relu(
    x: Signal, weights: Weights, *, alpha: float = 0.3, negative_slope: float | None = None
) -> Signal:
    return x.activated(stored_activation("leaky_relu", alpha if negative_slope is None else negative_slope))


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
    "ELU": lambda x, weights, *, alpha=1.0: x.activated(stored_activation("elu", alpha)),
    "Softmax": _softmax,
}
