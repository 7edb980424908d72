import re

import numpy as np
import pytest
from pymdownx.superfences import SuperFencesException

from nnspec.site.views.axes import SIDE, Plane, ticks
from nnspec.site.views.maps import GRID
from nnspec.site.views.raster import zero_line

# The plane of a truth table runs from −0.25 to 1.25.
SLANT = "inputs: 2\nlayers: [{theta: [-15, 20, -10]}]\nlogic: x1 and not x2\n"


def numbers(text):
    return np.array(re.findall(r"-?[\d.]+", text), dtype=float)


def test_the_line_lies_where_z_is_zero(show):
    column, row = (
        numbers(show(SLANT, "boundary").of_class("nn-border")[0].get("d")).reshape(-1, 2).T
    )
    x1, x2 = -0.25 + 1.5 * column / (GRID - 1), 1.25 - 1.5 * row / (GRID - 1)
    assert np.abs(-15 + 20 * x1 - 10 * x2).max() < 0.03
    assert (x1.max(), x2.min()) == (1.25, -0.25)


def test_blue_is_on_and_orange_is_off(show, pixels):
    picture = pixels(show(SLANT, "boundary").all("image")[0].get("href"))
    (red, _, blue, opacity), (off_red, _, off_blue, _) = picture[-1, -1], picture[0, 0]
    assert blue > red
    assert opacity > 100
    assert off_red > off_blue


def test_cases_are_marked_by_what_is_expected_and_wrong_ones_are_crossed(show):
    shown = show(SLANT.replace("x1 and not x2", "x1\nfails: one corner"), "boundary")
    marks = shown.of_class("nn-plot")[0].findall("svg/*[@transform][@class]")
    at = [
        (m.get("class").split()[-1], *numbers(m.get("transform"))[:2])
        for m in marks
        if m.tag != "text"
    ]
    assert {(kind, x > SIDE / 2, y < SIDE / 2) for kind, x, y in at} == {
        ("nn-below", False, False),
        ("nn-below", False, True),
        ("nn-above", True, False),
        ("nn-above", True, True),
        ("nn-cross", True, True),
    }


def test_a_range_on_a_hidden_unit_is_drawn_on_that_units_map(show):
    layers = "[{theta: [[0, 9, 0], [0, 0, 9]], units: [east, north]}, {theta: [0, 1, 1]}]"
    spec = f"inputs: 2\nlayers: {layers}\n"
    shown = show(spec + "ranges: [{input: [0..1, 1..2], units: {north: 0.9..}}]", "boundary")
    maps = shown.of_class("nn-plot") + shown.of_class("nn-tile")
    assert [shown.text_of(m[0]) for m in maps if m.findall(".//*[@class='nn-box']")] == ["north"]


def test_boxes_are_drawn_and_the_counterexample_lies_in_its_own(show):
    ranges = """ranges:
      - {input: [0..0.2, 0..1], output: ..0.5}
      - {input: [0.6..1, 0..0.2], output: 0.5.., fails: too wide}"""
    shown = show(SLANT + ranges, "boundary", claims="ranges")
    proved, refuted = shown.of_class("nn-box")[:2]
    assert (proved.get("data-verdict"), refuted.get("data-verdict")) == ("holds", "refuted")
    left, top, right, bottom, _ = numbers(refuted.get("d"))
    x, y, _ = numbers(shown.of_class("nn-counterexample")[0].get("transform"))
    assert 0 < left <= x <= right < SIDE
    assert 0 < top <= y <= bottom < SIDE


def test_classes_are_named_in_their_regions_and_hidden_units_get_tiles(show):
    spec = """
    inputs: 2
    classes: [west, east]
    layers: [{theta: [[0, 9, 0], [0, 0, 9]]}, {theta: [[1, -2, 0], [-1, 2, 0]]}]
    cases: [{input: [-1, 0], class: west}, {input: [1, 1], class: east}]
    """
    shown = show(spec, "boundary")
    across = {name.text: numbers(name.get("transform"))[0] for name in shown.of_class("nn-region")}
    assert across["west"] < SIDE / 2 < across["east"]
    assert len(shown.of_class("nn-tile")) == 2


def test_other_than_two_inputs_are_refused(show):
    with pytest.raises(SuperFencesException, match="it draws two inputs, not 1"):
        show("inputs: 1\nlayers: [{theta: [-5, 10]}]\nlogic: x1", "boundary")


def test_the_zero_line_of_a_bowl_is_a_circle():
    y, x = np.mgrid[:41, :41]
    ends = numbers(zero_line((x - 20.0) ** 2 + (y - 15) ** 2 - 110)).reshape(-1, 2)
    assert len(ends) > 100
    assert np.abs(np.hypot(*(ends - [20, 15]).T) - 110**0.5).max() < 0.1


def test_any_points_get_a_plane_with_round_ticks():
    rng = np.random.default_rng(0)
    for _ in range(300):
        centre, spread = 10.0 ** rng.integers(-300, 300, 2) * rng.integers(-1, 2, 2)
        plane = Plane.around(centre + spread * rng.random((3, 2)), margin=0.1)
        marks = ticks(plane.low[0], plane.high[0])
        assert 2 <= len(set(marks)) <= 7
        assert all(-1 < plane.x(mark) < SIDE + 1 for mark in marks)
