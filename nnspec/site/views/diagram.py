"""The `diagram` view: units as circles, and weights as lines whose colour is the sign."""

import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from nnspec.engine.network import Trace
from nnspec.site.markup import Content, Html, join, scrolling, tag
from nnspec.site.views.layout import BIAS, LABEL_HEIGHT, MAX_DRAWN, RADIUS, Layout
from nnspec.site.views.names import Name
from nnspec.site.views.numbers import a_text, figure, sign_of
from nnspec.site.views.scene import Scene
from nnspec.site.views.weights import scaling_note

_WORD_WIDTH = 77


def diagram(scene: Scene) -> Html:
    say, network = scene.say, scene.spec.network
    key = [tag("span", say(sign), cls="nn-key-line", data_sign=sign) for sign in ("positive", "negative")]
    legend: Content = [key, tag("span", say("thickness"))]
    if max(network.sizes) > MAX_DRAWN:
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
        _stacks(layout),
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
    layout = replace(_layout(scene), stacked=[False] * len(scene.spec.network.layers))
    places = [place for j in range(len(layout.units)) for place in layout.column(j) if place[0] is not None]
    nodes = [tag("circle", cx=x, cy=y, r=RADIUS, cls="nn-node") for _, x, y in places]
    lines = [line for line, _ in _weights(scene, layout)]
    return tag("svg", lines, nodes, viewBox=f"0 20 {layout.width:.0f} {layout.height - 20:.0f}", cls="nn-net")


def _layout(scene: Scene) -> Layout:
    network = scene.spec.network
    corners = (layer.theta[:MAX_DRAWN, :MAX_DRAWN].flat for layer in network.layers)
    digits = max(
        4 if scene.is_live else 3, *(len(figure(weight, 3)) for corner in corners for weight in corner)
    )
    captioned = scene.is_live or any(name.word for names in scene.names for name in names)
    return Layout.of(network.sizes, digits, captioned)


def _weights(scene: Scene, layout: Layout) -> Iterator[tuple[Html, Html]]:
    """Each weight's line and its label."""
    layers = scene.spec.network.layers
    largest = max(float(np.abs(layer.theta).max()) for layer in layers) or 1
    for j, layer in enumerate(layers):
        for (i, x2, y2), (k, x1, y1) in product(layout.column(j + 1), layout.column(j)):
            if i is None or k is None or i == BIAS:
                continue
            x, y, via = (x1 + x2) / 2, (y1 + y2) / 2, ""
            backing: Html | None = tag("rect", x=x - 9, y=y - 7, width=18, height=14, rx=6, cls="nn-paper")
            if layout.stacked[j]:
                left, top, width, _ = layout.stack(j, y2)
                x, y, backing = left + width / 2, top + (k + 1.5) * LABEL_HEIGHT, None
                via = f"{left:.0f} {y:.0f} {left + width:.0f} {y:.0f} "
            weight, at = layer.theta[i, k + 1], (j, i, k + 1)
            line = tag(
                "path",
                d=f"M{x1:.0f} {y1:.0f} {via}{x2:.0f} {y2:.0f}",
                cls="nn-edge",
                data_sign=sign_of(weight),
                style=f"--size:{abs(weight) / largest:.2f}",
                data_live=scene.live("edge", *at),
            )
            shown = {"data_sign": sign_of(weight), "data_live": scene.live("label", *at)}
            cls = "nn-weight nn-halo" if backing else "nn-weight"
            yield line, join(backing, tag("text", figure(weight, 3), x=x, y=y, cls=cls, **shown))


def _stacks(layout: Layout) -> Iterator[Html]:
    for j in (j for j, stacked in enumerate(layout.stacked) if stacked):
        for _, _, y in (place for place in layout.column(j + 1) if place[0] != BIAS):
            left, top, width, height = layout.stack(j, y)
            yield tag("rect", x=left, y=top - 2, width=width, height=height + 4, rx=5, cls="nn-stack")


def _node(scene: Scene, passed: Trace | None, j: int, unit: int | None, x: float, y: float) -> Html:
    if unit is None:
        return tag("text", "⋮", x=x, y=y, cls="nn-symbol")
    if unit == BIAS:
        circle = tag("circle", cx=x, cy=y, r=RADIUS - 4, cls="nn-node nn-bias")
        return join(circle, tag("text", "+1", x=x, y=y, cls="nn-constant"))
    name = scene.names[j][unit]
    output = " nn-output" * (j == len(scene.names) - 1)
    circle = tag("circle", cx=x, cy=y, r=RADIUS, cls=f"nn-node{output}")
    below = y + RADIUS + 11
    word = _word(name.word, x, below, beside_labels=j > 0) if name.word else None
    if passed is None:
        return join(circle, _symbol(name, x, y), word)
    if j == 0:
        value = tag("text", figure(passed.x[0, unit], 3), x=x, y=y, data_live=scene.live("input", unit))
    else:
        text = a_text(passed, j - 1, unit, scene.spec.network.layers[j - 1].activation, 2, digits=3)
        glow = tag(
            "circle", cx=x, cy=y, r=RADIUS - 1, cls="nn-glow", data_live=scene.live("glow", j - 1, unit)
        )
        value = join(glow, tag("text", text, x=x, y=y, data_live=scene.live("node", j - 1, unit)))
    # At either end there is room beside the unit, where a name cannot be taken for its neighbour's.
    beside = {0: -1, len(scene.names) - 1: 1}.get(j)
    return join(
        circle, value, word or _symbol(name, *((x + beside * (RADIUS + 14), y) if beside else (x, below + 2)))
    )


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
    shift = max(0, min(widths[-1], _WORD_WIDTH) / 2 - RADIUS - 4) * beside_labels
    return tag("text", word, x=x + shift, y=y, cls="nn-halo")


def _headings(scene: Scene, layout: Layout) -> Iterator[Html]:
    network = scene.spec.network
    for j, size in enumerate(network.sizes):
        x = layout.across[j]
        role = "input" if j == 0 else "output" if j == len(network.layers) else "hidden"
        facts = [f"{size:,}"] * (size > MAX_DRAWN) + [
            scene.say.activation(layer.activation.name) for layer in network.layers[j - 1 : j]
        ]
        yield tag("text", scene.say(role), x=x, y=10, cls="nn-heading")
        yield tag("text", " · ".join(facts), x=x, y=27, cls="nn-subheading")


def _in_words(scene: Scene, layout: Layout) -> str:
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
