"""What a value in the graph can be, as the nodes are read in order.

A constant is a plain array. Everything that depends on the input is a Signal, Sizes or Verdicts.
"""

from typing import Any, NamedTuple

import numpy as np

from nnspec.engine.activations import Array
from nnspec.formats.refusal import Refused
from nnspec.models.chain import Signal, numbers

Value = Any

DAMAGED = "the file is damaged; export it again"
BRANCH = "nnspec reads one chain of dense layers, without branches"
RUNTIME = "To run the file as it is, without proofs, add 'runtime: onnxruntime'"


class Sizes(NamedTuple):
    """Part of a Signal's shape. It depends on the number of examples, so only a reshape may use it."""

    array: Any


class Verdicts(NamedTuple):
    """What a classifier's tail makes of the network's outputs.

    Attributes:
        form: "both" for two columns from one output, "index" or "label" for the winner, "map" for scores
            by label.
    """

    form: str
    source: Signal
    classes: tuple[str, ...] = ()


def signal_of(value: Value) -> Signal:
    if not isinstance(value, Signal):
        raise Refused(f"is not fed by the layer before it; {BRANCH}")
    return value


def constant(value: Value) -> Any:
    if not isinstance(value, np.ndarray):
        raise Refused(f"takes a computed value where a constant belongs; {BRANCH}")
    return value


def weights(value: Value) -> Array:
    return numbers(constant(value))
