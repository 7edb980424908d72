"""A network as SVG: units are circles, and weights are lines whose colour is the sign."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from nnspec.engine.activations import Array
from nnspec.engine.network import Network
from nnspec.present.diagram_layout import BIAS, LABEL_HEIGHT, MAX_DRAWN, RADIUS, DiagramLayout
from nnspec.present.labels import Labels
from nnspec.present.markup import Html, join, legend, live_mark, note, scrolling, tag
from nnspec.present.numbers import a_text, figure, sign_of
from nnspec.present.terminal import width_of
from nnspec.present.wording import Name, Wording
from nnspec.spec import Spec

_WORD_WIDTH = 77


def diagram(spec: Spec, say: Labels) -> Html:
    """The drawing with its legend. Put it in a `<figure class="nn-view">`, under `styles.style_sheet()`."""
    network = spec.network
    keys = [tag("span", say(sign), cls="nn-key-line", data_sign=sign) for sign in ("positive", "negative")]
    keys.append(tag("span", say("thickness")))
    if max(network.sizes) > MAX_DRAWN:
        keys.append(tag("span", say("summarised", n=sum(layer.theta.size for layer in network.layers))))
    return join(Drawing(spec, say).svg(), legend(keys), scaling_note(spec, say))


def scaling_note(spec: Spec, say: Labels) -> Html | None:
    return note(say("standardized")) if any(layer.scaling for layer in spec.network.layers) else None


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
            unit, threshold = "z", 0
    else:
        threshold = 0.5 if spec.model.threshold is None else spec.model.threshold
    first, second = words.classes
    level = figure(threshold, 15)
    return note(say("two_classes", unit=unit, threshold=level, first=first, second=second))


class Drawing:
    """Given an input, the units show their values, and are marked for a script to keep up to date."""

    def __init__(self, spec: Spec, say: Labels, x: Array | None = None) -> None:
        self.network, self.say, self.title = spec.network, say, say.text(spec.title)
        self.names = Wording(spec, say).names
        self.trace = None if x is None else self.network.trace(x)
        corners = (layer.theta[:MAX_DRAWN, :MAX_DRAWN].flat for layer in self.network.layers)
        longest = max(len(figure(weight, 3)) for corner in corners for weight in corner)
        captioned = x is not None or any(name.word for names in self.names for name in names)
        self.layout = DiagramLayout.of(self.network.sizes, max(longest, 3 if x is None else 4), captioned)

    def svg(self) -> Html:
        layout = self.layout
        lines, labels = zip(*self._weights(layout), strict=True)
        svg = tag(
            "svg",
            lines,
            _stacks(layout),
            labels if layout.labelled else None,
            (self._node(j, *place) for j in range(len(layout.units)) for place in layout.column(j)),
            self._headings(),
            viewBox=f"0 0 {layout.width:.0f} {layout.height:.0f}",
            cls="nn-net",
            style=f"--width:{layout.width:.0f}",
            role="img",
            aria_label=self._in_words(),
        )
        return scrolling(svg, label=self.say("diagram_of", title=self.title))

    def thumbnail(self) -> Html:
        layout = replace(self.layout, stacked=[False] * len(self.network.layers))
        places = [place for j in range(len(layout.units)) for place in layout.column(j)]
        nodes = [tag("circle", cx=x, cy=y, r=RADIUS, cls="nn-node") for i, x, y in places if i is not None]
        lines = [line for line, _ in self._weights(layout)]
        box = f"0 20 {layout.width:.0f} {layout.height - 20:.0f}"
        return tag("svg", lines, nodes, viewBox=box, cls="nn-net")

    def _live(self, what: str, *indices: int) -> str | None:
        return live_mark(what, *indices) if self.trace else None

    def _weights(self, layout: DiagramLayout) -> Iterator[tuple[Html, Html]]:
        """Each weight's line and its label."""
        largest = max(float(np.abs(layer.theta).max()) for layer in self.network.layers) or 1
        for j, layer in enumerate(self.network.layers):
            for (i, x2, y2), (k, x1, y1) in product(layout.column(j + 1), layout.column(j)):
                if i is None or k is None or i == BIAS:
                    continue
                x, y, via = (x1 + x2) / 2, (y1 + y2) / 2, ""
                paper: Html | None = tag("rect", x=x - 9, y=y - 7, width=18, height=14, rx=6, cls="nn-paper")
                if layout.stacked[j]:
                    left, top, width, _ = layout.stack(j, y2)
                    x, y, paper = left + width / 2, top + (k + 1.5) * LABEL_HEIGHT, None
                    via = f"{left:.0f} {y:.0f} {left + width:.0f} {y:.0f} "
                weight, at = layer.theta[i, k + 1], (j, i, k + 1)
                line = tag(
                    "path",
                    d=f"M{x1:.0f} {y1:.0f} {via}{x2:.0f} {y2:.0f}",
                    cls="nn-edge",
                    data_sign=sign_of(weight),
                    style=f"--size:{abs(weight) / largest:.2f}",
                    data_live=self._live("edge", *at),
                )
                shown = {"data_sign": sign_of(weight), "data_live": self._live("label", *at)}
                cls = "nn-weight nn-halo" if paper else "nn-weight"
                yield line, join(paper, tag("text", figure(weight, 3), x=x, y=y, cls=cls, **shown))

    def _node(self, j: int, unit: int | None, x: float, y: float) -> Html:
        if unit is None:
            return tag("text", "⋮", x=x, y=y, cls="nn-symbol")
        if unit == BIAS:
            return bias_unit(x, y, RADIUS - 4)
        name, last, below = self.names[j][unit], len(self.names) - 1, y + RADIUS + 11
        circle = tag("circle", cx=x, cy=y, r=RADIUS, cls="nn-node nn-output" if j == last else "nn-node")
        word = _word(name.word, x, below, beside_labels=j > 0) if name.word else None
        if self.trace is None:
            return join(circle, _symbol(name, x, y), word)
        if j == 0:
            glow, text, live = None, figure(self.trace.x[0, unit], 3), live_mark("input", unit)
        else:
            text, live = a_text(self.trace, j - 1, unit, 2, digits=3), live_mark("node", j - 1, unit)
            glowing = live_mark("glow", j - 1, unit)
            glow = tag("circle", cx=x, cy=y, r=RADIUS - 1, cls="nn-glow", data_live=glowing)
        # At either end there is room beside the unit, where a name cannot be taken for its neighbour's.
        side = {0: -1, last: 1}.get(j)
        place = (x + side * (RADIUS + 14), y) if side else (x, below + 2)
        return join(circle, glow, tag("text", text, x=x, y=y, data_live=live), word or _symbol(name, *place))

    def _headings(self) -> Iterator[Html]:
        layers = self.network.layers
        for j, (size, x) in enumerate(zip(self.network.sizes, self.layout.across, strict=True)):
            role = "input" if j == 0 else "output" if j == len(layers) else "hidden"
            facts = [f"{size:,}"] if size > MAX_DRAWN else []
            facts += [self.say.activation(layers[j - 1].activation.name)] if j else []
            yield tag("text", self.say(role), x=x, y=10, cls="nn-heading")
            yield tag("text", " · ".join(facts), x=x, y=27, cls="nn-subheading")

    def _in_words(self) -> str:
        text = self.say("network_in_words", sizes="-".join(map(str, self.network.sizes)))
        if not self.layout.labelled or self.trace:
            return text
        units = (
            f"{name}: {', '.join(figure(weight, 3) for weight in row)}"
            for layer, names in zip(self.network.layers, self.names[1:], strict=True)
            for name, row in zip(names, layer.theta, strict=True)
        )
        return f"{text} {self.say('weights_in_words', weights='; '.join(units))}"


def closed_box(inputs: int, outputs: int) -> Html:
    """The thumbnail of a model whose weights are out of sight: a box between a few inputs and outputs."""
    sides = (-110, min(inputs, 4)), (110, min(outputs, 4))
    ends = [(x, 64 * i - 32 * (n - 1)) for x, n in sides for i in range(n)]
    lines = (tag("path", d=f"M0 0 {x} {y}", cls="nn-node") for x, y in ends)
    nodes = (tag("circle", cx=x, cy=y, r=RADIUS, cls="nn-node") for x, y in ends)
    box = tag("rect", x=-45, y=-55, width=90, height=110, rx=14, cls="nn-node")
    return tag("svg", lines, nodes, box, viewBox="-150 -150 300 300", cls="nn-net")


def bias_unit(x: float, y: float, radius: float) -> Html:
    circle = tag("circle", cx=x, cy=y, r=radius, cls="nn-node nn-bias")
    return join(circle, tag("text", "+1", x=x, y=y, cls="nn-constant"))


def _stacks(layout: DiagramLayout) -> Iterator[Html]:
    for j in (j for j, stacked in enumerate(layout.stacked) if stacked):
        for _, _, y in (place for place in layout.column(j + 1) if place[0] != BIAS):
            left, top, width, height = layout.stack(j, y)
            yield tag("rect", x=left, y=top - 2, width=width, height=height + 4, rx=5, cls="nn-stack")


def _symbol(name: Name, x: float, y: float) -> Html:
    if not name.sup:
        return tag("text", name.svg(), x=x, y=y - 1)
    scripts = (
        tag("text", text, x=x - 2, y=y + dy, cls="nn-script") for text, dy in ((name.sub, 6), (name.sup, -6))
    )
    return join(tag("text", Name(name.letter).svg(), x=x - 7, y=y), scripts)


def _word(word: str, x: float, y: float, beside_labels: bool) -> Html:
    """Centred under its unit, but a long one is moved right, clear of the labels."""
    widths = 7 * np.cumsum(list(map(width_of, word)))
    if widths[-1] > _WORD_WIDTH:
        word = word[: int((widths < _WORD_WIDTH).sum())] + "…"
    shift = max(0, min(widths[-1], _WORD_WIDTH) / 2 - RADIUS - 4) * beside_labels
    return tag("text", word, x=x + shift, y=y, cls="nn-halo")
