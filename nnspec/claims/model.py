"""What a claim is checked on: a network, or anything else that turns rows into rows."""

from typing import Protocol

from numpy.typing import ArrayLike

from nnspec.engine.activations import Array
from nnspec.engine.network import Trace


class Model(Protocol):
    """A `Network`, or a function whose inside is not known.

    Code that needs the weights asks `isinstance(model, Network)`.
    """

    @property
    def sizes(self) -> tuple[int, ...]:
        """The number of inputs first, and the number of outputs last."""

    @property
    def block_rows(self) -> int:
        """How many rows to give it at once."""

    @property
    def threshold(self) -> float | None:
        """What a single output must exceed for the second class. None means a probability."""

    def __call__(self, x: ArrayLike) -> Array:
        """The outputs for rows of input."""

    def trace(self, x: ArrayLike) -> Trace:
        """The outputs, with all that the model shows of how it computed them."""


class BadAnswer(Exception):
    """A model raised an exception, or returned what cannot be judged."""
