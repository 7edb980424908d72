"""Activations that exporters write as several nodes, such as SiLU as x · Sigmoid(x).

The nodes between a fork and its join are written as one formula in x. Sums and products are sorted,
and constants have six digits. So a known formula is found in whichever order it was exported.
"""

import re
from collections.abc import Sequence
from math import prod
from typing import Any, NamedTuple

from nnspec.formats.refusal import Refused
from nnspec.models.onnx.graph_values import BRANCH, Value, is_constant, operator_of, signal_of
from nnspec.models.onnx.labels import normalizer
from nnspec.models.onnx.proto import FLOAT_TYPES
from nnspec.models.signals import stored_activation

JOINS = ("Add", "Sub", "Mul", "Div", "Where")
MAX_PATTERN_NODES = 40
_MAX_FORMULA_CHARACTERS = 200  # each node can double the length
_DENSE_OPERATORS = ("Gemm", "MatMul", "Conv")

# Each formula is an activation times a number.
_KNOWN = {
    "Sigmoid(x)*x": ("silu", 1),
    "(1+Erf(0.707107*x))*x": ("gelu", 2),
    "Erfc(-0.707107*x)*x": ("gelu", 2),
    "(1+Tanh(0.797885*(0.044715*x*x*x+x)))*x": ("gelu_tanh", 2),
    "(1+Tanh(0.797885*(0.044715*x*x+1)*x))*x": ("gelu_tanh", 2),
    "Where(Greater(x,20),x,Softplus(x))": ("softplus", 1),
}
# ELU with an alpha of its own, in two forms. Each captures the alpha.
_ELU = re.compile(
    r"Where\(Greater\(x,0\),Elu\(x\),([\d.]+)\*Elu\(x\)\)"
    r"|\(([\d.]+)\*Elu\(x\)\*Not\(Greater\(x,0\)\)\+Elu\(x\)\*Greater\(x,0\)\)"
)
# Each number as a share of its row's total.
_SHARES = "Div(x,ReduceSum(Abs(x),1,keepdims=1))"


class _Product(NamedTuple):
    """A formula, as a number times some factors in text."""

    number: float
    factors: tuple[str, ...] = ()

    def __str__(self) -> str:
        number = f"{self.number:.6g}"
        if self.factors and number == "1":
            return "*".join(self.factors)
        return "*".join((number, *self.factors))


def _factor(text: str) -> _Product:
    return _Product(1.0, (text,))


_OTHER = _factor("…")  # whatever a formula cannot show


def joined(nodes: Sequence[Any], values: dict[str, Value]) -> Value:
    """The value of the last node, which joins two computed values. The others came just before."""
    join = nodes[-1]
    between, sources = _back_to_fork(nodes, values)
    if len(sources) != 1 or any(node.op_type in _DENSE_OPERATORS for node in between):
        return _refusal(join, values)
    (fork,) = sources
    formula = _formula_of_all(between, fork, values)
    x = values[fork]
    if isinstance(x, Refused):
        return x

    factors = "*".join(formula.factors)
    if factors in _KNOWN:
        word, times = _KNOWN[factors]
        activated = signal_of(x).activated(stored_activation(word))
        return activated.scaled(formula.number * times, 0.0)
    if elu := _ELU.fullmatch(str(formula)):
        alpha = float(elu[1] or elu[2])
        return signal_of(x).activated(stored_activation("elu", alpha))
    if str(formula) == _SHARES and signal_of(x).spans(1):
        return normalizer(x, norm="L1")
    if "=" in factors or "…" in factors:  # an attribute or an array: more than a function of x
        return _refusal(join, values)
    raise Refused(f"computes {formula}, which is not an activation that nnspec has")


def _back_to_fork(nodes: Sequence[Any], values: dict[str, Value]) -> tuple[list[Any], set[str]]:
    """Goes back from the last node, until all depends on one computed value: the fork.

    Returns the nodes on the way, and the computed values that they need.
    """
    needed = {nodes[-1].output[0]}
    between: list[Any] = []
    for node in reversed(nodes):
        if node.output[0] in needed:
            between.insert(0, node)
            needed.remove(node.output[0])
            needed |= {name for name in node.input if name and not is_constant(values[name])}
            if len(needed) == 1:
                break
    return between, needed


def _formula_of_all(nodes: list[Any], fork: str, values: dict[str, Value]) -> _Product:
    """What the last of the nodes computes, with x for the value named `fork`."""
    formulas = {fork: _factor("x")}
    for node in nodes:
        inputs = [formulas.get(name) or _constant(values.get(name)) for name in node.input]
        formula = _formula(node, inputs)
        if len(str(formula)) >= _MAX_FORMULA_CHARACTERS:
            formula = _OTHER
        formulas[node.output[0]] = formula
    return formulas[nodes[-1].output[0]]


def _refusal(join: Any, values: dict[str, Value]) -> Refused:
    """An earlier node's refusal is the better cause."""
    for name in join.input:
        earlier = values[name]
        if isinstance(earlier, Refused):
            return earlier
    raise Refused(f"joins two computed values; {BRANCH}")


def _constant(value: Value) -> _Product:
    is_one_item = is_constant(value) and value.shape in ((), (1,))
    if is_one_item and value.dtype.kind in "fi":
        return _Product(float(value.item()))
    return _OTHER


def _formula(node: Any, inputs: list[_Product]) -> _Product:
    operator = operator_of(node)
    attributes = {str(attribute.name): attribute.i or attribute.f for attribute in node.attribute}
    if operator == "Elu" and attributes == {"alpha": 1}:  # the default, written out
        attributes = {}
    arguments = [str(formula) for formula in inputs]
    match operator, inputs:
        case "Cast", [x] if attributes.get("to") in FLOAT_TYPES:
            return x
        case _ if attributes:
            arguments += [f"{name}={value:g}" for name, value in attributes.items()]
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
            terms = "+".join(sorted(arguments))
            return _factor(f"({terms})")
    return _factor(f"{operator}({','.join(arguments)})")


def _product(parts: list[_Product]) -> _Product:
    factors = sorted(factor for part in parts for factor in part.factors)
    return _Product(prod(part.number for part in parts), tuple(factors))
