"""What a value in the graph can be, as the nodes are read in order.

A constant is a plain array. Everything that depends on the input is a Signal, Sizes or Verdicts.
"""

from typing import Any, Literal, NamedTuple

import numpy as np

from nnspec.engine.activations import Array
from nnspec.formats.refusal import Refused
from nnspec.models.signals import Signal, numbers

Value = Any

DAMAGED = "the file is damaged; export it again"
BRANCH = "nnspec reads one chain of dense layers, without branches"
RUNTIME = "To run the file as it is, without proofs, add 'runtime: onnxruntime'"
IN_TRAINING = "is in training mode; call model.eval() before the export"
PICKS_OUT = "picks out some of the numbers; export the model with all of its inputs and outputs"
STANDARD_DOMAINS = ("", "ai.onnx")


class Sizes(NamedTuple):
    """Part of a Signal's shape. It depends on the number of examples, so only a reshape uses it."""

    array: Any


class Verdicts(NamedTuple):
    """What a classifier's tail makes of the network's outputs.

    Attributes:
        form: One of these.
            "both": a column for each of two classes, made from one output.
            "index": the position of the winner.
            "label": the name of the winner.
            "map": the scores by label.
    """

    form: Literal["both", "index", "label", "map"]
    source: Signal
    classes: tuple[str, ...] = ()

    @property
    def is_winner(self) -> bool:
        return self.form in ("index", "label")


def operator_of(node: Any) -> str:
    """The name of a node's operator. One outside the standard has its domain before it."""
    if node.domain in STANDARD_DOMAINS:
        return str(node.op_type)
    return f"{node.domain}.{node.op_type}"


def is_constant(value: Value) -> bool:
    return isinstance(value, np.ndarray)


def is_both_classes(value: Value) -> bool:
    return isinstance(value, Verdicts) and value.form == "both"


def signal_of(value: Value) -> Signal:
    if not isinstance(value, Signal):
        raise Refused(f"is not fed by the layer before it; {BRANCH}")
    return value


def constant(value: Value) -> Any:
    if not is_constant(value):
        raise Refused(f"takes a computed value where a constant belongs; {BRANCH}")
    return value


def weights(value: Value) -> Array:
    return numbers(constant(value))
