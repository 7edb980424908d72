"""A network as SVG: units are circles, and weights are lines whose colour is the sign."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, product
from typing import NamedTuple

import numpy as np

from nnspec.engine.activations import Array
from nnspec.engine.layer import count_weights
from nnspec.engine.network import Network, Trace
from nnspec.present.diagram_layout import BIAS, LABEL_HEIGHT, MAX_DRAWN, RADIUS, DiagramLayout, Spot
from nnspec.present.labels import Labels
from nnspec.present.markup import Html, join, legend, live_mark, note, scrolling, tag
from nnspec.present.numbers import TYPED_DIGITS, a_text, figure, sign_of
from nnspec.present.terminal import width_of
from nnspec.present.wording import Name, Wording
from nnspec.spec import Spec
from nnspec.words import dashed

_DIGITS = 3  # of a weight or a value
_LETTER_WIDTH = 7
_WORD_WIDTH = 11 * _LETTER_WIDTH  # a longer word is cut short
_UNDER_A_UNIT = RADIUS + 11
_BESIDE_A_UNIT = RADIUS + 14
_HEADINGS_CUT = 20  # a thumbnail has no headings, so it loses this much at the top


def diagram(spec: Spec, say: Labels) -> Html:
    """The drawing and its legend. It needs a `<figure class="nn-view">` and `style_sheet()`."""
    network = spec.network
    keys = [
        tag("span", say("positive"), cls="nn-key-line", data_sign="positive"),
        tag("span", say("negative"), cls="nn-key-line", data_sign="negative"),
        tag("span", say("thickness")),
    ]
    if max(network.sizes) > MAX_DRAWN:
        weights = count_weights(network.layers)
        keys.append(tag("span", say("summarised", n=weights)))
    return join(Drawing(spec, say).svg(), legend(keys), scaling_note(spec, say))


def scaling_note(spec: Spec, say: Labels) -> Html | None:
    if any(layer.scaling for layer in spec.network.layers):
        return note(say("standardized"))
    return None


def class_note(spec: Spec, say: Labels) -> Html | None:
    """Where one output decides between two classes: which of them a high value means."""
    if spec.model is None or len(spec.classes) != 2 or len(spec.outputs) != 1:
        return None
    words = Wording(spec, say)
    unit = str(words.names[-1][0])
    if isinstance(spec.model, Network):
        g = spec.model.layers[-1].activation
        threshold = g.middle
        if not g.low < g.middle < g.high:  # such as relu, which is never below its middle
            unit = "z"
            threshold = 0
    else:
        threshold = 0.5 if spec.model.threshold is None else spec.model.threshold
    first, second = words.classes
    level = figure(threshold, TYPED_DIGITS)
    return note(say("two_classes", unit=unit, threshold=level, first=first, second=second))


class _Edge(NamedTuple):
    """The weight in a `row` and `column` of a `layer`'s Θ, and the two ends of its line."""

    layer: int
    row: int
    column: int
    weight: float
    start: Spot
    end: Spot


class Drawing:
    """Given an input `x`, the units show their values, with marks for a script to update them."""

    def __init__(self, spec: Spec, say: Labels, x: Array | None = None) -> None:
        self.network = spec.network
        self.say = say
        self.title = say.text(spec.title)
        self.names = Wording(spec, say).names
        self.trace = None if x is None else self.network.trace(x)
        has_words = any(name.word for names in self.names for name in names)
        is_captioned = has_words or x is not None
        self.layout = DiagramLayout.of(self.network.sizes, self._longest_label(), is_captioned)
        largest = max(float(np.abs(layer.theta).max()) for layer in self.network.layers)
        self._largest_weight = largest or 1

    def svg(self) -> Html:
        layout = self.layout
        edges = list(self._edges(layout))
        lines = [self._line(edge, layout) for edge in edges]
        labels = [self._label(edge) for edge in edges] if layout.labelled else []
        nodes = [self._node(j, spot) for j in range(len(layout.units)) for spot in layout.column(j)]
        svg = tag(
            "svg",
            lines,
            _stacks(layout),
            labels,
            nodes,
            self._headings(),
            viewBox=f"0 0 {layout.width:.0f} {layout.height:.0f}",
            cls="nn-net",
            style=f"--width:{layout.width:.0f}",
            role="img",
            aria_label=self._in_words(),
        )
        return scrolling(svg, label=self.say("diagram_of", title=self.title))

    def thumbnail(self) -> Html:
        """Only circles and straight lines."""
        layout = replace(self.layout, stacked=[False] * len(self.network.layers))
        lines = [self._line(edge, layout) for edge in self._edges(layout)]
        spots = [spot for j in range(len(layout.units)) for spot in layout.column(j)]
        nodes = [_circle(spot.x, spot.y) for spot in spots if spot.unit is not None]
        box = f"0 {_HEADINGS_CUT} {layout.width:.0f} {layout.height - _HEADINGS_CUT:.0f}"
        return tag("svg", lines, nodes, viewBox=box, cls="nn-net")

    def _longest_label(self) -> int:
        longest = _DIGITS if self.trace is None else _DIGITS + 1  # a reader may add a minus sign
        for layer in self.network.layers:
            for weight in layer.theta[:MAX_DRAWN, :MAX_DRAWN].flat:
                longest = max(longest, len(figure(weight, _DIGITS)))
        return longest

    def _edges(self, layout: DiagramLayout) -> Iterator[_Edge]:
        for j, layer in enumerate(self.network.layers):
            for end, start in product(layout.column(j + 1), layout.column(j)):
                if end.unit is None or start.unit is None or end.unit == BIAS:
                    continue
                column = start.unit + 1  # BIAS is -1, and its weights are column 0
                yield _Edge(j, end.unit, column, layer.theta[end.unit, column], start, end)

    def _live(self, what: str, edge: _Edge) -> str | None:
        if self.trace is None:
            return None
        return live_mark(what, edge.layer, edge.row, edge.column)

    def _line(self, edge: _Edge, layout: DiagramLayout) -> Html:
        points = [(edge.start.x, edge.start.y)]
        if layout.stacked[edge.layer]:  # it runs through its label
            left, right, y = _place_in_stack(edge, layout)
            points += [(left, y), (right, y)]
        points.append((edge.end.x, edge.end.y))
        return tag(
            "path",
            d="M" + " ".join(f"{x:.0f} {y:.0f}" for x, y in points),
            cls="nn-edge",
            data_sign=sign_of(edge.weight),
            style=f"--size:{abs(edge.weight) / self._largest_weight:.2f}",
            data_live=self._live("edge", edge),
        )

    def _label(self, edge: _Edge) -> Html:
        """In the stack, or else halfway along the line on a scrap of paper."""
        if self.layout.stacked[edge.layer]:
            left, right, y = _place_in_stack(edge, self.layout)
            return self._weight(edge, (left + right) / 2, y, cls="nn-weight")
        x = (edge.start.x + edge.end.x) / 2
        y = (edge.start.y + edge.end.y) / 2
        paper = tag("rect", x=x - 9, y=y - 7, width=18, height=14, rx=6, cls="nn-paper")
        return join(paper, self._weight(edge, x, y, cls="nn-weight nn-halo"))

    def _weight(self, edge: _Edge, x: float, y: float, cls: str) -> Html:
        text = figure(edge.weight, _DIGITS)
        live = self._live("label", edge)
        return tag("text", text, x=x, y=y, cls=cls, data_sign=sign_of(edge.weight), data_live=live)

    def _node(self, j: int, spot: Spot) -> Html:
        unit, x, y = spot
        if unit is None:
            return tag("text", "⋮", x=x, y=y, cls="nn-symbol")
        if unit == BIAS:
            return bias_unit(x, y, RADIUS - 4)
        name = self.names[j][unit]
        circle = _circle(x, y, is_output=self._role(j) == "output")
        word = _word(name.word, x, y + _UNDER_A_UNIT, beside_labels=j > 0) if name.word else None
        if self.trace is None:
            return join(circle, _symbol(name, x, y), word)
        value = _value(self.trace, j, unit, x, y)
        return join(circle, value, word or self._symbol_outside(j, name, x, y))

    def _symbol_outside(self, j: int, name: Name, x: float, y: float) -> Html:
        """Beside its unit where there is room. Below, it might be taken for the next unit's."""
        if self._role(j) == "input":
            return _symbol(name, x - _BESIDE_A_UNIT, y)
        if self._role(j) == "output":
            return _symbol(name, x + _BESIDE_A_UNIT, y)
        return _symbol(name, x, y + _UNDER_A_UNIT + 2)

    def _role(self, j: int) -> str:
        if j == 0:
            return "input"
        return "output" if j == len(self.network.layers) else "hidden"

    def _headings(self) -> Iterator[Html]:
        for j, size in enumerate(self.network.sizes):
            facts = []
            if size > MAX_DRAWN:
                facts.append(f"{size:,}")
            if j > 0:
                facts.append(self.say.activation(self.network.layers[j - 1].activation.name))
            x = self.layout.across[j]
            yield tag("text", self.say(self._role(j)), x=x, y=10, cls="nn-heading")
            yield tag("text", " · ".join(facts), x=x, y=27, cls="nn-subheading")

    def _in_words(self) -> str:
        """For a screen reader."""
        text = self.say("network_in_words", sizes=dashed(self.network.sizes))
        if not self.layout.labelled or self.trace:
            return text
        units = []
        for layer, names in zip(self.network.layers, self.names[1:], strict=True):
            for name, row in zip(names, layer.theta, strict=True):
                weights = ", ".join(figure(weight, _DIGITS) for weight in row)
                units.append(f"{name}: {weights}")
        return f"{text} {self.say('weights_in_words', weights='; '.join(units))}"


def closed_box(inputs: int, outputs: int) -> Html:
    """The thumbnail of a model whose weights are out of sight: a box with inputs and outputs."""
    ends = _few_units(inputs, x=-110) + _few_units(outputs, x=110)
    lines = [tag("path", d=f"M0 0 {x} {y}", cls="nn-node") for x, y in ends]
    nodes = [_circle(x, y) for x, y in ends]
    box = tag("rect", x=-45, y=-55, width=90, height=110, rx=14, cls="nn-node")
    return tag("svg", lines, nodes, box, viewBox="-150 -150 300 300", cls="nn-net")


def _few_units(units: int, x: int) -> list[tuple[int, int]]:
    """The centres of up to four units, in a column around y = 0."""
    shown = min(units, 4)
    step = 64
    top = -step * (shown - 1) // 2
    return [(x, top + step * i) for i in range(shown)]


def bias_unit(x: float, y: float, radius: float) -> Html:
    circle = tag("circle", cx=x, cy=y, r=radius, cls="nn-node nn-bias")
    return join(circle, tag("text", "+1", x=x, y=y, cls="nn-constant"))


def _circle(x: float, y: float, is_output: bool = False) -> Html:
    return tag("circle", cx=x, cy=y, r=RADIUS, cls="nn-node nn-output" if is_output else "nn-node")


def _value(trace: Trace, j: int, unit: int, x: float, y: float) -> Html:
    """What stands in a unit of column j. Units other than inputs glow with their value."""
    if j == 0:
        text = figure(trace.x[0, unit], _DIGITS)
        return tag("text", text, x=x, y=y, data_live=live_mark("input", unit))
    layer = j - 1
    text = a_text(trace, layer, unit, places=2, digits=_DIGITS)
    glowing = live_mark("glow", layer, unit)
    glow = tag("circle", cx=x, cy=y, r=RADIUS - 1, cls="nn-glow", data_live=glowing)
    return join(glow, tag("text", text, x=x, y=y, data_live=live_mark("node", layer, unit)))


def _place_in_stack(edge: _Edge, layout: DiagramLayout) -> tuple[float, float, float]:
    """The left, the right and the middle height of the edge's label."""
    stack = layout.stack(edge.layer, edge.end.y)
    y = stack.top + (edge.column + 0.5) * LABEL_HEIGHT
    return stack.left, stack.left + stack.width, y


def _stacks(layout: DiagramLayout) -> Iterator[Html]:
    for j, is_stacked in enumerate(layout.stacked):
        for spot in layout.column(j + 1):
            if is_stacked and spot.unit != BIAS:
                left, top, width, height = layout.stack(j, spot.y)
                y = top - 2  # a little room above and below the labels
                yield tag("rect", x=left, y=y, width=width, height=height + 4, rx=5, cls="nn-stack")


def _symbol(name: Name, x: float, y: float) -> Html:
    if not name.sup:
        return tag("text", name.svg(), x=x, y=y - 1)
    letter = tag("text", Name(name.letter).svg(), x=x - 7, y=y)
    subscript = tag("text", name.sub, x=x - 2, y=y + 6, cls="nn-script")
    superscript = tag("text", name.sup, x=x - 2, y=y - 6, cls="nn-script")
    return join(letter, subscript, superscript)


def _word(word: str, x: float, y: float, beside_labels: bool) -> Html:
    """Centred under its unit, but a long one is moved right, clear of the labels."""
    right_edges = list(accumulate(_LETTER_WIDTH * width_of(letter) for letter in word))
    width = right_edges[-1]
    if width > _WORD_WIDTH:
        letters_that_fit = sum(edge < _WORD_WIDTH for edge in right_edges)
        word = word[:letters_that_fit] + "…"
        width = _WORD_WIDTH
    overhang = width / 2 - RADIUS - 4
    if beside_labels and overhang > 0:
        x += overhang
    return tag("text", word, x=x, y=y, cls="nn-halo")
