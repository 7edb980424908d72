"""A training run as HTML: a stage that learning.js paints, stills for paper, and the error curve."""

import zlib
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from nnspec.engine.network import Network, Trace
from nnspec.fit.descent import aims
from nnspec.fit.targets import Targets
from nnspec.present.diagram import bias_unit
from nnspec.present.lines import lines_of
from nnspec.present.markup import Content, Html, for_script, legend, tag
from nnspec.present.numbers import figure
from nnspec.present.wording import Name
from nnspec.site.views import map_marks, maps
from nnspec.site.views.axes import SIDE, Plane, tile
from nnspec.site.views.export import layer_data
from nnspec.site.views.scene import Scene
from nnspec.site.views.weights_view import weights

_STILLS = (0, 1 / 8, 1 / 4, 3 / 8, 1 / 2, 1)  # shares of the run; most happens early
_TILE_GRID, _MAP_GRID = 17, 61  # coarser than a still, so that a phone can repaint them at every frame
_TILE, _ACROSS, _DOWN = 36, 96, 43


class Frame(NamedTuple):
    step: int
    error: float
    network: Network


class Player:
    """`scene.spec` has the network of the last frame."""

    def __init__(self, scene: Scene, rows: Targets, frames: list[Frame]) -> None:
        self.scene, self.say, self.frames = scene, scene.say, frames
        self.sizes = scene.spec.network.sizes
        self.plane = Plane.around(rows.x, 0.25 if len(rows.x) <= 8 else 0.1)
        lines = lines_of(scene.checked.spec, scene.results)[0]
        self.units = [(j, i) for j, size in enumerate(self.sizes[1:]) for i in range(size)]
        last = len(self.sizes) - 2
        self.shadings = [maps.Shading.of(scene, lines, j if j < last else -1, i) for j, i in self.units]
        self.output = self.shadings[-self.sizes[-1]]
        self.by_class = self.sizes[-1] > 1 and bool(rows.side.any())
        self.lined = range(self.sizes[1] if last else 0)  # only the first hidden layer draws straight lines
        marked = zip(map(tuple, rows.x.tolist()), self._marks(rows), strict=True)
        self.points = dict(sorted(marked, key=lambda point: point[1] != "unknown"))  # the last one counts
        size = 7 if len(self.points) <= 24 else 3.5
        drawn = [map_marks.point(mark, *self.plane.at(x), size) for x, mark in self.points.items()]
        # Every map uses this one copy. Figures that share its id have the same points.
        self.points_id = f"nn-points-{zlib.crc32(''.join(drawn).encode()):x}"
        self.drawn_points = tag("g", drawn, id=self.points_id, cls="nn-points")

    def html(self) -> Html:
        stills = dict.fromkeys(round(share * (len(self.frames) - 1)) for share in _STILLS)
        numbers = tag("details", tag("summary", self.say("weights_as_numbers")), weights(self.scene))
        return tag(
            "nn-learning",
            tag("svg", tag("defs", self.drawn_points), cls="nn-unseen"),
            tag("div", self._wiring(), self._map(), cls="nn-run-stage nn-live"),
            tag("div", (self._still(self.frames[n]) for n in stills), cls="nn-stills"),
            self._timeline(),
            self._legend(),
            tag("div", numbers, cls="nn-live"),
            data_run=for_script(self._data(list(stills))),
        )

    def _data(self, stills: list[int]) -> dict[str, object]:
        frames = [[f.step, f.error, *(k.theta.tolist() for k in f.network.layers)] for f in self.frames]
        return {
            "layers": [layer_data(layer) for layer in self.scene.spec.network.layers],
            "frames": frames,
            "stills": stills,
            "maps": maps.script_data(self.plane, self.shadings),
            "grids": [_TILE_GRID, _MAP_GRID],
            "output": None if self.by_class else self.output._asdict(),
            "words": {key: self.say.template(key) for key in ("play", "pause", "replay", "step_and_error")},
        }

    def _marks(self, rows: Targets) -> list[str | int]:
        """The class of each row, or else the side of its middle on which the first output should be."""
        if self.by_class:
            return [int(side.argmax()) if (side > 0).sum() == 1 else "unknown" for side in rows.side]
        low, high = (ends[0] for ends in aims(rows, self.scene.spec.network.layers[-1].activation))
        middle = self.output.middle
        return list(map(str, np.select([low > middle, high <= middle], ["above", "below"], "unknown")))

    def _legend(self) -> Html:
        say, classes = self.say, self.scene.words.classes
        words: dict[str | int, str] = dict(enumerate(classes))
        for side, position in (("above", 1), ("below", 0)):
            plain = say(f"expected_{side}", middle=figure(self.output.middle))
            words[side] = classes[position] if classes and self.sizes[-1] == 1 else plain
        keys = [map_marks.key(mark, word) for mark, word in words.items() if mark in self.points.values()]
        keys.append(tag("span", say("boundary_line"), cls="nn-key-line nn-key-border"))
        if self.lined:
            keys.append(tag("span", say("hidden_line"), cls="nn-key-line nn-key-dashed"))
        for sign in ("positive", "negative"):
            keys.append(tag("span", say(f"{sign}_weight"), cls="nn-key-line nn-live", data_sign=sign))
        return legend(keys)

    def _map(self) -> Html:
        names = self.scene.names
        label = self.say("learning_map", across=str(names[0][0]), up=str(names[0][1]))
        layers = self._over(maps.painted(None, None, _MAP_GRID, data_map=True), [""] * len(self.lined))
        shown = self.say("winning_class") if self.by_class else names[-1][0].html()
        heading = tag("p", shown) if self.sizes[-1] > 1 else None
        return tag("div", heading, self.plane.plot(layers, names=names[0], label=label), cls="nn-plot")

    def _still(self, at: Frame) -> Html:
        grid = at.network.trace(self.plane.grid(maps.GRID))
        picture = maps.class_map(grid) if self.by_class else maps.unit_map(self.output, grid)
        svg = tile(self._over(picture, [_line(grid, i) for i in self.lined]), None, self._readout(at))
        caption = self.say("step_is", n=at.step), "\n", self.say("error_is", error=figure(at.error, 3))
        return tag("div", svg, tag("p", caption, aria_hidden="true"), cls="nn-tile")

    def _over(self, picture: Html, lines: list[str]) -> Content:
        """Each line's dashes start elsewhere, so that two lines in one place both show."""
        paths = (
            tag("path", d=d or None, cls=f"nn-unit-line nn-unit-{i}", stroke_dashoffset=6 * i)
            for i, d in enumerate(lines)
        )
        return picture, tag("svg", paths, width=SIDE, height=SIDE), tag("use", href=f"#{self.points_id}")

    def _readout(self, at: Frame) -> str:
        return self.say("step_and_error", step=at.step, error=figure(at.error, 3))

    def _timeline(self) -> Html:
        say, last, end = self.say, self.frames[-1], len(self.frames) - 1
        top = max(f.error for f in self.frames) or 1
        heights = " ".join(f"{n},{100 - 100 * f.error / top:.1f}" for n, f in enumerate(self.frames))
        label = say("error_curve", first=self._readout(self.frames[0]), last=self._readout(last))
        size = {"viewBox": f"0 0 {end} 100", "preserveAspectRatio": "none"}
        scrubber = tag("input", type="range", max=end, value=0, autocomplete="off", aria_label=say("scrub"))
        curve = tag("svg", tag("polyline", points=heights), role="img", aria_label=label, **size)
        readout = tag("span", cls="nn-readout nn-live", aria_hidden="true")
        return tag(
            "div",
            tag("button", type="button", aria_label=say("play"), cls="nn-live"),
            tag("p", tag("span", say("run_error")), readout),
            tag("div", tag("span", figure(top, 2)), tag("span", "0"), cls="nn-levels", aria_hidden="true"),
            tag("div", curve, tag("div", scrubber, tag("i"), cls="nn-cursor nn-live"), cls="nn-track"),
            tag("div", tag("span", "0"), tag("span", say("step_is", n=last.step)), cls="nn-ends"),
            cls="nn-timeline",
        )

    def _wiring(self) -> Html:
        """Each unit is a small map of its own value."""
        height = _DOWN * max(self.sizes)
        columns = [
            [(_ACROSS * j, (height - _DOWN * size) / 2 + _DOWN * (i + 0.5)) for i in range(size)]
            for j, size in enumerate(self.sizes)
        ]
        svg = tag(
            "svg",
            self._edges(columns),
            self._nodes(columns),
            viewBox=f"-40 -32 {_ACROSS * (len(columns) - 1) + 112} {height + 40}",
            style=f"--height:{height + 40}",
            role="img",
            aria_label=self.say("network_in_words", sizes="-".join(map(str, self.sizes))),
        )
        return tag("div", svg, cls="nn-wiring")

    def _edges(self, columns: list[list[tuple[int, float]]]) -> Iterator[Html]:
        """In the order of the weights."""
        for j, sources in enumerate(columns[:-1]):
            for (x2, y2), (x1, y1) in product(columns[j + 1], [_bias_of(sources), *sources]):
                middle = (x1 + x2) / 2
                curve = f"M{x1} {y1:g}C{middle:g} {y1:g} {middle:g} {y2:g} {x2 - _TILE / 2:g} {y2:g}"
                yield tag("path", d=curve, cls="nn-edge")

    def _nodes(self, columns: list[list[tuple[int, float]]]) -> Iterator[Content]:
        yield (bias_unit(*_bias_of(column), 12) for column in columns[:-1])
        for name, (x, y) in zip(self.scene.names[0], columns[0], strict=True):
            yield tag("circle", cx=x, cy=y, r=16, cls="nn-node")
            yield _label(name, x, y, "nn-halo" if name.word else None)
        for name, (x, y) in zip(self.scene.names[-1], columns[-1], strict=True):
            yield _label(name, x + _TILE / 2 + 5, y, "nn-beside")
        for j, i in self.units:
            (x, y), colour = columns[j + 1][i], f" nn-unit-{i}" if j == 0 and self.lined else ""
            square = {"x": x - _TILE / 2, "y": y - _TILE / 2, "width": _TILE, "height": _TILE}
            yield tag("rect", cls="nn-paper", **square)
            yield maps.painted(None, None, _TILE_GRID, _TILE, x=square["x"], y=square["y"], data_tile=True)
            yield tag("rect", rx=2, cls=f"nn-unit-frame{colour}", **square)


def _bias_of(column: list[tuple[int, float]]) -> tuple[int, float]:
    return column[0][0], column[0][1] - 36


def _label(name: Name, x: float, y: float, cls: str | None) -> Html:
    most = 8 if name.word.isascii() else 4
    word = name.word if len(name.word) <= most else f"{name.word[: most - 1]}…"
    return tag("text", word or name.svg(), x=x, y=y, cls=cls)


def _line(grid: Trace, unit: int) -> str:
    """Where a unit of the first layer has z = 0: a long stroke through its point nearest the top left."""
    corner, right, bottom = grid.z[0][[0, maps.GRID - 1, -maps.GRID], unit]
    across, down = (right - corner) / SIDE, (bottom - corner) / SIDE
    if not (steepness := np.hypot(across, down)):
        return ""
    cos, sin, far = across / steepness, down / steepness, -corner / steepness
    x, y, reach = far * cos, far * sin, 2 * SIDE
    return f"M{x - reach * sin:.1f} {y + reach * cos:.1f} {x + reach * sin:.1f} {y - reach * cos:.1f}"
