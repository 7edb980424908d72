"""A spec's inputs, units, classes and expectations in the reader's language, in the notation of the notes."""

import re
import unicodedata
from functools import cached_property
from math import isinf
from typing import NamedTuple

from nnspec.claims.evidence import Row
from nnspec.claims.expectations import Expectation, Unit, Wins, leaders
from nnspec.present.labels import ENGLISH, Labels
from nnspec.present.markup import Html, tag
from nnspec.present.numbers import beside, figure, interval, typeset
from nnspec.spec import Spec
from nnspec.words import Text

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
        """A word may wrap after an underscore."""
        parts = (Html("_<wbr/>") if part == "_" else part for part in re.split("(_)", self.word))
        return tag("span", parts, cls="nn-word") if self.word else tag("math", self.mathml())

    def svg(self) -> Html:
        """The symbol without its superscript, to go in an SVG text. Unicode has its italic h elsewhere."""
        italic = f"MATHEMATICAL ITALIC {'CAPITAL' if self.letter.isupper() else 'SMALL'} {self.letter}"
        letter = "ℎ" if self.letter == "h" else unicodedata.lookup(italic)
        return tag("tspan", letter, self.sub and tag("tspan", self.sub, dy=4), cls="nn-symbol")


class Wording:
    def __init__(self, spec: Spec, say: Labels = ENGLISH) -> None:
        self.spec, self.say = spec, say

    def word(self, name: str) -> str:
        """An input, a unit or a class, as the spec's `names` translates it."""
        given = self.spec.names.get(name)
        return self.say.text(Text({"en": name} | given.translations)) if given else name

    @cached_property
    def classes(self) -> list[str]:
        return list(map(self.word, self.spec.classes))

    @cached_property
    def names(self) -> list[list[Name]]:
        """For the inputs, then for each layer's units."""
        spec = self.spec
        layers = [[self._name(name, Name("x", str(i))) for i, name in enumerate(spec.inputs, 1)]]
        sizes = spec.model.sizes[1:-1] if spec.model else ()
        for layer, (size, units) in enumerate(zip(sizes, spec.units, strict=False), 2):
            plain = [Name("a", str(i), f"({layer})") for i in range(1, size + 1)]
            layers.append(list(map(self._name, units, plain)) if units else plain)
        several = len(spec.outputs) > 1
        outputs = [self._name(name, Name("y", str(i) * several)) for i, name in enumerate(spec.outputs, 1)]
        if len(self.classes) == len(outputs):
            outputs = [
                name._replace(word=name.word or c) for name, c in zip(outputs, self.classes, strict=True)
            ]
        return [*layers, outputs]

    def unit(self, unit: Unit) -> Name:
        return self.names[1:][unit.layer][unit.position]

    def expected(self, expectation: Expectation) -> str:
        if isinstance(expectation, Wins):
            return " / ".join(map(self.word, expectation.names))
        low, high = expectation.low, expectation.high
        if expectation.target is not None:
            # Rounded out of its own tolerance, it could look like a value that misses it.
            return typeset(expectation.typed or beside(expectation.target, low, high, digits=7))
        if expectation.is_truth:
            return self.say("true" if isinf(high) else "false")
        if isinf(low) or isinf(high):
            return f"≥ {figure(low, 15)}" if isinf(high) else f"≤ {figure(high, 15)}"
        return interval(low, high, 15)

    def statement(self, expectation: Expectation) -> str:
        """The same, with the unit's name."""
        text = self.expected(expectation)
        if isinstance(expectation, Wins):
            return text
        if expectation.is_truth:
            text = "> 0.5" if isinf(expectation.high) else "< 0.5"
        relation = " " if text[0] in "≤≥<>" else ": " if expectation.target is None else " ≈ "
        return f"{self.unit(expectation.unit)}{relation}{text}"

    def got(self, expectation: Expectation, row: Row) -> str:
        if isinstance(expectation, Wins):
            return self.winners(row)
        value = beside(expectation.got(row.trace, 0), expectation.low, expectation.high)
        return f"{self.unit(expectation.unit)} = {typeset(value)}"

    def winners(self, row: Row) -> str:
        found = leaders(self.spec.classes, row.trace, 0) if row.trace.finite[0] else []
        return " = ".join(map(self.word, found)) or "—"

    def _name(self, typed: str, plain: Name) -> Name:
        symbol = _SYMBOL.fullmatch(word := self.word(typed))
        if not symbol:
            return plain._replace(word=word)
        return plain if symbol.groups() == plain[:2] else Name(symbol[1], symbol[2])
