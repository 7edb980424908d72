import json

import numpy as np
import pytest
from pymdownx.superfences import SuperFencesException

from nnspec.data import habits, pad_view

SPEC = """
inputs: 4
classes: [top, bottom]
layers: [{theta: [0, -1, -1, 1, 1]}]
data: [{file: rows.csv, class: side}]
"""


@pytest.fixture
def rows(write):
    write("x1,x2,x3,x4,side\n9,7.654,1,1,top\n1,1,9,9,bottom\n", "specs/rows.csv")


def model(shown):
    return json.loads(shown.all("nn-pad")[0].get("data-model"))


def test_a_picture_of_each_class_is_offered_and_the_first_is_read(show, rows):
    shown = show(SPEC, "pad", picture="2x2")
    assert [image.get("alt") for image in shown.all("button/img")] == [
        "A picture of top",
        "A picture of bottom",
    ]
    assert (model(shown)["paper"], model(shown)["ink"]) == (1, 9)
    assert model(shown)["examples"][1] == [0, 0, 1, 1]
    assert shown.all("strong")[0].text == "top"


def test_private_rows_give_no_picture(show, rows, pixels):
    shown = show(SPEC, "pad", picture="2x2", values="false")
    assert model(shown)["examples"] == []
    assert not any(pixels(image.get("src"))[..., 3].any() for image in shown.all("img"))
    assert shown.all("strong")[0].text == "?"


def test_a_block_of_ink_has_the_measures_of_a_rectangle():
    picture = np.zeros((1, 10, 20))
    picture[0, 2:7, 4:12] = 1
    expected = {"ink": 0.2, "stroke": 5 * 8 / (5 + 8), "top": 0.2, "tall": 0.5}
    expected |= {"x": 0.4, "y": 0.45, "wide": 0.4 / 12**0.5, "slant": 0}
    assert {name: value[0] for name, value in habits.measures(picture).items()} == pytest.approx(
        expected
    )


@pytest.mark.parametrize(
    "claims",
    [
        "cases: [{input: [0, 0, 0, 0], output: 0.5}]",
        "ranges: [{input: [0..1, 0..1, 0..1, 0..1], output: 0..1}]",
    ],
)
def test_a_spec_without_ink_is_refused(show, claims):
    with pytest.raises(SuperFencesException, match="needs some pictures"):
        show(f"inputs: 4\nlayers: [{{theta: [0, 1, 1, 1, 1]}}]\n{claims}", "pad", picture="2x2")


def test_a_network_too_large_for_a_page_is_refused(show, rows, monkeypatch):
    monkeypatch.setattr(pad_view, "MAX_WEIGHTS", 4)
    with pytest.raises(SuperFencesException, match="4 weights at most, and it has 5"):
        show(SPEC, "pad", picture="2x2")
