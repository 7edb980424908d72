"""Scores and pictures."""

import numpy as np
import pytest

from nnspec.present.numbers import percent

# The larger of the first and the last pixel wins.
ENDS = """
inputs: 6
classes: [first, last]
layers: [{theta: [[0, 1, -1, 0, 0, 0, 0], [0, 0, -1, 0, 0, 0, 1]]}]
data: [{file: rows.csv, class: label, accuracy: 0.5}]
"""


@pytest.fixture(autouse=True)
def rows(write):
    lines = ["4,2,0,0,0,0,first"] * 3 + ["0,0,0,0,0,4,first", "0,0,0,0,0,4,last", "1,0,0,0,0,1,last"]
    write("\n".join(["x1,x2,x3,x4,x5,x6,label", *lines]), "specs/rows.csv")


def test_scores_count_ties_apart_and_give_precision_and_recall(show):
    shown = show(ENDS, "scores")
    assert [shown.text_of(fact) for fact in shown.all("dd")] == ["66.7%", "50%", "2"]
    first, last, precision, *worst = shown.rows()
    assert first == ["first", "3", "1", "0", "75.0"]
    assert last == ["last", "0", "1", "1", "50.0"]
    assert precision == ["precision %", "100", "50.0"]
    assert [(row[0], *row[-3:-1]) for row in worst] == [("5", "last", "first"), ("7", "first = last", "last")]


def test_a_share_short_of_the_whole_is_never_100_percent():
    assert [percent(99_999, 100_000), percent(999, 1000, 0), percent(0, 0)] == ["99.9%", "99%", "—"]


def test_many_classes_get_lists(show, write):
    write("x1,label\n1,c29\n1,c29\n1,c3\n", "specs/rows.csv")
    theta, classes = [[0, i] for i in range(30)], [f"c{i}" for i in range(30)]
    spec = f"inputs: 1\nclasses: {classes}\nlayers: [{{theta: {theta}}}]\n"
    rows = show(spec + "data: [{file: rows.csv, class: label, accuracy: 0.5}]", "scores").rows()
    assert rows[:3] == [["c3", "c29", "1"], ["c3", "—", "0.0%"], ["c29", "66.7%", "100%"]]


def test_numbers_get_a_plot_of_their_errors(show, write):
    write("x1,y\n1,1\n2,2\n3,2\n", "specs/rows.csv")
    spec = "inputs: 1\nlayers: [{theta: [0, 1], activation: linear}]\n"
    shown = show(spec + "data: [{file: rows.csv, output: y, accuracy: 0.5}]", "scores")
    assert [dot.get("cy") for dot in shown.of_class("nn-dot")] == ["120", "120"]
    # The one miss is too high by 1, at the top of a plot that runs from −1.16 to 1.16.
    assert shown.of_class("nn-cross")[0].get("transform").startswith("translate(223.4 16.6)")


@pytest.mark.parametrize(
    ("order", "ink"), [("rows", [[255, 128, 0], [0, 0, 0]]), ("columns", [[255, 0, 0], [128, 0, 0]])]
)
def test_a_picture_is_folded_in_the_order_given(show, pixels, order, ink):
    shown = show(ENDS, "samples", picture="2x3", order=order)
    assert pixels(shown.all("img")[0].get("src"))[..., 3].tolist() == ink


def test_samples_take_the_classes_in_turn(show):
    captions = [caption.text for caption in show(ENDS, "samples", picture="2x3").all("p")]
    assert captions == ["first", "last", "first", "last", "first", "first"]


def test_mistakes_say_what_was_read(show):
    shown = show(ENDS, "mistakes", picture="3x2")
    assert shown.text_of(shown.all("p")[0]) == "first, read as lastrow 5"
    assert len(shown.all("img")) == 2


def test_features_show_each_units_weights_by_sign(show, pixels):
    red, _, blue, opacity = pixels(show(ENDS, "features", picture="2x3").all("img")[1].get("src")).transpose(
        2, 0, 1
    )
    assert (np.sign(blue - red) * opacity).tolist() == [[0, -255, 0], [0, 0, 255]]


def test_error_plots_are_of_the_worst_outputs_and_say_so(show, write):
    write("x1,a,b,c,d,e\n1,1,1,1,1,9\n2,2,2,2,2,2\n", "specs/rows.csv")
    network = (
        f"inputs: 1\nlayers: [{{theta: {[[0, 1]] * 5}, activation: linear, units: [p, q, r, s, worst]}}]\n"
    )
    shown = show(network + "data: [{file: rows.csv, output: a..e, accuracy: 0.5}]", "scores")
    assert "worst" in shown.texts("nn-maps")[0]
    assert "These are the 4 worst of the 5 outputs." in shown.text
