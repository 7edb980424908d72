"""What a model file gives a spec."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol

from nnspec.engine.activations import Array
from nnspec.engine.network import Network
from nnspec.formats.refusal import Refused
from nnspec.words import listed, quoted


class Runnable(Protocol):
    """A model that can only be run: rows × inputs gives rows × outputs."""

    inputs: int
    outputs: int
    threshold: float | None  # between two classes on one output, if the file tells it

    def __call__(self, rows: Array) -> Array: ...


class ModelFile(NamedTuple):
    """A model, with the names that its file has.

    Attributes:
        classes: The labels, in the order of the outputs. One output with two labels scores the second.
        inputs: A name for each input, or none.
    """

    network: Network | Runnable
    classes: tuple[str, ...] = ()
    inputs: tuple[str, ...] = ()


def choose(outputs: Iterable[str]) -> str:
    return f"choose one of {listed(map(str, outputs))}, as in model: {{file: FILE, output: NAME}}"


def chosen(outputs: list[str], output: str | None) -> list[str]:
    """The output that the spec names, or else all of them."""
    if output is not None and output not in outputs:
        raise Refused(f"it has no output {quoted(output)}; {choose(outputs)}")
    return outputs if output is None else [output]
