"""Views of words, and users' words in every view."""

import json
import re

import pytest
from pymdownx.superfences import SuperFencesException

from nnspec.features import VIEWS

OPTIONS = {view: {"picture": "1x2"} for view in ("samples", "mistakes", "features", "pad")}
OPTIONS["learning"] = {"values": "true"}
OF_ANY_SPEC = [view for view in VIEWS if view != "exercise"]
OR = "inputs: 2\nlayers: [{theta: [-10, 20, 20]}]  # 或\n"
XOR = f"{OR}logic: x1 xor x2\nfails: no line does it\n"


def test_the_source_is_the_file_as_typed(show):
    shown = show(XOR, "source")
    assert shown.text_of(shown.all("code")[0]) == XOR


def test_the_report_is_the_checkers_text(show):
    text = show(XOR, "report").text
    assert "specs/it.yaml:3: it, y = x1 xor x2" in text
    assert "z = -10 + 20·1 + 20·1 = 30" in text


def test_fit_names_the_rows_that_conflict(show):
    shown = show(XOR, "fit")
    assert "No single unit can do it" in shown.text
    assert sorted(shown.rows()) == [
        ["0", "0", "0"],
        ["0", "1", "1"],
        ["1", "0", "1"],
        ["1", "1", "0"],
    ]


def test_fit_shows_weights_that_do_the_job(show):
    (row,) = show(XOR.replace("xor", "nand"), "fit").rows()
    bias, w1, w2 = (float(text.replace("−", "-")) for text in row[1:])
    assert [bias + w1 * a + w2 * b > 0 for a in (0, 1) for b in (0, 1)] == [True, True, True, False]


@pytest.mark.parametrize("view", OF_ANY_SPEC)
def test_users_words_stay_text(show, write, view):
    word = "<u>&\"'\x02{n}"
    a, b, c = (json.dumps(word + end) for end in "abc")
    cell = word.replace('"', '""')
    write(f'p,q,label\n1,1,"{cell}b"\n0,0,"{cell}a"\n0,1,"{cell}a"\n', "specs/&.csv")
    spec = f"""
    title: {a}
    inputs: [{a}, {b}]
    classes: [{a}, {b}]
    layers: [{{theta: [-10, 20, 20], units: [{c}]}}]
    cases: [{{name: {a}, input: [0, 0], class: {b}, fails: {a}}}, {{input: [1, 1], class: {b}}}]
    data: [{{file: "&.csv", input: [p, q], class: label, accuracy: 0.5, name: {a}}}]
    ranges: [{{name: {a}, input: [0..1, 0..1], units: {{{c}: 0.5..}}, fails: {b}}}]
    """
    if view == "fit":
        spec = spec.partition("    ranges")[0]
    shown = show(spec, view, **OPTIONS.get(view, {}))
    assert "&lt;u&gt;" in shown.html
    assert not shown.all("u")


@pytest.mark.parametrize(
    ("goal", "message"),
    [
        (
            "inputs: 1\nlayers: [{theta: [-5, 10]}]\nlogic: x1",
            "page:4:7: this network has 2 inputs",
        ),
        (f"{OR}ranges: [{{input: [1, 0..1], rises: x2}}]", "it scores cases, logic and ranges"),
        (f"{OR}logic: x1 and x2", "goal.yaml:3: goal"),
    ],
)
def test_a_goal_that_cannot_score_the_network_is_refused(show, write, goal, message):
    write(goal, "specs/goal.yaml")
    with pytest.raises(SuperFencesException, match=message):
        show(XOR, "playground", goal="goal")


def test_a_large_network_gets_no_playground(show):
    with pytest.raises(SuperFencesException, match="8 units in a layer"):
        show(f"inputs: 9\nlayers: [{{theta: {[-5, 10] + [0] * 8}}}]\nlogic: x1", "playground")


# The three left out quote the file or the command line.
@pytest.mark.parametrize(
    "view", [view for view in OF_ANY_SPEC if view not in ("source", "report", "fit")]
)
def test_names_are_translated_in_every_view(show, write, view):
    write("wheels,mass,label\n1,1,truck\n0,0,bike\n0,1,bike\n", "specs/rows.csv")
    spec = """
    inputs: [wheels, mass]
    classes: [bike, truck]
    layers: [{theta: [[-10, 20, 20]], units: [heavy]}, {theta: [[5, -10], [-5, 10]]}]
    cases: [{input: [0, 0], class: bike}, {input: [1, 1], class: truck}]
    data: [{file: rows.csv, class: label, accuracy: 0.5}]
    ranges: [{input: [0..1, 0..1], class: bike, units: {heavy: 0.5..}, fails: a guess}]
    names: {wheels: {zh: 轮}, mass: {zh: 吨}, bike: {zh: 单车}, truck: {zh: 卡车}, heavy: {zh: 重}}
    """
    options = OPTIONS.get(view, {})
    plain = r"\b(wheels|mass|bike|truck|heavy)\b"
    assert not re.search(
        plain, re.sub(r'data-model="[^"]*"', "", show(spec, view, "zh", **options).html)
    )
    for language in ("en", "ko"):
        assert not re.search("[轮吨车重]", show(spec, view, language, **options).text)
