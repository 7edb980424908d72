"""What a model file gives a spec."""

from typing import NamedTuple, Protocol

from nnspec.engine.activations import Array
from nnspec.engine.network import Network


class Runnable(Protocol):
    """A model that can only be run: rows × inputs gives rows × outputs."""

    inputs: int
    outputs: int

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
