"""The `boundary` view: each unit's values over the plane, with the claims marked on it."""

from collections.abc import Iterable, Iterator

import numpy as np

from nnspec.claims.claim import Result
from nnspec.claims.evidence import Bounded, Box, Monotone
from nnspec.claims.expectations import OUTPUT, Wins, Within
from nnspec.engine.activations import Array
from nnspec.present.lines import Line
from nnspec.present.markup import Content, Html, join, legend, ramp, tag
from nnspec.present.numbers import figure, interval
from nnspec.present.table import hidden_and_outputs, verdict_key
from nnspec.site.views import map_marks, maps
from nnspec.site.views.axes import SIDE, Plane, tile
from nnspec.site.views.maps import Shading
from nnspec.site.views.scene import Scene

UnitPlace = tuple[int, int]  # a unit's layer, and its position there

MAX_TILES = 12
_MAX_LARGE_OUTPUTS = 2
_DATA_POINTS = 200  # of each data claim
_GATE_POINTS = 4
_MARGIN = 0.12
_GATE_MARGIN = 0.25  # a gate's points are all corners, and the border must be seen to pass them
_MARK_SIZE = 7
_TILE_MARK_SIZE = 10  # larger, since a tile is shown smaller
_MAX_FULL_SIZE_MARKS = 24


def boundary(scene: Scene) -> Html:
    inputs = len(scene.spec.inputs)
    if inputs != 2:
        raise scene.refuse("boundary", f"it draws two inputs, not {inputs:,}; try table")
    drawn = Maps(scene)
    return join(drawn.panels(), drawn.legend(), drawn.notes, scene.left_out(drawn.left_out))


def thumbnail(scene: Scene) -> Html:
    return tag("svg", Maps(scene).picture(), viewBox=f"0 0 {SIDE} {SIDE}")


class Maps:
    """The maps of one scene. They share a plane, which takes in every point and box of its claims.

    Attributes:
        lines: The points to mark: the table's lines, and then some rows of each data file.
        by_class: Whether the first map shows which class wins.
        shadings: One for each unit that gets a map. The first `large` of them are drawn large.
        left_out: How many units get none.
    """

    def __init__(self, scene: Scene, also: Iterable[Array] = ()) -> None:
        """`also` are further points to take in."""
        self.scene = scene
        self.say = scene.say
        self.inputs = scene.names[0]

        self.lines = list(scene.lines)
        self.notes: list[Html | None] = []
        for result in scene.data_results:
            sample = scene.sampled(result)
            rows = sample.wrong_first(_DATA_POINTS, _DATA_POINTS // 2)
            self.lines += [Line([row]) for row in reversed(rows)]  # wrong ones are drawn on top
            self.notes.append(sample.note(rows, self.say))

        self.boxes: list[tuple[Result, Box]] = []
        for result in scene.results:
            if isinstance(result.evidence, Box):
                self.boxes.append((result, result.evidence))

        self.plane = self._plane(also)
        self.grid = scene.spec.network.trace(self.plane.grid(maps.GRID))

        claims_a_class = any(line.wins for line in self.lines)
        has_several_outputs = len(scene.names[-1]) > 1
        self.by_class = bool(scene.spec.classes) and (has_several_outputs or claims_a_class)

        large, small = self._large_and_small()
        self.large = len(large)
        self.left_out = max(len(small) - MAX_TILES, 0)
        mapped = large + small[:MAX_TILES]
        self.shadings = [Shading.of(scene, self.lines, *unit) for unit in mapped]

    def _plane(self, also: Iterable[Array]) -> Plane:
        points = [line.row.input for line in self.lines]
        points.extend(also)
        for _, box in self.boxes:
            points += [box.low, box.high]
        is_like_a_gate = not self.boxes and len(points) <= _GATE_POINTS
        margin = _GATE_MARGIN if is_like_a_gate else _MARGIN
        if not points:
            return Plane.around(np.eye(2), margin)  # the unit square
        return Plane.around(np.array(points), margin)

    def _large_and_small(self) -> tuple[list[UnitPlace], list[UnitPlace]]:
        """The units that get a large map, and those that get a tile."""
        hidden, outputs = hidden_and_outputs(self.scene.words)
        large = [] if self.by_class else outputs[:_MAX_LARGE_OUTPUTS]
        # A unit that a range speaks of gets a large map, for its box.
        with_box = {unit for _, box in self.boxes for unit in self._units_of(box)}
        boxed = [unit for unit in outputs + hidden if unit in with_box]
        large += [unit for unit in boxed[:MAX_TILES] if unit not in large]

        # The map of the classes stands for the outputs, except in the playground.
        shows_outputs = self.scene.is_live or not self.by_class
        mapped = hidden + outputs if shows_outputs else hidden
        return large, [unit for unit in mapped if unit not in large]

    def panels(self) -> Html:
        """The outputs, or the class that wins, are drawn large, and the other units as tiles."""
        classes = self._class_panel() if self.by_class else None
        panels = [self._unit_panel(number) for number in range(len(self.shadings))]
        large = panels[: self.large]
        small = panels[self.large :]
        tiles = tag("div", small, cls="nn-tiles") if small else None
        return tag("div", classes, large, tiles, cls="nn-maps")

    def picture(self) -> Html:
        """The first map, without marks or axes."""
        if self.by_class:
            return maps.class_map(self.grid, self.scene.live("classes"))
        return maps.unit_map(self.shadings[0], self.grid)

    def legend(self) -> Html:
        say = self.say
        is_live = self.scene.is_live  # then a point may turn wrong, and a range may be refuted
        keys: list[Content] = []
        if self.shadings:
            is_0_to_1 = all(shading.is_from_0_to_1 for shading in self.shadings)
            keys.append(ramp("0", "1") if is_0_to_1 else ramp(say("low"), say("high")))
        keys += self._keys_of_points()
        if is_live or not all(line.holds for line in self.lines):
            keys.append(map_marks.key("wrong", say("wrong")))
        verdicts = {result.verdict: verdict_key(result) for result, _ in self.boxes}
        keys += [map_marks.key(verdict.value, say(key)) for verdict, key in verdicts.items()]
        if any(box.rows or is_live for _, box in self.boxes):
            keys.append(map_marks.key("counterexample", say("counterexample")))
        return legend(keys)

    def _keys_of_points(self) -> list[Html]:
        marks = {self._mark_of(line) for line in self.lines}
        if self.by_class:
            positions = sorted(mark for mark in marks if isinstance(mark, int))
            return [map_marks.key(k, self.scene.words.classes[k]) for k in positions]
        sides = [side for side in ("above", "below") if side in marks]
        return [map_marks.key(side, self._asked(side)) for side in sides]

    def _asked(self, side: str) -> str:
        """What the points of one colour must meet, which may be more than to be on their side."""
        shading = self.shadings[0]
        texts = set()
        for line in self.lines:
            if self._mark_of(line) == side:
                expected = line.on(shading.layer, shading.position)
                texts |= {self._with_tolerance(e) for e in expected if not e.is_truth}
        if not texts:
            return self.say(f"expected_{side}", middle=figure(shading.middle))
        if len(texts) > 1:
            return self.say(f"asked_{side}")
        return self.say("asked_number", value=texts.pop())

    def _with_tolerance(self, expectation: Within) -> str:
        text = self.scene.words.expected(expectation)
        if expectation.target is None:
            return text
        return f"{text} ± {figure(expectation.tolerance)}"

    def _units_of(self, box: Box) -> list[UnitPlace | None]:
        """The maps on which a box belongs. None is the map of the classes."""
        if isinstance(box, Monotone):
            return [(box.unit.layer, box.unit.position)]
        assert isinstance(box, Bounded)
        units: list[UnitPlace | None] = []
        for expectation in box.expected:
            if isinstance(expectation, Wins):
                units.append(None if self.by_class else (OUTPUT, 0))
            else:
                units.append((expectation.unit.layer, expectation.unit.position))
        return units

    def _mark_of(self, line: Line, shading: Shading | None = None) -> str | int:
        """The expected class, or the side of the middle on which the unit is expected.

        Without a shading, this is the mark on the first map.
        """
        if shading is None:
            if self.by_class:
                names_one_class = line.wins and line.wins.listed.sum() == 1
                return line.class_position if names_one_class else "unknown"
            shading = self.shadings[0]
        return shading.side(line.on(shading.layer, shading.position))

    def _marks(self, shading: Shading | None, is_large: bool) -> Iterator[Html]:
        """What is drawn over a unit's map; with None, over the map of the classes."""
        scene = self.scene
        size: float = _MARK_SIZE if is_large else _TILE_MARK_SIZE
        if len(self.lines) > _MAX_FULL_SIZE_MARKS:
            size /= 2
        unit = (shading.layer, shading.position) if shading else None

        boxes_here = {}
        for number, (result, box) in enumerate(self.boxes):
            if unit in self._units_of(box):
                boxes_here[number] = box
                yield map_marks.box(self.plane, box, result.verdict, scene.live("box", number))

        for number, line in enumerate(self.lines):
            x, y = self.plane.at(line.row.input)
            yield map_marks.point(self._mark_of(line, shading), x, y, size)
            if is_large and (scene.is_live or not line.holds):
                offset = 1.6 * size  # up and to the right, clear of the point
                live = scene.live("cross", number)
                yield map_marks.cross(x + offset, y - offset, size / 2, line.holds, live)

        for box in boxes_here.values():
            for row in box.rows:
                yield map_marks.point("counterexample", *self.plane.at(row.input), size)

        if is_large and scene.is_live:  # the script moves these into place
            star = map_marks.point("counterexample", 0, 0, size)
            for number in boxes_here:
                yield tag("g", star, data_live=scene.live("star", number))
            yield tag("circle", r=size + 6, cls="nn-probe", data_live=scene.live("probe"))

    def _unit_panel(self, number: int) -> Html:
        shading = self.shadings[number]
        is_large = number < self.large
        names_by_matrix = self.scene.names[1:]
        name = names_by_matrix[shading.layer][shading.position]

        span = None
        if shading.reach is None and not self.scene.is_live:  # the colours have no fixed scale
            a = self.grid.a[shading.layer][:, shading.position]
            span = tag("small", interval(a.min(), a.max(), 3))
        title = tag("p", name.html(), span)

        picture = maps.unit_map(shading, self.grid, self.scene.live("map", number))
        marks = self._marks(shading, is_large)
        label = self.say("map_in_words", unit=str(name), **self._extent())
        if not is_large:
            return tag("div", title, tile(picture, marks, label), cls="nn-tile")
        svg = self.plane.plot(picture, marks, names=self.inputs, label=label)
        return tag("div", title, svg, cls="nn-plot")

    def _class_panel(self) -> Html:
        regions = None
        if not self.scene.is_live:  # in the playground the regions move
            points = [self.plane.at(line.row.input) for line in self.lines]
            winners = maps.winners(self.grid)
            regions = map_marks.region_names(winners, self.scene.words.classes, points)
        marks = self._marks(None, is_large=True)
        label = self.say("classes_in_words", **self._extent())
        svg = self.plane.plot(self.picture(), regions, marks, names=self.inputs, label=label)
        return tag("div", tag("p", self.say("winning_class")), svg, cls="nn-plot")

    def _extent(self) -> dict[str, str]:
        """The two axes in words, for a screen reader."""
        sides = zip(self.inputs, self.plane.low, self.plane.high, strict=True)
        across, up = (f"{name} = {interval(low, high, 3)}" for name, low, high in sides)
        return {"across": across, "up": up}
