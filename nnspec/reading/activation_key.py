"""An activation's name, with its numbers: `relu`, `leaky_relu(0.01)`, `clip(0..6)`."""

import re

from nnspec.engine.activations import ACTIVATIONS, WORDS, Activation, activation
from nnspec.errors import SpecError
from nnspec.reading.tree import Node
from nnspec.reading.values import hint_in, interval, number, words
from nnspec.words import listed, quoted, suggest

# A name, then perhaps numbers in brackets. A keyword before them, as in `alpha=`, is passed over.
_CALL = re.compile(r"(?P<name>[\w -]+?)\s*(?:[(（]\s*(?:\w+\s*=)?(?P<numbers>.*)[)）])?")
# Frameworks write LeakyReLU, leaky-relu and Leaky ReLU.
_WORD_BY_LETTERS = {word.replace("_", ""): word for word in WORDS}


def is_activation(text: str) -> bool:
    return _split(text) is not None


def read_activation(node: Node) -> Activation:
    text = words(node, "activation")
    if text in ACTIVATIONS:
        return ACTIVATIONS[text]
    if text.count("(") > text.count(")"):
        remedy = "write an interval with two dots: clip(0..6)"
        raise node.error(f"{quoted(text)} has no closing bracket; {remedy}")
    parts = _split(text)
    if parts is None:
        raise hint_in(node, text) or _unknown(node, text)
    word, arguments = parts
    try:
        return activation(word, *_numbers(node, arguments))
    except ValueError as error:
        raise node.error(str(error)) from None


def _split(text: str) -> tuple[str, str] | None:
    """Our word for the activation, and what stands in its brackets. None if it is no activation."""
    call = _CALL.fullmatch(text.strip())
    if call is None:
        return None
    letters = re.sub("[_ -]", "", call["name"].lower())
    if letters not in _WORD_BY_LETTERS:
        return None
    return _WORD_BY_LETTERS[letters], call["numbers"] or ""


def _numbers(node: Node, arguments: str) -> list[float]:
    """An interval counts as its two ends."""
    values: list[float] = []
    for text in arguments.split(","):
        if text.strip():
            argument = node.with_text(text)
            values += interval(argument) or [number(argument)]
    return values


def _unknown(node: Node, text: str) -> SpecError:
    if "elu" in text.lower():
        # One letter makes another activation, as in celu or relu6, so the nearest may mislead.
        remedy = f"choose from {listed(WORDS, len(WORDS))}"
    else:
        remedy = suggest(text, WORDS)
    return node.error(f"{quoted(text)} is not an activation; {remedy}")
