"""What inputs and units are called, in the notation of the notes."""

import re
import unicodedata
from typing import NamedTuple

from nnspec.present.labels import Labels
from nnspec.present.markup import Html, tag
from nnspec.spec import Spec

_SYMBOL = re.compile(r"([A-Za-z])_?([0-9]{0,4})")


class Name(NamedTuple):
    """A symbol such as x₁ or a₂⁽³⁾, and the author's word for it, if there is one."""

    letter: str
    sub: str = ""
    sup: str = ""
    word: str = ""

    def __str__(self) -> str:
        return self.word or self.letter + self.sub + self.sup

    def mathml(self) -> Html:
        if self.word:
            return tag("mtext", self.word, cls="nn-word")
        scripts = [tag("mn", script) for script in (self.sub, self.sup) if script]
        element = "msubsup" if len(scripts) == 2 else "msub" if self.sub else "msup"
        letter = tag("mi", self.letter, mathvariant=None if self.letter.isascii() else "normal")
        return tag(element, letter, scripts) if scripts else letter

    def html(self) -> Html:
        return tag("span", self.word, cls="nn-word") if self.word else tag("math", self.mathml())

    def svg(self) -> Html:
        """The symbol without its superscript, to go in an SVG text. Unicode has its italic h elsewhere."""
        italic = f"MATHEMATICAL ITALIC {'CAPITAL' if self.letter.isupper() else 'SMALL'} {self.letter}"
        letter = "ℎ" if self.letter == "h" else unicodedata.lookup(italic)
        return tag("tspan", letter, self.sub and tag("tspan", self.sub, dy=4), cls="nn-symbol")


def names_of(spec: Spec, say: Labels) -> list[list[Name]]:
    layers = [[_named(name, Name("x", str(i))) for i, name in enumerate(spec.inputs, 1)]]
    for layer, (size, units) in enumerate(zip(spec.network.sizes[1:-1], spec.units, strict=False), 2):
        plain = [Name("a", str(i), f"({layer})") for i in range(1, size + 1)]
        layers.append([_named(*pair) for pair in zip(units, plain, strict=True)] if units else plain)
    several = len(spec.outputs) > 1
    outputs = [_named(name, Name("y", str(i) * several)) for i, name in enumerate(spec.outputs, 1)]
    if len(spec.classes) == len(outputs):
        outputs = [name._replace(word=name.word or c) for name, c in zip(outputs, spec.classes, strict=True)]
    return [*layers, outputs]


def _named(typed: str, plain: Name) -> Name:
    symbol = _SYMBOL.fullmatch(typed)
    if not symbol:
        return plain._replace(word=typed)
    return plain if symbol.groups() == plain[:2] else Name(symbol[1], symbol[2])
