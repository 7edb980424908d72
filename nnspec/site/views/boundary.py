"""The `boundary` view: the output and each hidden unit over the plane, with the claims marked on it."""

from collections.abc import Iterable, Iterator

import numpy as np

from nnspec.claims.evidence import Bounded, Box, Monotone
from nnspec.claims.expectations import OUTPUT, Wins
from nnspec.engine.activations import Array
from nnspec.present.lines import Line
from nnspec.present.markup import Content, Html, join, legend, ramp, tag
from nnspec.present.numbers import figure, interval
from nnspec.present.table import hidden_and_outputs, verdict_key
from nnspec.site.views import map_marks, maps
from nnspec.site.views.axes import SIDE, Plane, tile
from nnspec.site.views.maps import Shading
from nnspec.site.views.scene import Scene

MAX_TILES = 12
_MAX_LARGE = 2
_DATA_POINTS = 200


class Maps:
    """The maps of one scene. They share a plane, which takes in every point and box of its claims."""

    def __init__(self, scene: Scene, also: Iterable[Array] = ()) -> None:
        """`also` are further points to take in."""
        self.scene, self.say, self.inputs = scene, scene.say, scene.names[0]
        self.lines, self.notes = list(scene.lines), []
        for sample in map(scene.sampled, scene.data_results):
            rows = sample.wrong_first(_DATA_POINTS, _DATA_POINTS // 2)
            self.lines += [Line([row]) for row in reversed(rows)]  # the wrong ones are drawn on top
            self.notes.append(sample.note(rows, self.say))
        self.boxes = [(r, r.evidence) for r in scene.results if isinstance(r.evidence, Box)]
        points = [*(line.row.input for line in self.lines), *also]
        points += [end for _, box in self.boxes for end in (box.low, box.high)]
        margin = 0.12 if self.boxes or len(points) > 4 else 0.25
        self.plane = Plane.around(np.array(points) if points else np.eye(2), margin)
        self.grid = scene.spec.network.trace(self.plane.grid(maps.GRID))
        hidden, outputs = hidden_and_outputs(scene.words)
        self.by_class = bool(scene.spec.classes) and (len(outputs) > 1 or any(ln.wins for ln in self.lines))
        # A unit that a range speaks of gets a large map, for its box.
        with_box = {unit for _, box in self.boxes for unit in self._units_of(box)}
        boxed = [unit for unit in outputs + hidden if unit in with_box]
        large = list(dict.fromkeys([*([] if self.by_class else outputs[:_MAX_LARGE]), *boxed[:MAX_TILES]]))
        mapped = hidden + outputs if scene.is_live or not self.by_class else hidden
        small = [unit for unit in mapped if unit not in large]
        self.left_out, self.large = len(small) - MAX_TILES, len(large)
        self.shadings = [Shading.of(scene, self.lines, *unit) for unit in large + small[:MAX_TILES]]

    def panels(self) -> Html:
        """The outputs, or the class that wins, are drawn large, and the other units as tiles."""
        units = [self._unit(n, shading, large=n < self.large) for n, shading in enumerate(self.shadings)]
        tiles = tag("div", units[self.large :], cls="nn-tiles") if units[self.large :] else None
        classes = self._classes() if self.by_class else None
        return tag("div", classes, units[: self.large], tiles, cls="nn-maps")

    def legend(self) -> Html:
        say = self.say
        keys: list[Content] = []
        if self.shadings:
            plain = all((s.middle, s.reach) == (0.5, 0.5) for s in self.shadings)
            keys.append(ramp("0", "1") if plain else ramp(say("low"), say("high")))
        shown = dict.fromkeys(self._mark_of(line) for line in self.lines)
        if self.by_class:
            classes = sorted(mark for mark in shown if isinstance(mark, int))
            keys += [map_marks.key(mark, self.scene.words.classes[mark]) for mark in classes]
        else:
            keys += [map_marks.key(side, self._asked(side)) for side in ("above", "below") if side in shown]
        if self.scene.is_live or not all(line.holds for line in self.lines):
            keys.append(map_marks.key("wrong", say("wrong")))
        verdicts = {result.verdict: verdict_key(result) for result, _ in self.boxes}
        keys += [map_marks.key(verdict.value, say(key)) for verdict, key in verdicts.items()]
        if any(box.rows or self.scene.is_live for _, box in self.boxes):
            keys.append(map_marks.key("counterexample", say("counterexample")))
        return legend(keys)

    def picture(self) -> Html:
        if self.by_class:
            return maps.class_map(self.grid, self.scene.live("classes"))
        return maps.unit_map(self.shadings[0], self.grid)

    def _asked(self, side: str) -> str:
        """What the points of one colour must meet, which may be more than to be on their side."""
        unit, say = self.shadings[0], self.say
        lines = (line for line in self.lines if self._mark_of(line) == side)
        asked = [e for line in lines for e in line.on(unit.layer, unit.position) if not e.is_truth]
        if not asked:
            return say(f"expected_{side}", middle=figure(unit.middle))
        reaches = ("" if e.target is None else f" ± {figure(e.tolerance)}" for e in asked)
        text, *others = set(map(str.__add__, map(self.scene.words.expected, asked), reaches))
        return say(f"asked_{side}") if others else say("asked_number", value=text)

    def _units_of(self, box: Box) -> list[tuple[int, int] | None]:
        """The maps on which a box belongs. None is that of the classes."""
        if isinstance(box, Monotone):
            return [box.unit[1:]]
        assert isinstance(box, Bounded)
        of_classes: list[tuple[int, int] | None] = [None] if self.by_class else [(OUTPUT, 0)]
        return [unit for e in box.expected for unit in (of_classes if isinstance(e, Wins) else [e.unit[1:]])]

    def _mark_of(self, line: Line, shading: Shading | None = None) -> str | int:
        """The expected class, or the side of the middle on which the unit is expected."""
        if self.by_class and shading is None:
            return line.class_position if line.wins and line.wins.listed.sum() == 1 else "unknown"
        shading = shading or self.shadings[0]
        return shading.side(line.on(shading.layer, shading.position))

    def _marks(self, shading: Shading | None, size: float, large: bool) -> Iterator[Html]:
        plane, size = self.plane, size if len(self.lines) <= 24 else size / 2
        unit = shading and shading[:2]
        boxes = {n: pair for n, pair in enumerate(self.boxes) if unit in self._units_of(pair[1])}
        for n, (result, box) in boxes.items():
            yield map_marks.box(plane, box, result.verdict, self.scene.live("box", n))
        for number, line in enumerate(self.lines):
            x, y = plane.at(line.row.input)
            yield map_marks.point(self._mark_of(line, shading), x, y, size)
            if large and (self.scene.is_live or not line.holds):
                live = self.scene.live("cross", number)
                yield map_marks.cross(x + 1.6 * size, y - 1.6 * size, size / 2, line.holds, live)
        for row in (row for _, box in boxes.values() for row in box.rows):
            yield map_marks.point("counterexample", *plane.at(row.input), size)
        if large and self.scene.is_live:
            star = map_marks.point("counterexample", 0, 0, size)
            yield from (tag("g", star, data_live=self.scene.live("star", n)) for n in boxes)
            yield tag("circle", r=size + 6, cls="nn-probe", data_live=self.scene.live("probe"))

    def _unit(self, number: int, shading: Shading, large: bool) -> Html:
        name = self.scene.names[1:][shading.layer][shading.position]
        picture = maps.unit_map(shading, self.grid, self.scene.live("map", number))
        label = self.say("map_in_words", unit=str(name), **self._extent())
        a = self.grid.a[shading.layer][:, shading.position]
        span = None
        if shading.reach is None and not self.scene.is_live:
            span = tag("small", interval(a.min(), a.max(), 3))
        if large:
            svg = self.plane.plot(picture, self._marks(shading, 7, large), names=self.inputs, label=label)
        else:
            svg = tile(picture, self._marks(shading, 10, large), label)
        return tag("div", tag("p", name.html(), span), svg, cls="nn-plot" if large else "nn-tile")

    def _classes(self) -> Html:
        points = [self.plane.at(line.row.input) for line in self.lines]
        regions = map_marks.region_names(maps.winners(self.grid), self.scene.words.classes, points)
        layers = self.picture(), None if self.scene.is_live else regions, self._marks(None, 7, large=True)
        svg = self.plane.plot(layers, names=self.inputs, label=self.say("classes_in_words", **self._extent()))
        return tag("div", tag("p", self.say("winning_class")), svg, cls="nn-plot")

    def _extent(self) -> dict[str, str]:
        sides = zip(self.inputs, self.plane.low, self.plane.high, strict=True)
        across, up = (f"{name} = {interval(low, high, 3)}" for name, low, high in sides)
        return {"across": across, "up": up}


def boundary(scene: Scene) -> Html:
    if len(scene.spec.inputs) != 2:
        raise scene.refuse("boundary", f"it draws two inputs, not {len(scene.spec.inputs):,}; try table")
    drawn = Maps(scene)
    return join(drawn.panels(), drawn.legend(), drawn.notes, scene.left_out(drawn.left_out))


def thumbnail(scene: Scene) -> Html:
    return tag("svg", Maps(scene).picture(), viewBox=f"0 0 {SIDE} {SIDE}")
