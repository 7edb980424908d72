"""Scores and pictures."""

import re
from fractions import Fraction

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
IDENTITY = "inputs: 1\nlayers: [{theta: [0, 1], activation: linear}]\n"


@pytest.fixture(autouse=True)
def rows(write):
    lines = ["4,2,0,0,0,0,first"] * 3 + [
        "0,0,0,0,0,4,first",
        "0,0,0,0,0,4,last",
        "1,0,0,0,0,1,last",
    ]
    write("\n".join(["x1,x2,x3,x4,x5,x6,label", *lines]), "specs/rows.csv")


def test_scores_count_ties_apart_and_give_precision_and_recall(show):
    shown = show(ENDS, "scores", values="true")
    assert [shown.text_of(fact) for fact in shown.all("dd")] == [
        "66.67%4 of 6claimed at least 50%",
        "2",
    ]
    first, last, precision, *worst = shown.rows()
    assert first == ["first", "3", "1", "0", "75"]
    assert last == ["last", "0", "1", "1", "50"]
    assert precision == ["precision %", "100", "50"]
    assert [(row[0], *row[-3:-1]) for row in worst] == [
        ("5", "last", "first"),
        ("7", "first = last", "last"),
    ]


def test_classes_that_another_network_gives_are_not_called_true(show, write):
    write(ENDS, "specs/old.yaml")
    assert show(ENDS, "scores").rows("thead")[1][0] == "true class"
    agreeing = ENDS.replace("class: label", "agrees: old.yaml")
    assert show(agreeing, "scores").rows("thead")[1][0] == "the reference's answer"


@pytest.mark.parametrize("view", ["scores", "table"])
@pytest.mark.parametrize(
    ("language", "agreement", "accuracy"),
    [("en", "agreement", "accuracy"), ("zh", "一致率", "准确率"), ("ko", "일치율", "정확도")],
)
def test_agreement_is_not_called_accuracy(show, write, view, language, agreement, accuracy):
    write(ENDS, "specs/old.yaml")
    text = show(ENDS.replace("class: label", "agrees: old.yaml"), view, language).text
    assert agreement in text
    assert accuracy not in text


def test_true_and_false_are_plotted_beside_numbers(show, write):
    write("x1,y\n0.9,True\n0.25,0.25\n0.1,False\n0.4,True", "specs/mixed.csv")
    spec = IDENTITY + "data: [{file: mixed.csv, output: y, accuracy: 0.75}]"
    shown = show(spec, "scores", values="true")
    assert "3 of 4" in shown.text
    assert len(shown.of_class("nn-plot")) == 1


@pytest.mark.parametrize(
    ("language", "more", "name"),
    [
        ("en", "", "rows.csv where label = first and x2 = 2 with noise 0.5"),
        ("zh", "", "rows.csv，筛选 label = first 且 x2 = 2，加噪声 0.5"),
        ("ko", "", "rows.csv, 조건 label = first 및 x2 = 2, 잡음 0.5"),
        ("ko", ", name: as it was typed", "as it was typed"),
    ],
)
@pytest.mark.parametrize("view", ["table", "scores"])
def test_a_name_made_from_the_file_is_translated(show, view, language, more, name):
    spec = ENDS.replace("accuracy: 0.5", f"where: {{label: first, x2: 2}}, noise: 0.5{more}")
    assert show(spec, view, language).all("code")[0].text == name


def test_a_table_beside_the_scores_does_not_repeat_them(show):
    assert "accuracy 66.67%" in show(ENDS, "table").text
    assert show(ENDS, "scores, table").text.count("66.67%") == 1


@pytest.mark.parametrize(
    ("share", "places", "limit", "shown"),
    [
        ("46/49", 0, "0", "94%"),
        ("1/8", 0, "0", "13%"),
        ("2/3", 2, "0.9", "66.67%"),
        ("0.8996", 0, "0.8", "90%"),
        ("0.8996", 0, "0.9", "89.96%"),
        ("0.9004", 0, "0.9", "90%"),
        ("0.9741", 0, "0.974", "97.4%"),
        ("0.999", 0, "0", "99.9%"),
        ("0.99999", 2, "0.5", "99.999%"),
        ("0.00001", 2, "0", "0.001%"),
        ("1e-300", 2, "0", "<0.000000000001%"),
        ("0.9999999999999999", 2, "0", ">99.999999999999%"),
        ("1", 2, "1", "100%"),
        ("0", 2, "0", "0%"),
    ],
)
def test_a_share_is_rounded_to_the_nearest(share, places, limit, shown):
    assert percent(Fraction(share), places, Fraction(limit)) == shown


def test_a_rate_in_the_matrix_does_not_cross_its_limit(show, write):
    write(
        "x1,label\n" + "1,f\n" * 46 + "-1,f\n" * 3 + "-1,a\n" * 46 + "1,a\n" * 3, "specs/rows.csv"
    )
    spec = (
        "inputs: 1\nclasses: [a, b, c, d, e, f]\n"
        "layers: [{theta: [[0, -1], [0, 0], [0, 0], [0, 0], [0, 0], [0, 1]]}]\n"
        "data: [{file: rows.csv, class: label, recall: {f: 0.94}, fails: it is 46 of 49}]"
    )
    recall = {row[0]: row[-1] for row in show(spec, "scores").rows()}
    assert (recall["a"], recall["f"]) == ("94", "93.9")


def test_a_share_never_seems_to_be_on_the_wrong_side_of_its_limit():
    rng = np.random.default_rng(0)
    for _ in range(2000):
        whole = int(rng.integers(1, 10**7))
        share = Fraction(int(rng.integers(whole + 1)), whole)
        limit = round(share, int(rng.integers(9)))
        shown = Fraction(percent(share, limit=limit).removesuffix("%")) / 100
        assert (shown >= limit) == (share >= limit)
        assert abs(share - shown) <= Fraction(1, 20_000)
        assert (shown == 0, shown == 1) == (share == 0, share == 1)


def test_the_terminal_and_the_page_give_one_figure(show, write, cli):
    write("x1,label\n" + "1,b\n" * 2249 + "1,a\n" * 251, "specs/rows.csv")
    spec = "inputs: 1\nclasses: [a, b]\nlayers: [{theta: [0, 1]}]\n"
    page = show(
        spec + "data: [{file: rows.csv, class: label, accuracy: 0.9, fails: short}]",
        "table, report",
    )
    sentence = "accuracy 89.96% (2,249 of 2,500), claimed at least 90%"
    assert page.text.count(sentence) == 2
    assert sentence in cli("show", "specs/it.yaml").out


def test_each_claimed_score_gets_a_card(show):
    shown = show(ENDS.replace("accuracy: 0.5", "recall: {first: 0.75}, precision: 0.5"), "scores")
    assert [(shown.text_of(name), value.text) for name, value in shown.all("dl/div")] == [
        ("recall of first", "75%"),
        ("precision of first", "100%"),
        ("precision of last", "50%"),
        ("wrong rows", "2"),
    ]


@pytest.mark.parametrize("claim", ["mae: 0.5, rmse: 0.6", "accuracy: 0.5"])
def test_a_regression_has_no_accuracy(show, write, claim):
    write("x1,y\n1,1\n2,2\n3,2\n", "specs/rows.csv")
    shown = show(
        f"{IDENTITY}data: [{{file: rows.csv, output: y, {claim}}}]", "scores, table", values="true"
    )
    assert "accuracy" not in shown.text
    if "mae" in claim:  # the errors are 0, 0 and 1
        assert [value.text for value in shown.all("dd")] == ["0.33333", "0.57735", "3"]
        assert "wrong" not in shown.text


def test_many_classes_get_lists(show, write):
    write("x1,label\n1,c29\n1,c29\n1,c3\n", "specs/rows.csv")
    theta, classes = [[0, i] for i in range(30)], [f"c{i}" for i in range(30)]
    spec = f"inputs: 1\nclasses: {classes}\nlayers: [{{theta: {theta}}}]\n"
    rows = show(spec + "data: [{file: rows.csv, class: label, accuracy: 0.5}]", "scores").rows()
    assert rows[:3] == [["c3", "c29", "1"], ["c3", "—", "0%"], ["c29", "66.67%", "100%"]]


def test_numbers_get_a_plot_of_their_errors(show, write):
    write("x1,y\n1,1\n2,2\n3,2\n", "specs/rows.csv")
    shown = show(
        IDENTITY + "data: [{file: rows.csv, output: y, accuracy: 0.5}]", "scores", values="true"
    )
    (level,) = {float(dot.get("cy")) for dot in shown.of_class("nn-dot")}
    _, height = re.findall(r"[\d.]+", shown.of_class("nn-cross")[0].get("transform"))[:2]
    assert float(height) < level  # the one miss is too high


@pytest.mark.parametrize(
    ("order", "ink"),
    [("rows", [[255, 128, 0], [0, 0, 0]]), ("columns", [[255, 0, 0], [128, 0, 0]])],
)
def test_a_picture_is_folded_in_the_order_given(show, pixels, order, ink):
    shown = show(ENDS, "samples", picture="2x3", order=order)
    assert pixels(shown.all("img")[-1].get("src"))[..., 3].tolist() == ink


def test_samples_give_the_wrong_rows_and_then_the_classes_in_turn(show):
    shown = show(ENDS, "samples", picture="2x3")
    captions = list(map(shown.text_of, shown.all("p")))
    assert sorted(captions[:2]) == ["firstread as last", "lastread as first = last"]
    assert captions[2:] == ["first", "last", "first", "first"]


def test_a_sorted_file_is_sampled_from_end_to_end_with_all_its_mistakes(show, write):
    rows = (
        [f"{-1 - i},0,a" for i in range(3000)]
        + [f"{1 + i},1,b" for i in range(2960)]
        + ["-5,1,b"] * 40
    )
    write("\n".join(["x1,x2,label", *rows]), "specs/rows.csv")
    spec = "inputs: 2\nclasses: [a, b]\nlayers: [{theta: [0, 1, 0]}]\n"
    spec += "data: [{file: rows.csv, class: label, accuracy: 0.9}]"
    shown = show(spec, "boundary")
    assert len(shown.of_class("nn-plot")[0].findall(".//*[@class='nn-cross']")) == 40
    assert len(shown.of_class("nn-class-0")) > 50
    assert len(shown.of_class("nn-class-1")) > 40 + 50
    assert (
        "200 of the 6,000 rows, taken from all over the file. Wrong rows come first: 40 of 40."
        in shown.text
    )
    captions = [caption.text for caption in show(spec, "samples", picture="1x2").all("div/p")]
    assert captions == ["b"] * 4 + ["a", "b"] * 8


def test_noise_shows_a_picture_beside_the_change_that_fools_the_network(show, write, pixels):
    # The first pixel leads the last by 4, 1 and 9, and a noise of 1 can take 2 from that.
    write(
        "x1,x2,x3,x4,x5,x6,label\n4,0,0,0,0,0,first\n3,0,0,0,0,2,first\n9,0,0,0,0,0,first",
        "specs/rows.csv",
    )
    spec = ENDS.replace("accuracy: 0.5", "noise: 1, accuracy: 1, fails: a narrow lead")
    shown = show(spec, "scores, report", values="true", picture="2x3")
    assert [value.text for value in shown.all("dd")] == ["66.67%", "1", "1", "0"]
    assert "2 proved, 1 refuted, 0 undecided" in shown.text
    assert "row 3 fails when inputs move by up to" in shown.text
    assert shown.texts("nn-change")[0].startswith("row 3read as firstthe change")
    red, _, blue, _ = pixels(shown.all("img")[1].get("src")).reshape(6, 4).T
    assert red[0] > blue[0]  # lowered
    assert red[5] < blue[5]


def test_mistakes_say_what_was_read(show):
    shown = show(ENDS, "mistakes", picture="3x2")
    assert shown.text_of(shown.all("p")[0]) == "first, read as lastrow 5"
    assert len(shown.all("img")) == 2


def test_features_show_each_units_weights_by_sign(show, pixels):
    red, _, blue, opacity = pixels(
        show(ENDS, "features", picture="2x3").all("img")[1].get("src")
    ).transpose(2, 0, 1)
    assert (np.sign(blue - red) * opacity).tolist() == [[0, -255, 0], [0, 0, 255]]


def test_error_plots_are_of_the_worst_outputs_and_say_so(show, write):
    write("x1,a,b,c,d,e\n1,1,1,1,1,9\n2,2,2,2,2,2\n", "specs/rows.csv")
    layer = f"{{theta: {[[0, 1]] * 5}, activation: linear, units: [p, q, r, s, worst]}}"
    network = f"inputs: 1\nlayers: [{layer}]\n"
    shown = show(
        network + "data: [{file: rows.csv, output: a..e, accuracy: 0.5}]", "scores", values="true"
    )
    assert "worst" in shown.texts("nn-maps")[0]
    assert "These are the 4 worst of the 5 outputs." in shown.text
