"""The activation functions. To add one, write a subclass of `Activation` in a module here."""

from inspect import signature

# Importing these modules registers their activations in KINDS.
from nnspec.engine.activations import curved, dipping, softmax, straight  # noqa: F401
from nnspec.engine.activations.base import KINDS, Activation
from nnspec.engine.activations.intervals import Array, Indices, Interval, Mask

__all__ = ["KINDS", "Activation", "Array", "Indices", "Interval", "Mask"]

WORDS: dict[str, type[Activation]] = {**KINDS, "swish": dipping.Silu}

# One or more of every kind, by name.
_EXAMPLES = [kind(*parameters) for kind in KINDS.values() for parameters in kind.examples]
ACTIVATIONS = {g.name: g for g in _EXAMPLES}

SIGMOID = ACTIVATIONS["sigmoid"]
TANH = ACTIVATIONS["tanh"]
RELU = ACTIVATIONS["relu"]
SOFTMAX = ACTIVATIONS["softmax"]
STEP = ACTIVATIONS["step"]
LINEAR = ACTIVATIONS["linear"]


def activation(word: str, *parameters: float) -> Activation:
    """The activation that one of `WORDS` names. Wrong parameters raise a helpful ValueError."""
    kind = WORDS[word]
    longest_example = max(kind.examples, key=len)
    example = kind(*longest_example).name
    try:
        signature(kind).bind(*parameters)
        g = kind(*map(float, parameters))
    except TypeError:
        raise ValueError(f"{word} is written like this: {example}") from None
    except ValueError as error:
        raise ValueError(f"{error}, as in {example}") from None
    return ACTIVATIONS.get(g.name, g)  # the shared one has its tables already
