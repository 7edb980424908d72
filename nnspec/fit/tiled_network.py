"""The network of a training run, as SVG. Each unit is a tile: a small map of its own value."""

from collections.abc import Iterator
from itertools import pairwise

from nnspec.present.diagram import bias_unit
from nnspec.present.markup import Content, Html, tag
from nnspec.present.wording import Name
from nnspec.site.views import maps
from nnspec.site.views.scene import Scene
from nnspec.words import dashed

TILE_GRID = 17  # points along a tile: few, so that a phone can repaint all tiles at every frame

# In pixels.
_TILE = 36
_ACROSS = 96  # from layer to layer
_DOWN = 43  # from unit to unit
_BIAS_ABOVE = 36
_BIAS_RADIUS = 12
_INPUT_RADIUS = 16
_NAME_GAP = 5
_LEFT, _RIGHT, _TOP, _BOTTOM = 40, 72, 32, 8  # margins, for the names and the bias units

_MAX_LETTERS = 8
_MAX_WIDE_LETTERS = 4

Point = tuple[int, float]


def wiring(scene: Scene) -> Html:
    sizes = scene.spec.network.sizes
    tallest = _DOWN * max(sizes)
    columns = []
    for k, size in enumerate(sizes):
        top = (tallest - _DOWN * size) / 2
        columns.append([(_ACROSS * k, top + _DOWN * (i + 0.5)) for i in range(size)])
    width = _LEFT + _ACROSS * (len(sizes) - 1) + _RIGHT
    height = _TOP + tallest + _BOTTOM
    svg = tag(
        "svg",
        _edges(columns),
        _nodes(scene, columns),
        _tiles(columns),
        viewBox=f"{-_LEFT} {-_TOP} {width} {height}",
        style=f"--height:{height}",
        role="img",
        aria_label=scene.say("network_in_words", sizes=dashed(sizes)),
    )
    return tag("div", svg, cls="nn-wiring")


def _edges(columns: list[list[Point]]) -> Iterator[Html]:
    """In the order of the weights."""
    for sources, targets in pairwise(columns):
        for x2, y2 in targets:
            for x1, y1 in [_bias_of(sources), *sources]:
                middle = (x1 + x2) / 2
                end = x2 - _TILE / 2
                curve = f"M{x1} {y1:g}C{middle:g} {y1:g} {middle:g} {y2:g} {end:g} {y2:g}"
                yield tag("path", d=curve, cls="nn-edge")


def _nodes(scene: Scene, columns: list[list[Point]]) -> Iterator[Content]:
    """The bias units, the inputs, and the names of the outputs."""
    for column in columns[:-1]:
        x, y = _bias_of(column)
        yield bias_unit(x, y, _BIAS_RADIUS)
    for name, (x, y) in zip(scene.names[0], columns[0], strict=True):
        yield tag("circle", cx=x, cy=y, r=_INPUT_RADIUS, cls="nn-node")
        yield _label(name, x, y, "nn-halo" if name.word else None)
    for name, (x, y) in zip(scene.names[-1], columns[-1], strict=True):
        yield _label(name, x + _TILE / 2 + _NAME_GAP, y, "nn-beside")


def _tiles(columns: list[list[Point]]) -> Iterator[Content]:
    """A unit of the first hidden layer is framed in the colour of its line on the map."""
    layers = columns[1:]
    for k, column in enumerate(layers):
        is_first_hidden = k == 0 and len(layers) > 1
        for i, (x, y) in enumerate(column):
            left = x - _TILE / 2
            top = y - _TILE / 2
            square = {"x": left, "y": top, "width": _TILE, "height": _TILE}
            colour = f" nn-unit-{i}" if is_first_hidden else ""
            yield tag("rect", cls="nn-paper", **square)
            yield maps.painted(None, None, TILE_GRID, _TILE, x=left, y=top, data_tile=True)
            yield tag("rect", rx=2, cls=f"nn-unit-frame{colour}", **square)


def _bias_of(column: list[Point]) -> Point:
    x, y = column[0]
    return x, y - _BIAS_ABOVE


def _label(name: Name, x: float, y: float, cls: str | None) -> Html:
    word = name.word
    most = _MAX_LETTERS if word.isascii() else _MAX_WIDE_LETTERS
    if len(word) > most:
        word = f"{word[: most - 1]}…"
    return tag("text", word or name.svg(), x=x, y=y, cls=cls)
