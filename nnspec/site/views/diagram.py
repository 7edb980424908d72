"""The `diagram` view: units as circles, and weights as lines whose colour is the sign."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from nnspec.engine.network import Trace
from nnspec.site.markup import Content, Html, join, scrolling, tag
from nnspec.site.views.names import Name
from nnspec.site.views.numbers import a_text, elided, figure, sign_of
from nnspec.site.views.scene import Scene
from nnspec.site.views.weights import scaling_note

MOST_LABELLED = 5  # units in a layer, up to which the weights are printed
_MOST_DRAWN = 8
_RADIUS = 20
_LABEL_HEIGHT = 18
_WORD_WIDTH = 77
_TOP, _LEFT, _RIGHT = 40, 40, 54
_BIAS = -1


@dataclass(frozen=True)
class _Layout:
    """`units[j]` is column j from the top: `_BIAS`, positions, and None where some are left out."""

    units: list[list[int | None]]
    labelled: bool
    across: float
    down: float

    @classmethod
    def of(cls, sizes: tuple[int, ...], digits: int, captioned: bool) -> "_Layout":
        units = [[_BIAS, *elided(range(size), _MOST_DRAWN)] for size in sizes]
        del units[-1][0]
        down = 76 if captioned else 58
        if max(sizes) > MOST_LABELLED:
            return cls(units, False, 150, down)
        # The labels of the lines into a layer form one column; see `label_share`.
        crowd = max([1, *(sources + 2 for sources, targets in pairwise(sizes) if targets > 1)])
        across = max(150 if crowd == 1 else 176, crowd * (_RADIUS + 7 + 4 * digits))
        return cls(units, True, across, max(down, crowd * _LABEL_HEIGHT))

    @property
    def width(self) -> float:
        return _LEFT + _RIGHT + self.across * (len(self.units) - 1)

    @property
    def height(self) -> float:
        return _TOP + self.down * (max(map(len, self.units)) - 1) + 2 * _RADIUS + 28

    def column(self, j: int) -> list[tuple[int | None, float, float]]:
        top = _TOP + _RADIUS + self.down * (max(map(len, self.units)) - len(self.units[j])) / 2
        return [(unit, _LEFT + j * self.across, top + self.down * i) for i, unit in enumerate(self.units[j])]

    def label_share(self, j: int) -> float:
        """How far along a line its label sits. At n / (n + 1), all lines from n units are evenly spaced."""
        sources, targets = len(self.units[j]), set(self.units[j + 1]) - {_BIAS}
        return 0.5 if len(targets) == 1 else sources / (sources + 1)


def diagram(scene: Scene) -> Html:
    say, network = scene.say, scene.spec.network
    key = [tag("span", say(sign), cls="nn-key-line", data_sign=sign) for sign in ("positive", "negative")]
    legend: Content = [key, tag("span", say("thickness"))]
    if max(network.sizes) > _MOST_DRAWN:
        total = sum(layer.theta.size for layer in network.layers)
        legend = [legend, tag("span", say("summarised", n=total))]
    return join(drawing(scene), tag("p", legend, cls="nn-legend"), scaling_note(scene))


def drawing(scene: Scene) -> Html:
    layout = _layout(scene)
    passed = scene.spec.network.trace(scene.input()) if scene.is_live else None
    lines, labels = zip(*_weights(scene, layout), strict=True)
    nodes = [_node(scene, passed, j, *place) for j in range(len(layout.units)) for place in layout.column(j)]
    svg = tag(
        "svg",
        lines,
        labels if layout.labelled else None,
        nodes,
        _headings(scene, layout),
        viewBox=f"0 0 {layout.width:.0f} {layout.height:.0f}",
        cls="nn-net",
        style=f"--width:{layout.width:.0f}",
        role="img",
        aria_label=_in_words(scene, layout),
    )
    return scrolling(svg, label=scene.say("diagram_of", title=scene.title))


def thumbnail(scene: Scene) -> Html:
    layout = _layout(scene)
    places = [place for j in range(len(layout.units)) for place in layout.column(j) if place[0] is not None]
    nodes = [tag("circle", cx=x, cy=y, r=_RADIUS, cls="nn-node") for _, x, y in places]
    lines = [line for line, _ in _weights(scene, layout)]
    return tag("svg", lines, nodes, viewBox=f"0 20 {layout.width:.0f} {layout.height - 20:.0f}", cls="nn-net")


def _layout(scene: Scene) -> _Layout:
    network = scene.spec.network
    corners = (layer.theta[:_MOST_DRAWN, :_MOST_DRAWN].flat for layer in network.layers)
    digits = max(3, *(len(figure(weight, 3)) for corner in corners for weight in corner))
    captioned = scene.is_live or any(name.word for names in scene.names for name in names)
    return _Layout.of(network.sizes, digits, captioned)


def _weights(scene: Scene, layout: _Layout) -> Iterator[tuple[Html, Html]]:
    """Each weight's line and its label."""
    layers = scene.spec.network.layers
    largest = max(float(np.abs(layer.theta).max()) for layer in layers) or 1
    for j, layer in enumerate(layers):
        share = layout.label_share(j)
        for i, x2, y2 in layout.column(j + 1):
            for k, x1, y1 in layout.column(j):
                if i is None or k is None or i == _BIAS:
                    continue
                weight, live = layer.theta[i, k + 1], (j, i, k + 1)
                sign, text = sign_of(weight), figure(weight, 3)
                path = f"M{x1:.0f} {y1:.0f}L{x2:.0f} {y2:.0f}"
                size = f"--size:{abs(weight) / largest:.2f}"
                line = tag(
                    "path",
                    d=path,
                    cls="nn-edge",
                    data_sign=sign,
                    style=size,
                    data_live=scene.live("edge", *live),
                )
                # An outline in the paper's colour clears the lines behind a label, whatever its width.
                x, y = x1 + share * (x2 - x1), y1 + share * (y2 - y1)
                label = tag(
                    "text",
                    text,
                    x=x,
                    y=y,
                    cls="nn-weight",
                    data_sign=sign,
                    data_live=scene.live("label", *live),
                )
                yield (
                    line,
                    join(tag("rect", x=x - 9, y=y - 7, width=18, height=14, rx=6, cls="nn-paper"), label),
                )


def _node(scene: Scene, passed: Trace | None, j: int, unit: int | None, x: float, y: float) -> Html:
    if unit is None:
        return tag("text", "⋮", x=x, y=y, cls="nn-symbol")
    if unit == _BIAS:
        circle = tag("circle", cx=x, cy=y, r=_RADIUS - 4, cls="nn-node nn-bias")
        return join(circle, tag("text", "+1", x=x, y=y, cls="nn-constant"))
    name = scene.names[j][unit]
    output = " nn-output" * (j == len(scene.names) - 1)
    circle = tag("circle", cx=x, cy=y, r=_RADIUS, cls=f"nn-node{output}")
    below = y + _RADIUS + 11
    word = _word(name.word, x, below, beside_labels=j > 0) if name.word else None
    if passed is None:
        return join(circle, _symbol(name, x, y), word)
    if j == 0:
        value = tag("text", figure(passed.x[0, unit], 3), x=x, y=y, data_live=scene.live("input", unit))
    else:
        text = a_text(passed, j - 1, unit, scene.spec.network.layers[j - 1].activation, 2, digits=3)
        glow = tag(
            "circle", cx=x, cy=y, r=_RADIUS - 1, cls="nn-glow", data_live=scene.live("glow", j - 1, unit)
        )
        value = join(glow, tag("text", text, x=x, y=y, data_live=scene.live("node", j - 1, unit)))
    return join(circle, value, word or _symbol(name, x, below + 2))


def _symbol(name: Name, x: float, y: float) -> Html:
    if not name.sup:
        return tag("text", name.svg(), x=x, y=y - 1)
    scripts = (
        tag("text", text, x=x - 2, y=y + dy, cls="nn-script") for text, dy in ((name.sub, 6), (name.sup, -6))
    )
    return join(tag("text", Name(name.letter).svg(), x=x - 7, y=y), scripts)


def _word(word: str, x: float, y: float, beside_labels: bool) -> Html:
    """Centred under its unit, but a long one is moved right, clear of the labels."""
    widths = 7 * np.cumsum([1 + (unicodedata.east_asian_width(character) in "WF") for character in word])
    if widths[-1] > _WORD_WIDTH:
        word = word[: int((widths < _WORD_WIDTH).sum())] + "…"
    shift = max(0, min(widths[-1], _WORD_WIDTH) / 2 - _RADIUS - 4) * beside_labels
    return tag("text", word, x=x + shift, y=y, cls="nn-name")


def _headings(scene: Scene, layout: _Layout) -> Iterator[Html]:
    network = scene.spec.network
    for j, size in enumerate(network.sizes):
        x = _LEFT + j * layout.across
        role = "input" if j == 0 else "output" if j == len(network.layers) else "hidden"
        facts = [f"{size:,}"] * (size > _MOST_DRAWN) + [
            layer.activation.name for layer in network.layers[j - 1 : j]
        ]
        yield tag("text", scene.say(role), x=x, y=10, cls="nn-heading")
        yield tag("text", " · ".join(facts), x=x, y=27, cls="nn-subheading")


def _in_words(scene: Scene, layout: _Layout) -> str:
    network = scene.spec.network
    text = scene.say("network_in_words", sizes="-".join(map(str, network.sizes)))
    if not layout.labelled or scene.is_live:
        return text
    units = (
        f"{name}: {', '.join(figure(weight, 3) for weight in row)}"
        for layer, names in zip(network.layers, scene.names[1:], strict=True)
        for name, row in zip(names, layer.theta, strict=True)
    )
    return f"{text} {scene.say('weights_in_words', weights='; '.join(units))}"
