"""A spec's inputs, units, classes and expectations, in the reader's language and notation."""

import re
import unicodedata
from enum import Enum, auto
from functools import cached_property
from math import isinf
from typing import NamedTuple

from nnspec.claims.evidence import Row
from nnspec.claims.expectations import Expectation, Unit, Wins, Within, leaders
from nnspec.present.labels import ENGLISH, Labels
from nnspec.present.markup import Html, tag
from nnspec.present.numbers import TYPED_DIGITS, beside, figure, interval, typeset
from nnspec.spec import Spec
from nnspec.words import Text

_SYMBOL = re.compile(r"(?P<letter>[A-Za-z])_?(?P<sub>[0-9]{0,4})")  # such as y, x1 or h_2
_TARGET_DIGITS = 7  # as many as a float32 holds


class Form(Enum):
    """What an expectation asks of a unit's value. Reports and pages each have words for these."""

    NEAR = auto()
    TRUE = auto()
    FALSE = auto()
    AT_LEAST = auto()
    AT_MOST = auto()
    BETWEEN = auto()


def form_of(expectation: Within) -> Form:
    if expectation.target is not None:
        return Form.NEAR
    if expectation.is_truth:
        return Form.TRUE if isinf(expectation.high) else Form.FALSE
    if isinf(expectation.high):
        return Form.AT_LEAST
    if isinf(expectation.low):
        return Form.AT_MOST
    return Form.BETWEEN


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
        variant = None if self.letter.isascii() else "normal"  # Greek capitals stand upright
        letter = tag("mi", self.letter, mathvariant=variant)
        if self.sub and self.sup:
            return tag("msubsup", letter, tag("mn", self.sub), tag("mn", self.sup))
        if self.sub:
            return tag("msub", letter, tag("mn", self.sub))
        if self.sup:
            return tag("msup", letter, tag("mn", self.sup))
        return letter

    def html(self) -> Html:
        """A word may wrap after an underscore."""
        if not self.word:
            return tag("math", self.mathml())
        pieces = re.split("(_)", self.word)
        wrappable = [Html("_<wbr/>") if piece == "_" else piece for piece in pieces]
        return tag("span", wrappable, cls="nn-word")

    def svg(self) -> Html:
        """The symbol without its superscript, to go in an SVG text."""
        subscript = tag("tspan", self.sub, dy=4) if self.sub else None
        return tag("tspan", _italic(self.letter), subscript, cls="nn-symbol")


def _italic(letter: str) -> str:
    if letter == "h":  # Unicode keeps it apart from the others, as Planck's constant
        return "ℎ"
    case = "CAPITAL" if letter.isupper() else "SMALL"
    return unicodedata.lookup(f"MATHEMATICAL ITALIC {case} {letter}")


class Wording:
    """The words of one spec in one language."""

    def __init__(self, spec: Spec, say: Labels = ENGLISH) -> None:
        self.spec = spec
        self.say = say

    def word(self, name: str) -> str:
        """An input, a unit or a class, as the spec's `names` translates it."""
        given = self.spec.names.get(name)
        if not given:
            return name
        return self.say.text(Text({"en": name} | given.translations))

    @cached_property
    def classes(self) -> list[str]:
        return [self.word(name) for name in self.spec.classes]

    @cached_property
    def names(self) -> list[list[Name]]:
        """For the inputs, then for each layer's units."""
        return [self._input_names(), *self._hidden_names(), self._output_names()]

    def unit(self, unit: Unit) -> Name:
        names_of_units = self.names[1:]
        return names_of_units[unit.layer][unit.position]

    def expected(self, expectation: Expectation) -> str:
        """Such as `0.5`, `true` or `≥ 3`, for a cell of a table."""
        if isinstance(expectation, Wins):
            return " / ".join(map(self.word, expectation.names))
        low, high = expectation.low, expectation.high
        match form_of(expectation):
            case Form.NEAR if expectation.typed:
                return typeset(expectation.typed)
            case Form.NEAR:
                # Rounded out of its own tolerance, it could look like a value that misses it.
                return typeset(beside(expectation.target, low, high, digits=_TARGET_DIGITS))
            case Form.TRUE:
                return self.say("true")
            case Form.FALSE:
                return self.say("false")
            case Form.AT_LEAST:
                return f"≥ {figure(low, TYPED_DIGITS)}"
            case Form.AT_MOST:
                return f"≤ {figure(high, TYPED_DIGITS)}"
            case Form.BETWEEN:
                return interval(low, high, TYPED_DIGITS)

    def statement(self, expectation: Expectation) -> str:
        """What is expected, with the unit's name: `y ≈ 0.5`, `y > 0.5` or `y ≥ 3`."""
        text = self.expected(expectation)
        if isinstance(expectation, Wins):
            return text
        name = self.unit(expectation.unit)
        match form_of(expectation):
            case Form.NEAR:
                return f"{name} ≈ {text}"
            case Form.TRUE:
                return f"{name} > 0.5"
            case Form.FALSE:
                return f"{name} < 0.5"
            case Form.AT_LEAST | Form.AT_MOST:
                return f"{name} {text}"
            case Form.BETWEEN:
                return f"{name}: {text}"

    def got(self, expectation: Expectation, row: Row) -> str:
        if isinstance(expectation, Wins):
            return self.winners(row)
        value = beside(expectation.got(row.trace, 0), expectation.low, expectation.high)
        return f"{self.unit(expectation.unit)} = {typeset(value)}"

    def winners(self, row: Row) -> str:
        """The class that wins, or all that tie. It is a dash where there is none."""
        if not row.trace.finite[0]:
            return "—"
        found = leaders(self.spec.classes, row.trace, 0)
        return " = ".join(map(self.word, found)) or "—"

    def _input_names(self) -> list[Name]:
        numbered = enumerate(self.spec.inputs, 1)
        return [self._name(typed, Name("x", str(i))) for i, typed in numbered]

    def _hidden_names(self) -> list[list[Name]]:
        if self.spec.model is None:
            return []
        hidden = zip(self.spec.model.sizes[1:-1], self.spec.units, strict=False)
        layers = []
        for layer, (size, typed) in enumerate(hidden, 2):  # the notes call the inputs layer 1
            names = [Name("a", str(i), f"({layer})") for i in range(1, size + 1)]
            if typed:
                names = list(map(self._name, typed, names))
            layers.append(names)
        return layers

    def _output_names(self) -> list[Name]:
        outputs = self.spec.outputs
        has_unit_per_class = len(self.classes) == len(outputs)
        names = []
        for i, typed in enumerate(outputs):
            subscript = str(i + 1) if len(outputs) > 1 else ""
            name = self._name(typed, Name("y", subscript))
            if has_unit_per_class and not name.word:
                name = name._replace(word=self.classes[i])
            names.append(name)
        return names

    def _name(self, typed: str, usual: Name) -> Name:
        """The author's name as a symbol, if it looks like one; or else as the word for `usual`."""
        word = self.word(typed)
        symbol = _SYMBOL.fullmatch(word)
        if symbol is None:
            return usual._replace(word=word)
        if symbol["letter"] == usual.letter and symbol["sub"] == usual.sub:
            return usual  # which may have a superscript too
        return Name(symbol["letter"], symbol["sub"])
