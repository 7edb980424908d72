"""A training run as HTML: a stage that learning.js paints, stills for paper, and an error curve."""

import zlib
from typing import NamedTuple

import numpy as np

from nnspec.claims.expectations import OUTPUT
from nnspec.engine.activations import Array
from nnspec.engine.network import Network, Trace
from nnspec.fit.descent import aims
from nnspec.fit.targets import Targets
from nnspec.fit.tiled_network import TILE_GRID, wiring
from nnspec.present.lines import lines_of
from nnspec.present.markup import Attribute, Content, Html, for_script, legend, tag
from nnspec.present.numbers import figure
from nnspec.site.views import map_marks, maps
from nnspec.site.views.axes import SIDE, Plane, tile
from nnspec.site.views.export import layer_data
from nnspec.site.views.network_views import weights
from nnspec.site.views.scene import Scene

_STILLS = (0, 1 / 8, 1 / 4, 3 / 8, 1 / 2, 1)  # shares of the run; most happens early
_MAP_GRID = 61  # coarser than a still, so that a phone can repaint it at every frame
_FEW_ROWS = 8  # such as a truth table, which looks better with a wide border
_FEW_POINTS = 24  # which are drawn large
_DASH = 6  # the length of a dash, and of a gap
_SCRIPT_WORDS = ("play", "pause", "replay", "step_and_error")


class Frame(NamedTuple):
    step: int
    error: float
    network: Network


class Player:
    """`scene.spec` has the network of the last frame.

    Attributes:
        shadings: How each unit is coloured, layer by layer.
        output: The shading of the first output.
        by_class: Whether the map shows the winning class, or else the first output.
        lined: The units whose z = 0 is a straight line: those of the first hidden layer.
        points: The mark at each input.
    """

    def __init__(self, scene: Scene, rows: Targets, frames: list[Frame]) -> None:
        self.scene = scene
        self.say = scene.say
        self.frames = frames
        _, *hidden, self.outputs = scene.spec.network.sizes
        self.plane = Plane.around(rows.x, 0.25 if len(rows.x) <= _FEW_ROWS else 0.1)
        self.shadings = _shadings(scene)
        self.output = self.shadings[-self.outputs]
        self.by_class = self.outputs > 1 and bool(rows.side.any())
        self.lined = range(hidden[0] if hidden else 0)
        self.points = self._points(rows)
        size = 7 if len(self.points) <= _FEW_POINTS else 3.5
        drawn = [map_marks.point(mark, *self.plane.at(x), size) for x, mark in self.points.items()]
        # Every map uses this one copy. Figures that share its id have the same points.
        checksum = zlib.crc32("".join(drawn).encode())
        self.points_id = f"nn-points-{checksum:x}"
        self.drawn_points = tag("g", drawn, id=self.points_id, cls="nn-points")

    def html(self) -> Html:
        last = len(self.frames) - 1
        stills = sorted({round(share * last) for share in _STILLS})
        summary = tag("summary", self.say("weights_as_numbers"))
        numbers = tag("details", summary, weights(self.scene))
        return tag(
            "nn-learning",
            tag("svg", tag("defs", self.drawn_points), cls="nn-unseen"),
            tag("div", wiring(self.scene), self._map(), cls="nn-run-stage nn-live"),
            tag("div", (self._still(self.frames[n]) for n in stills), cls="nn-stills"),
            self._timeline(),
            self._legend(),
            tag("div", numbers, cls="nn-live"),
            data_run=for_script(self._data(stills)),
        )

    def _data(self, stills: list[int]) -> dict[str, object]:
        """What learning.js reads."""
        frames = []
        for frame in self.frames:
            thetas = [layer.theta.tolist() for layer in frame.network.layers]
            frames.append([frame.step, frame.error, *thetas])
        return {
            "layers": [layer_data(layer) for layer in self.scene.spec.network.layers],
            "frames": frames,
            "stills": stills,
            "maps": maps.script_data(self.plane, self.shadings),
            "grids": [TILE_GRID, _MAP_GRID],
            "output": None if self.by_class else self.output._asdict(),
            "words": {key: self.say.template(key) for key in _SCRIPT_WORDS},
        }

    def _points(self, rows: Targets) -> dict[tuple[float, ...], str | int]:
        """Where rows share an input, the last mark counts, but "unknown" never hides another."""
        marked = zip(rows.x.tolist(), self._marks(rows), strict=True)
        unknown_first = sorted(marked, key=lambda point: point[1] != "unknown")
        return {tuple(x): mark for x, mark in unknown_first}

    def _marks(self, rows: Targets) -> list[str | int]:
        """Each row's class, or else the side of its middle on which the first output should be."""
        if self.by_class:
            return [_only_class(side) for side in rows.side]
        low, high = aims(rows, self.scene.spec.network.layers[-1].activation)
        is_above = low[0] > self.output.middle
        is_below = high[0] <= self.output.middle
        marks = np.select([is_above, is_below], ["above", "below"], "unknown")
        return [str(mark) for mark in marks]

    def _legend(self) -> Html:
        say = self.say
        classes = self.scene.words.classes
        words: dict[str | int, str] = dict(enumerate(classes))
        if classes and self.outputs == 1:
            words["above"] = classes[1]
            words["below"] = classes[0]
        else:
            words["above"] = say("expected_above", middle=figure(self.output.middle))
            words["below"] = say("expected_below", middle=figure(self.output.middle))
        used = set(self.points.values())
        keys = [map_marks.key(mark, word) for mark, word in words.items() if mark in used]
        keys.append(tag("span", say("boundary_line"), cls="nn-key-line nn-key-border"))
        if self.lined:
            keys.append(tag("span", say("hidden_line"), cls="nn-key-line nn-key-dashed"))
        for sign in ("positive", "negative"):
            word = say(f"{sign}_weight")
            keys.append(tag("span", word, cls="nn-key-line nn-live", data_sign=sign))
        return legend(keys)

    def _map(self) -> Html:
        """The large map. It is empty here, and learning.js fills it."""
        inputs = self.scene.names[0]
        label = self.say("learning_map", across=str(inputs[0]), up=str(inputs[1]))
        picture = maps.painted(None, None, _MAP_GRID, data_map=True)
        layers = self._with_lines_and_points(picture, [""] * len(self.lined))
        heading = None
        if self.by_class:
            heading = tag("p", self.say("winning_class"))
        elif self.outputs > 1:
            first_output = self.scene.names[-1][0]
            heading = tag("p", first_output.html())
        plot = self.plane.plot(layers, names=inputs, label=label)
        return tag("div", heading, plot, cls="nn-plot")

    def _still(self, frame: Frame) -> Html:
        grid = frame.network.trace(self.plane.grid(maps.GRID))
        picture = maps.class_map(grid) if self.by_class else maps.unit_map(self.output, grid)
        lines = [_line(grid, unit) for unit in self.lined]
        svg = tile(self._with_lines_and_points(picture, lines), None, self._readout(frame))
        step = self.say("step_is", n=frame.step)
        error = self.say("error_is", error=figure(frame.error, 3))
        caption = tag("p", step, "\n", error, aria_hidden="true")
        return tag("div", svg, caption, cls="nn-tile")

    def _with_lines_and_points(self, picture: Html, lines: list[str]) -> Content:
        paths = []
        for i, line in enumerate(lines):
            cls = f"nn-unit-line nn-unit-{i}"
            paths.append(tag("path", d=line or None, cls=cls, **self._dashes(i)))
        clipped_lines = tag("svg", paths, width=SIDE, height=SIDE)
        return picture, clipped_lines, tag("use", href=f"#{self.points_id}")

    def _dashes(self, unit: int) -> dict[str, Attribute]:
        """Twins share one line. They take turns at its dashes, and leave the gaps open."""
        theta = self.frames[0].network.layers[0].theta
        twins = [other for other in self.lined if np.array_equal(theta[other], theta[unit])]
        turn = 2 * _DASH
        gap = turn * len(twins) - _DASH
        return {"stroke_dasharray": f"{_DASH} {gap}", "stroke_dashoffset": turn * twins.index(unit)}

    def _readout(self, frame: Frame) -> str:
        return self.say("step_and_error", step=frame.step, error=figure(frame.error, 3))

    def _timeline(self) -> Html:
        """The play button, and the error curve with a slider over it."""
        say = self.say
        top = max(frame.error for frame in self.frames) or 1
        last = len(self.frames) - 1
        readout = tag("span", cls="nn-readout nn-live", aria_hidden="true")
        levels = [tag("span", figure(top, 2)), tag("span", "0")]
        slider = tag(
            "input", type="range", max=last, value=0, autocomplete="off", aria_label=say("scrub")
        )
        cursor = tag("div", slider, tag("i"), cls="nn-cursor nn-live")
        ends = [tag("span", "0"), tag("span", say("step_is", n=self.frames[last].step))]
        return tag(
            "div",
            tag("button", type="button", aria_label=say("play"), cls="nn-live"),
            tag("p", tag("span", say("run_error")), readout),
            tag("div", levels, cls="nn-levels", aria_hidden="true"),
            tag("div", self._error_curve(top), cursor, cls="nn-track"),
            tag("div", ends, cls="nn-ends"),
            cls="nn-timeline",
        )

    def _error_curve(self, top: float) -> Html:
        """One unit across for each frame, and 100 units from an error of `top` down to 0."""
        points = []
        for n, frame in enumerate(self.frames):
            down = 100 - 100 * frame.error / top
            points.append(f"{n},{down:.1f}")
        first = self._readout(self.frames[0])
        last = self._readout(self.frames[-1])
        return tag(
            "svg",
            tag("polyline", points=" ".join(points)),
            role="img",
            aria_label=self.say("error_curve", first=first, last=last),
            viewBox=f"0 0 {len(self.frames) - 1} 100",
            preserveAspectRatio="none",
        )


def _shadings(scene: Scene) -> list[maps.Shading]:
    lines = lines_of(scene.checked.spec, scene.results)[0]
    _, *hidden, outputs = scene.spec.network.sizes
    shadings = []
    for layer, units in [*enumerate(hidden), (OUTPUT, outputs)]:
        shadings += [maps.Shading.of(scene, lines, layer, unit) for unit in range(units)]
    return shadings


def _only_class(side: Array) -> str | int:
    """The class that a row asks for, if there is just one."""
    listed = np.flatnonzero(side > 0)
    return int(listed[0]) if len(listed) == 1 else "unknown"


def _line(grid: Trace, unit: int) -> str:
    """The path along which a unit of the first layer has z = 0, or "" if its z is level."""
    z = grid.z[0][:, unit]
    top_left = z[0]
    top_right = z[maps.GRID - 1]
    bottom_left = z[-maps.GRID]
    slope_across = (top_right - top_left) / SIDE
    slope_down = (bottom_left - top_left) / SIDE
    steepness = np.hypot(slope_across, slope_down)
    if steepness == 0:
        return ""
    # Go straight from the top left corner to the line, and draw far along it both ways.
    cos = slope_across / steepness
    sin = slope_down / steepness
    distance = -top_left / steepness
    x, y = distance * cos, distance * sin
    reach = 2 * SIDE
    start = f"{x - reach * sin:.1f} {y + reach * cos:.1f}"
    end = f"{x + reach * sin:.1f} {y - reach * cos:.1f}"
    return f"M{start} {end}"
