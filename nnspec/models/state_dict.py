"""A PyTorch state_dict: its modules, and each as a step of a network."""

import re
from collections.abc import Iterable

import numpy as np

from nnspec.formats.arrays.opening import MAX_LISTED
from nnspec.formats.arrays.stored import Arrays, described, shape_or_empty, size_text
from nnspec.formats.refusal import Refused
from nnspec.models.signals import Signal, numbers, stored_activation
from nnspec.words import listed

Modules = dict[str, Arrays]

DEFAULT_EPS = 1e-5  # PyTorch's default. A state_dict does not hold it.
_STATISTICS = {"running_mean", "running_var"}
_LEARNED = {"weight", "bias"}
_COUNTER = "num_batches_tracked"  # of no use after training
_WEIGHT = re.compile(r"(^|[./])weight(_\w+)?$")
_MAX_LISTED_PARTS = 4


def modules_in(arrays: Arrays) -> Modules:
    """The arrays by module. A checkpoint's other parts, such as the optimizer, are left out.

    In `model/fc1.weight`, the state_dict is `model`, the module `fc1` and the part `weight`.
    """
    state_dicts = {name.rpartition("/")[0] for name in arrays if _WEIGHT.search(name)}
    modules: Modules = {}
    for name, array in arrays.items():
        state_dict, _, key = name.rpartition("/")
        if state_dict not in state_dicts:
            continue
        module, _, part = key.rpartition(".")
        if not module:
            # A bare nn.Linear has no name, so it is called `weight`. A bare buffer keeps its own.
            module = "weight" if part == "bias" else part
        if state_dict and len(state_dicts) > 1:
            module = f"{state_dict}.{module}"
        modules.setdefault(module, {})[part] = array
    return modules


def kind_of(module: Arrays) -> str:
    """Linear, BatchNorm, PReLU or '', as far as its arrays tell."""
    parts = set(module) - {_COUNTER}
    weight_shape = shape_or_empty(module.get("weight"))
    if parts - _LEARNED == _STATISTICS:
        return "BatchNorm"
    if parts <= _LEARNED and len(weight_shape) == 2:
        return "Linear"
    if parts == {"weight"} and weight_shape == (1,):
        return "PReLU"
    return ""


def listing(modules: Modules, names: Iterable[str]) -> str:
    entries = [f"{name} ({_described(modules[name])})" for name in names]
    return listed(entries, MAX_LISTED)


def _described(module: Arrays) -> str:
    match kind_of(module):
        case "Linear":
            units, inputs = shape_or_empty(module["weight"])
            linear = f"Linear {inputs} → {units}"
            if "bias" in module:
                return linear
            return f"Embedding {units} × {inputs}, or {linear} without bias"  # they are saved alike
        case "BatchNorm":
            return f"BatchNorm {described(module['running_mean'])}"
        case "PReLU":
            return "PReLU"
    parts = [f"{name} {described(part)}" for name, part in module.items()]
    return listed(parts, _MAX_LISTED_PARTS)


def input_of(module: Arrays, max_weights: int) -> Signal:
    """The input of a network that begins with this module."""
    shape = shape_or_empty(module.get("running_mean", module.get("weight")))
    width = max(1, shape[-1]) if shape else 1
    return Signal((1, width), width, max_weights)


def apply_module(x: Signal, module: Arrays, eps: float) -> Signal:
    kind = kind_of(module)
    if not kind:
        cause = f"({_described(module)}) is not a Linear, a BatchNorm1d or a PReLU of one slope"
        remedy = "export the model with torch.onnx.export, and add 'runtime: onnxruntime'"
        raise Refused(f"{cause}; {remedy}")
    given = {name: numbers(part) for name, part in module.items() if name != _COUNTER}
    if kind == "PReLU":
        return x.activated(stored_activation("leaky_relu", given["weight"].item()))
    if kind == "Linear":
        x = x.dense(given.pop("weight"))

    # Each part that is left has a number for each unit.
    for part in given.values():
        if part.shape != (x.width,):
            cause = f"has {size_text(part.shape)} numbers for {x.width} units"
            raise Refused(f"{cause}; check the order of 'forward'")
    bias = given.get("bias", np.zeros(x.width))
    if kind == "Linear":
        return x.scaled(1.0, bias)
    scale = given.get("weight", np.ones(x.width))
    return x.normalized(given["running_mean"], given["running_var"], scale, bias, eps)
