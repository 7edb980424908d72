"""A question in words and symbols. The page, the printed sheets and Moodle share these parts.

A question has the symbols of the notes, and not the spec's own names. Its numbers are random, and
would make no sense as "wheels" or "tonnes".

As in the notes, j counts the weight matrices and i the units that a matrix feeds, both from 0.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from nnspec.engine.activations import SIGMOID, Activation
from nnspec.mistakes.catalogue import Mistake, words
from nnspec.present.labels import Labels
from nnspec.present.markup import Content, Html, join, tag
from nnspec.present.numbers import factor, typeset
from nnspec.present.wording import Name, Wording
from nnspec.quiz.by_hand import ROUNDING
from nnspec.quiz.question import Gap, Question
from nnspec.quiz.routes import Step
from nnspec.spec import Spec
from nnspec.words import Text, exact

_ONE_LINE = "short"  # the kind of text in the catalogue


@cache
def plain_symbol(name: Name) -> Html:
    """Without MathML, which Moodle may strip and a lone file has no font for."""
    letter = tag("i", name.letter) if name.letter.isascii() else name.letter
    sub = tag("sub", name.sub) if name.sub else None
    sup = tag("sup", name.sup) if name.sup else None
    return join(letter, sub, sup)


def numeral(value: float) -> str:
    return typeset(exact(value))


class Decision(NamedTuple):
    """How the last layer picks a class: by its largest value, or by one value and a threshold."""

    step: Step
    threshold: float


class UnitWorking(NamedTuple):
    """What follows a unit's z and its a in the working, such as "= 1 + 2·3 = 7"."""

    z: str
    a: str


class Statement:
    """The parts of all questions on one spec, in one language."""

    def __init__(
        self, spec: Spec, say: Labels, symbol: Callable[[Name], Html] = plain_symbol
    ) -> None:
        self.say = say
        self.symbol = symbol
        self.layers = spec.network.layers
        self.title = say.text(spec.title)
        self.classes = Wording(spec, say).classes if len(spec.classes) > 1 else []

    def name(self, step: Step, j: int, i: int) -> Name:
        """A lone unit needs no number, and neither does a lone layer."""
        unit = str(i + 1) if self.layers[j].units > 1 else ""
        return Name(step, unit, self._superscript(j + 2))

    def label(self, step: Step, j: int, i: int) -> Html:
        return self.symbol(self.name(step, j, i))

    def sources(self, j: int) -> list[Html]:
        """The symbols of what matrix j multiplies."""
        inputs = range(self.layers[j].inputs)
        if j > 0:
            return [self.label("a", j - 1, k) for k in inputs]
        return [self.symbol(Name("x", str(k + 1))) for k in inputs]

    def theta(self, j: int) -> Html:
        is_lone_unit = len(self.layers) == 1 and self.layers[0].units == 1
        return self.symbol(Name("θ" if is_lone_unit else "Θ", sup=self._superscript(j + 1)))

    def task(self) -> str:
        sentences = [self.say("quiz_task")]
        if self.layers[0].scaling:
            sentences.append(self.say("quiz_standardized"))
        return self.say("space").join(sentences)

    def heading(self, j: int) -> str:
        """Such as "Layer 2 · sigmoid"."""
        activation = self.say.activation(self.layers[j].activation.name)
        if len(self.layers) == 1:
            return activation
        return f"{self.say('layer', n=j + 2)} · {activation}"

    def formula(self, j: int) -> str:
        g = self.layers[j].activation
        formula = f"a = {typeset(g.definition)}"
        if g.word == "gelu":
            return formula + self.say("quiz_phi")
        return formula.replace("log", "ln")  # the key "log" of a calculator has the base 10

    def decision(self) -> Decision:
        g = self.layers[-1].activation
        if self.layers[-1].units > 1 or g.low < g.middle < g.high:
            return Decision("a", g.middle)
        return Decision("z", 0)  # such as relu, which is never below its middle

    def class_rule(self) -> str:
        if self.layers[-1].units > 1:
            pairs = [f"{i} = {name}" for i, name in enumerate(self.classes, 1)]
            return self.say("quiz_outputs", classes=self.say("comma").join(pairs))
        step, threshold = self.decision()
        first, second = self.classes
        level = numeral(threshold)
        return self.say("quiz_two_classes", unit=step, threshold=level, first=first, second=second)

    def class_hint(self) -> str:
        """For a wrong choice."""
        return self.say("quiz_largest" if self.layers[-1].units > 1 else "quiz_compare")

    def mistake(self, mistake: Mistake) -> str:
        """A language that the catalogue lacks gets the English, as with every label."""
        languages = {code: code for code in words()[mistake.name][_ONE_LINE]}
        return mistake.say(_ONE_LINE, self.say.text(Text(languages)))

    def working(self, question: Question, j: int) -> list[UnitWorking]:
        asked = question.layers[j]
        g = self.layers[j].activation
        fed = question.x if j == 0 else [gap.value for gap in question.layers[j - 1].a]
        every_z = [numeral(gap.value) for gap in asked.z]
        lines = []
        for i, row in enumerate(asked.theta):
            z = f"= {_sum(row, fed)} {_result(asked.z[i])}"
            a = f"= {_call(g, every_z, i)} {_result(asked.a[i])}"
            lines.append(UnitWorking(z, _result(asked.a[i]) if g.is_identity else a))
        return lines

    def solution(self, question: Question, with_margins: bool = False) -> list[Content]:
        """The working of the whole question, as a line for each gap."""
        lines: list[Content] = []
        for j, asked in enumerate(question.layers):
            for i, working in enumerate(self.working(question, j)):
                z_margin = _margin(asked.z[i]) if with_margins else None
                a_margin = _margin(asked.a[i]) if with_margins else None
                lines.append([self.label("z", j, i), " ", working.z, z_margin])
                lines.append([self.label("a", j, i), " ", working.a, a_margin])
        if question.winner is not None:
            lines.append(self.winner(question.winner))
        return lines

    def winner(self, position: int) -> str:
        return self.say("quiz_winner", name=self.classes[position])

    def inputs(self, question: Question) -> Html:
        """x₁ = 2, x₂ = −1."""
        parts: list[Content] = []
        for symbol, value in zip(self.sources(0), question.x, strict=True):
            parts += [symbol, " = ", numeral(value), ", "]
        return join(parts[:-1])

    def matrix(self, j: int, cells: list[list[Html]], cls: str) -> Html:
        """Θ as a table, with a row for each unit and a column for each of its inputs."""
        columns = [self.say("bias"), *self.sources(j)]
        head = [tag("td", self.theta(j)), *(tag("th", name, scope="col") for name in columns)]
        rows = []
        for i, row in enumerate(cells):
            rows.append(tag("tr", tag("th", self.label("z", j, i), scope="row"), row))
        return tag("table", tag("thead", tag("tr", head)), tag("tbody", rows), cls=cls)

    def weights(self, question: Question, j: int, cls: str) -> Html:
        cells = [[_cell(weight) for weight in row] for row in question.layers[j].theta]
        return self.matrix(j, cells, cls)

    def _superscript(self, number: int) -> str:
        return f"({number})" if len(self.layers) > 1 else ""


@cache
def _cell(weight: float) -> Html:
    return tag("td", numeral(weight))


def _sum(row: list[float], fed: list[float]) -> str:
    bias, *weights = row
    terms = [numeral(bias)]
    for weight, value in zip(weights, fed, strict=True):
        sign = "−" if weight < 0 else "+"
        terms.append(f"{sign}\N{NO-BREAK SPACE}{numeral(abs(weight))}·{factor(numeral(value))}")
    return " ".join(terms)


def _call(g: Activation, every_z: list[str], i: int) -> str:
    z = every_z[i]
    if g == SIGMOID:
        minus_z = z.removeprefix("−") if z.startswith("−") else f"−{z}"
        return f"1 / (1 + exp({minus_z}))"
    if not g.couples:
        return f"{g.word}({z})"
    total = " + ".join(f"exp({other})" for other in every_z)
    if g.word == "softmax":
        return f"exp({z}) / ({total})"
    return f"{z} − ln({total})"


def _result(gap: Gap) -> str:
    sign = "=" if gap.is_exact else "≈"
    return f"{sign}\N{NO-BREAK SPACE}{numeral(gap.value)}"


def _margin(gap: Gap) -> Html | None:
    """Where nothing is rounded, only the value itself is right."""
    if gap.is_exact and gap.margin < ROUNDING:
        return None
    return tag("small", f" ±\N{NO-BREAK SPACE}{numeral(gap.margin)}")
