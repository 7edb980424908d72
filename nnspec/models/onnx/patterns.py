"""Activations that exporters write as several nodes, such as SiLU as x · Sigmoid(x).

The nodes between a fork and its join are written as one formula in x, with sums and products sorted and
constants to six digits. A known formula is an activation, in whichever order it was exported.
"""

import re
from collections.abc import Sequence
from math import prod
from typing import Any, NamedTuple

import numpy as np

from nnspec.formats.refusal import Refused
from nnspec.models.chain import stored_activation
from nnspec.models.onnx.graph_values import BRANCH, Value, signal_of
from nnspec.models.onnx.labels import normalizer
from nnspec.models.onnx.proto import FLOAT_TYPES

JOINS = ("Add", "Sub", "Mul", "Div", "Where")
MAX_PATTERN_NODES = 40

# Each formula is an activation times a number.
_KNOWN = {
    "Sigmoid(x)*x": ("silu", 1),
    "(1+Erf(0.707107*x))*x": ("gelu", 2),
    "Erfc(-0.707107*x)*x": ("gelu", 2),
    "(1+Tanh(0.797885*(0.044715*x*x*x+x)))*x": ("gelu_tanh", 2),
    "(1+Tanh(0.797885*(0.044715*x*x+1)*x))*x": ("gelu_tanh", 2),
    "Where(Greater(x,20),x,Softplus(x))": ("softplus", 1),
}
_ELU = re.compile(
    r"Where\(Greater\(x,0\),Elu\(x\),([\d.]+)\*Elu\(x\)\)"
    r"|\(([\d.]+)\*Elu\(x\)\*Not\(Greater\(x,0\)\)\+Elu\(x\)\*Greater\(x,0\)\)"
)
_SHARES = "Div(x,ReduceSum(Abs(x),1,keepdims=1))"


class _Product(NamedTuple):
    number: float
    factors: tuple[str, ...] = ()

    def __str__(self) -> str:
        number = f"{self.number:.6g}"
        return "*".join(self.factors if self.factors and number == "1" else (number, *self.factors))


_OTHER = _Product(1.0, ("…",))


def joined(nodes: Sequence[Any], values: dict[str, Value]) -> Value:
    """The value of the last of `nodes`, which joins two computed values. The others came just before it."""
    needed = {nodes[-1].output[0]}
    between: list[Any] = []
    for node in reversed(nodes):
        if node.output[0] in needed:
            between.insert(0, node)
            needed.remove(node.output[0])
            needed |= {name for name in node.input if name and not isinstance(values[name], np.ndarray)}
            if len(needed) == 1:
                break
    if len(needed) != 1 or any(node.op_type in ("Gemm", "MatMul", "Conv") for node in between):
        return _refusal(nodes[-1], values)
    (fork,) = needed
    formulas = {fork: _Product(1.0, ("x",))}
    for node in between:
        inputs = [formulas.get(name) or _constant(values.get(name)) for name in node.input]
        formula = _formula(node, inputs)
        formula = formulas[node.output[0]] = formula if len(str(formula)) < 200 else _OTHER
    if isinstance(x := values[fork], Refused):
        return x
    text = "*".join(formula.factors)
    if text in _KNOWN:
        word, times = _KNOWN[text]
        return signal_of(x).activated(stored_activation(word)).scaled(formula.number * times, 0.0)
    if elu := _ELU.fullmatch(str(formula)):
        return signal_of(x).activated(stored_activation("elu", float(elu[1] or elu[2])))
    if str(formula) == _SHARES and signal_of(x).spans(1):
        return normalizer(x, norm="L1")
    if "=" in text or "…" in text:  # more than a function of each number
        return _refusal(nodes[-1], values)
    raise Refused(f"computes {formula}, which is not an activation that nnspec has")


def _refusal(join: Any, values: dict[str, Value]) -> Refused:
    """An earlier node's refusal is the better cause."""
    for name in join.input:
        if isinstance(earlier := values[name], Refused):
            return earlier
    raise Refused(f"joins two computed values; {BRANCH}")


def _constant(value: Value) -> _Product:
    if isinstance(value, np.ndarray) and value.size == 1 and value.ndim <= 1 and value.dtype.kind in "fi":
        return _Product(float(value.item()))
    return _OTHER


def _formula(node: Any, inputs: list[_Product]) -> _Product:
    operator = f"{node.domain}.{node.op_type}".removeprefix("ai.onnx.").removeprefix(".")
    attributes = {str(attribute.name): attribute.i or attribute.f for attribute in node.attribute}
    match operator, inputs:
        case "Cast", [x] if attributes.get("to") in FLOAT_TYPES:
            return x
        case _ if attributes and (operator, attributes) != ("Elu", {"alpha": 1}):
            settings = [f"{name}={value:g}" for name, value in attributes.items()]
            return _Product(1.0, (f"{operator}({','.join([*map(str, inputs), *settings])})",))
        case "Identity", [x]:
            return x
        case "Neg", [x]:
            return _Product(-x.number, x.factors)
        case "Div", [x, _Product(number, ())] if number:
            return _Product(x.number / number, x.factors)
        case "Pow", [x, _Product(2 | 3 as power, ())]:
            return _product([x] * int(power))
        case "Mul", _:
            return _product(inputs)
        case "Add", _:
            return _Product(1.0, (f"({'+'.join(sorted(map(str, inputs)))})",))
    return _Product(1.0, (f"{operator}({','.join(map(str, inputs))})",))


def _product(parts: list[_Product]) -> _Product:
    factors = sorted(factor for part in parts for factor in part.factors)
    return _Product(prod(part.number for part in parts), tuple(factors))
