"""An activation's name, with its numbers: `relu`, `leaky_relu(0.01)`, `clip(0..6)`."""

import re

from nnspec.engine.activations import ACTIVATIONS, WORDS, Activation, activation
from nnspec.reading.tree import Node
from nnspec.reading.values import hint_in, interval, number, words
from nnspec.words import listed, quoted, suggest

_CALL = re.compile(r"([\w -]+?)\s*(?:[(（]\s*(?:\w+\s*=)?(.*)[)）])?")
# Frameworks write LeakyReLU, leaky-relu and Leaky ReLU.
_WORD_OF = {word.replace("_", ""): word for word in WORDS}


def _word(text: str) -> str | None:
    found = _CALL.fullmatch(text.strip())
    return found and _WORD_OF.get(re.sub("[_ -]", "", found[1].lower()))


def is_activation(text: str) -> bool:
    return _word(text) is not None


def read_activation(node: Node) -> Activation:
    text = words(node, "activation")
    if text in ACTIVATIONS:
        return ACTIVATIONS[text]
    if text.count("(") > text.count(")"):
        remedy = "write an interval with two dots: clip(0..6)"
        raise node.error(f"{quoted(text)} has no closing bracket; {remedy}")
    found, word = _CALL.fullmatch(text), _word(text)
    if not found or not word:
        # One letter may make another activation, as in celu or relu6, and a guess would change the network.
        remedy = f"choose from {listed(WORDS, 20)}" if "elu" in text.lower() else suggest(text, WORDS)
        raise hint_in(node, text) or node.error(f"{quoted(text)} is not an activation; {remedy}")
    typed = [Node(node.file, node.mark, part) for part in (found[2] or "").split(",") if part.strip()]
    try:
        return activation(word, *(value for part in typed for value in interval(part) or [number(part)]))
    except ValueError as error:
        raise node.error(str(error)) from None
