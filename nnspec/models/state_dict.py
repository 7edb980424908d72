"""A PyTorch state_dict: its modules, and each as a step of a network."""

import re
from collections.abc import Iterable

import numpy as np

from nnspec.formats.arrays.stored import Arrays, described, size_text
from nnspec.formats.refusal import Refused
from nnspec.models.chain import Signal, numbers, stored_activation
from nnspec.words import listed

Modules = dict[str, Arrays]

DEFAULT_EPS = 1e-5  # PyTorch's default. A state_dict does not hold it.
_STATISTICS = {"running_mean", "running_var"}


def modules_in(arrays: Arrays) -> Modules:
    """The arrays by module. A checkpoint's other parts, such as the optimizer's state, are left out."""
    state_dicts = {name.rpartition("/")[0] for name in arrays if re.search(r"(^|[./])weight(_\w+)?$", name)}
    modules: Modules = {}
    for name, array in arrays.items():
        within, _, key = name.rpartition("/")
        if within in state_dicts:
            module, _, part = key.rpartition(".")
            # A bare nn.Linear has no name, and a bare buffer stands for itself.
            module = module or ("weight" if part == "bias" else part)
            module = f"{within}.{module}" if len(state_dicts) > 1 and within else module
            modules.setdefault(module, {})[part] = array
    return modules


def kind_of(module: Arrays) -> str:
    """Linear, BatchNorm, PReLU or '', as far as its arrays tell."""
    parts, shape = set(module) - {"num_batches_tracked"}, getattr(module.get("weight"), "shape", ())
    if parts - {"weight", "bias"} == _STATISTICS:
        return "BatchNorm"
    if parts <= {"weight", "bias"} and len(shape) == 2:
        return "Linear"
    return "PReLU" if parts == {"weight"} and shape == (1,) else ""


def listing(modules: Modules, names: Iterable[str]) -> str:
    return listed((f"{name} ({_described(modules[name])})" for name in names), 24)


def _described(module: Arrays) -> str:
    sizes = {name: described(part) for name, part in module.items()}
    match kind_of(module):
        case "Linear":
            return "Linear " + " → ".join(sizes["weight"].split(" × ")[::-1])
        case "BatchNorm":
            return f"BatchNorm {sizes['running_mean']}"
    return kind_of(module) or listed((f"{name} {size}" for name, size in sizes.items()), 4)


def input_of(module: Arrays, max_weights: int) -> Signal:
    """The input of a network that begins with this module."""
    shape = getattr(module.get("running_mean", module.get("weight")), "shape", ()) or (1,)
    return Signal((1, max(1, shape[-1])), max(1, shape[-1]), max_weights)


def apply_module(x: Signal, module: Arrays, eps: float) -> Signal:
    if not (kind := kind_of(module)):
        remedy = "export the model with torch.onnx.export, and add 'runtime: onnxruntime'"
        raise Refused(
            f"({_described(module)}) is not a Linear, a BatchNorm1d or a PReLU of one slope; {remedy}"
        )
    given = {name: numbers(part) for name, part in module.items() if name != "num_batches_tracked"}
    if kind == "PReLU":
        return x.activated(stored_activation("leaky_relu", given["weight"].item()))
    if kind == "Linear":
        x = x.dense(given.pop("weight"))
    if wrong := [part for part in given.values() if part.shape != (x.width,)]:
        raise Refused(
            f"has {size_text(wrong[0].shape)} numbers for {x.width} units; check the order of 'forward'"
        )
    scale, bias = given.get("weight", np.ones(x.width)), given.get("bias", np.zeros(x.width))
    if kind == "Linear":
        return x.scaled(1.0, bias)
    return x.normalized(given["running_mean"], given["running_var"], scale, bias, eps)
