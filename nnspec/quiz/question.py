"""What a question is, and which specs can have one."""

from typing import NamedTuple

from nnspec.engine.layer import count_weights
from nnspec.engine.network import Network
from nnspec.mistakes.catalogue import Mistake
from nnspec.spec import Spec
from nnspec.words import dashed

PLACES = 4  # the decimals of an answer in the key

MAX_UNITS = 8  # in a layer, the inputs too
MAX_WEIGHTS = 60
MAX_MATRICES = 3  # each one magnifies the rounding of those before it


class Slip(NamedTuple):
    """An answer that a known mistake gives.

    Attributes:
        is_carried: Whether the mistake was made in an earlier step, and this step was done right.
    """

    value: float
    margin: float
    mistake: Mistake
    is_carried: bool


class Gap(NamedTuple):
    """One number to work out. An answer is right within `margin` of `value`.

    Attributes:
        is_exact: Whether the value needs no rounding.
        slips: None of them comes near a right answer. If two match an answer, the first counts.
    """

    value: float
    margin: float
    is_exact: bool
    slips: list[Slip]


class AskedLayer(NamedTuple):
    """A weight matrix, bias first, and the z and a of each of its units."""

    theta: list[list[float]]
    z: list[Gap]
    a: list[Gap]


class Question(NamedTuple):
    """Inputs and weights, with their answers.

    Attributes:
        winner: The position of the class that wins, if the spec has classes.
    """

    x: list[float]
    layers: list[AskedLayer]
    winner: int | None


class NoQuestions(Exception):
    """The spec cannot be worked out by hand. The message gives the cause and the remedy."""


def network_to_ask(spec: Spec) -> Network:
    """The spec's network, if it suits pencil and paper."""
    if spec.exercise:
        cause = "a question would give away the shape of the exercise's answer"
        raise NoQuestions(f"{cause}; use a spec without 'exercise'")
    network = spec.network
    shape = dashed(network.sizes)
    too_large = f"a {shape} network is too large to work out by hand"
    if max(network.sizes) > MAX_UNITS:
        raise NoQuestions(f"{too_large}; use a spec with at most {MAX_UNITS} units in each layer")
    if count_weights(network.layers) > MAX_WEIGHTS:
        raise NoQuestions(f"{too_large}; use a spec with at most {MAX_WEIGHTS} weights")
    if len(network.layers) > MAX_MATRICES:
        raise NoQuestions(f"{too_large}; use a spec with at most {MAX_MATRICES} weight matrices")
    if any(layer.scaling for layer in network.layers[1:]):
        cause = "a question has no step that standardizes a hidden layer"
        raise NoQuestions(f"{cause}; use a spec with plain 'layers'")
    last = network.layers[-1]
    if last.activation.couples and last.units == 1:
        cause = f"{last.activation.name} of one unit has the same answer every time"
        raise NoQuestions(f"{cause}; use sigmoid, or more units")
    return network
