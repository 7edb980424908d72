"""The activation functions. To add one, write a subclass of `Activation` in one of these modules."""

from inspect import signature

from nnspec.engine.activations import curved, dipping, softmax, straight  # noqa: F401 (they fill KINDS)
from nnspec.engine.activations.base import KINDS, Activation
from nnspec.engine.activations.intervals import Array, Indices, Interval, Mask

__all__ = ["KINDS", "Activation", "Array", "Indices", "Interval", "Mask"]

WORDS: dict[str, type[Activation]] = {**KINDS, "swish": dipping.Silu}
# One or more of every kind, by name.
ACTIVATIONS = {g.name: g for kind in KINDS.values() for g in (kind(*given) for given in kind.examples)}

SIGMOID, TANH, RELU, SOFTMAX, STEP, LINEAR = (
    ACTIVATIONS[name] for name in ("sigmoid", "tanh", "relu", "softmax", "step", "linear")
)


def activation(word: str, *parameters: float) -> Activation:
    """The activation that one of `WORDS` names. A ValueError says what is wrong with the parameters."""
    kind = WORDS[word]
    example = kind(*max(kind.examples, key=len)).name
    try:
        signature(kind).bind(*parameters)
        g = kind(*map(float, parameters))
    except TypeError:
        raise ValueError(f"{word} is written like this: {example}") from None
    except ValueError as error:
        raise ValueError(f"{error}, as in {example}") from None
    return ACTIVATIONS.get(g.name, g)
