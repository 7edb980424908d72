import json

import numpy as np
import pytest
from markdown import markdown
from pymdownx.superfences import SuperFencesException

from nnspec.fit import learning_view

XOR = """
    inputs: 2
    layers: [{theta: [[-10, 20, 20], [30, -20, -20]], units: [either, not_both]},
      {theta: [-30, 20, 20]}]
    logic: {y: x1 xor x2, either: x1 or x2}
    """
PEOPLE = """
    inputs: [year, pay]
    classes: [low, high]
    layers: [{theta: [-50000, 0, 1]}]
    cases: [{input: [0, 0], class: low}, {input: [1, 60000], class: high}]
    data: [{file: people.csv, class: band, accuracy: 0.9}]
    """


def blank(*sizes, activation="sigmoid"):
    thetas = (np.zeros((sizes[j + 1], 1 + sizes[j])).tolist() for j in range(len(sizes) - 1))
    layers = ", ".join(f"{{theta: {theta}, activation: {activation}}}" for theta in thetas)
    return f"inputs: {sizes[0]}\nlayers: [{layers}]\nfails: blank\n"


def run_of(shown):
    return json.loads(shown.all("nn-learning")[0].get("data-run"))


@pytest.fixture
def people(write):
    rows = (f"{1990 + n % 30},{100 * n},{'high' if n > 500 else 'low'}\n" for n in range(1000))
    write("year,pay,band\n" + "".join(rows), "specs/people.csv")


def test_each_error_is_that_of_the_weights_beside_it(show):
    shown = show(XOR, "learning", steps=1000)
    frames = run_of(shown)["frames"]
    assert [frame[0] for frame in frames] == list(range(0, 1001, 5))
    for _, error, *thetas in frames:
        a = np.array([[0, 0, 1, 1], [0, 1, 0, 1]])
        for theta in thetas:
            a = 1 / (1 + np.exp(-np.array(theta) @ np.vstack([np.ones(4), a])))
        assert error == pytest.approx(np.mean((a - [0, 1, 1, 0]) ** 2), rel=0.01)
    assert [text.split()[1] for text in shown.texts("nn-tile")] == [
        "0",
        "125",
        "250",
        "375",
        "500",
        "1,000",
    ]
    assert "either" not in shown.html


def test_formulas_on_two_outputs_share_their_points_and_their_error(show):
    shown = show(blank(2, 2) + "logic: {y1: x1 and x2, y2: x1 or x2}", "learning")
    assert [point.get("class").split()[1] for point in shown.all("defs/g/path")].count(
        "nn-below"
    ) == 3
    _, error, theta = run_of(shown)["frames"][0]
    a = 1 / (1 + np.exp(-np.array(theta) @ [[1, 1, 1, 1], [0, 0, 1, 1], [0, 1, 0, 1]]))
    assert error == pytest.approx(np.mean((a - [[0, 0, 0, 1], [0, 1, 1, 1]]) ** 2), rel=0.01)


def test_it_trains_once_for_all_languages(show, monkeypatch):
    calls, train = [], learning_view.train
    monkeypatch.setattr(learning_view, "train", lambda *given: calls.append(given) or train(*given))
    show(XOR, "learning")
    for language, word in (("zh", "误差"), ("ko", "오차")):
        configs = {"nnspec.site": {"language": language}}
        fence = "```nnspec\nspec: it\nshow: learning\n```"
        assert word in markdown(fence, extensions=["nnspec.site"], extension_configs=configs)
    assert len(calls) == 1


@pytest.mark.usefixtures("people")
def test_a_sorted_file_in_large_units_is_sampled_and_learnt(show):
    shown = show(PEOPLE, "learning", values="true")
    assert run_of(shown)["frames"][-1][1] < 0.05
    assert 120 < len(shown.of_class("nn-above")) < 180
    assert "300 of the 1,002 rows" in shown.text


@pytest.mark.usefixtures("people")
def test_rows_of_data_are_private_unless_the_fence_asks(show):
    with pytest.raises(SuperFencesException, match="add 'values: true'"):
        show(PEOPLE, "learning")
    only_cases = show(PEOPLE.replace("data:", "#"), "learning").html
    assert show(PEOPLE, "learning", claims="[cases, logic]").html == only_cases


def test_the_largest_network_suits_a_phone(show):
    spec = blank(2, 8, 8, 8, 8) + "cases: [{input: [0, 1], output: [1, 0, 0, 0, 0, 0, 0, 0]}]"
    assert len(show(spec, "learning").html) < 120_000


@pytest.mark.parametrize(
    ("spec", "options", "message"),
    [
        (XOR + "exercise: true", {}, "give away the exercise's answer"),
        (blank(3, 1) + "logic: x1", {}, "two inputs, not 3; try"),
        (blank(2, 9, 1) + "logic: x1", {}, "4 layers of 8 units; use"),
        (blank(2, 1, activation="step") + "logic: x1", {}, "step has none; use sigmoid"),
        (
            blank(2, 1) + "ranges: [{input: [0..1, 0..1], output: 0.9..}]",
            {},
            "cases, logic or data",
        ),
        (
            blank(2, 1, activation="linear") + "cases: [{input: [0, 1], output: 1e200}]",
            {},
            "overflows; ",
        ),
        (XOR, {"steps": 0}, "whole number from 1 to 10,000"),
        (XOR, {"seed": 0.5}, "whole number from 0"),
        (XOR, {"rate": -1}, "above 0"),
        (XOR, {"start": "same"}, "identical"),
    ],
)
def test_what_cannot_be_shown_gets_a_cause_and_a_remedy(show, spec, options, message):
    with pytest.raises(SuperFencesException, match=message):
        show(spec, "learning", **options)
