"""What a model file gives a spec."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol

from nnspec.engine.activations import Array
from nnspec.engine.network import Network
from nnspec.formats.limits import MAX_INPUTS
from nnspec.formats.refusal import Refused
from nnspec.words import listed, quoted

FIXED_SIZE = f"a fixed size of 1 to {MAX_INPUTS:,} numbers for each example"


class Runnable(Protocol):
    """A model that can only be run: rows × inputs gives rows × outputs."""

    inputs: int
    outputs: int
    threshold: float | None  # between two classes on one output, if the file tells it

    def __call__(self, rows: Array) -> Array: ...


class ModelFile(NamedTuple):
    """A model, with the names that its file has.

    Attributes:
        classes: The labels, in the order of the outputs. With one output and two labels, the
            output is the score of the second.
        inputs: A name for each input, or none.
    """

    network: Network | Runnable
    classes: tuple[str, ...] = ()
    inputs: tuple[str, ...] = ()


def choose(outputs: Iterable[str]) -> str:
    """The remedy where the spec must name an output."""
    names = listed(map(str, outputs))
    return f"choose one of {names}, as in model: {{file: FILE, output: NAME}}"


def several_outputs(outputs: Iterable[str]) -> Refused:
    return Refused(f"it has several different outputs; {choose(outputs)}")


def chosen(outputs: list[str], output: str | None) -> list[str]:
    """The output that the spec names, or else all of them."""
    if output is None:
        return outputs
    if output not in outputs:
        raise Refused(f"it has no output {quoted(output)}; {choose(outputs)}")
    return [output]
