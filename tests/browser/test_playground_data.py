"""An exercise on public data: the page's count of right rows, held to the checker's."""

import re
from dataclasses import replace

import numpy as np
import pytest
from markdown import markdown

import nnspec

SET = "(playground, thetas) => { playground.state.thetas = thetas; playground.update() }"
COUNTED = "document.querySelector('nn-playground').counter.counts"
CLASSES = "classes: [low, high]\n"
# Each is the rest of a spec, and the weights of one unit that gets every row right.
ENTRIES = {
    "classes": (CLASSES + "data: [{file: rows.csv, class: kind, accuracy: 0.9}]", [-0.25, 1, 1]),
    "truth": ("data: [{file: rows.csv, output: flag}]", [-0.25, 1, 1]),
    "tolerance": ("data: [{file: rows.csv, output: sum, tolerance: 0.1}]", [0, 1, 1]),
    "digits": ("data: [{file: rows.csv, output: sum, accuracy: 0.5}]", [0, 1, 1]),
}


@pytest.fixture
def open_exercise(write, visit, tmp_path):
    """The inputs are tenths, so that many sums lie just on a limit."""

    def open_exercise(claims, rows=400):
        lines = ["a,b,sum,flag,kind"]
        for a, b in np.random.default_rng(0).integers(-20, 21, size=(rows, 2)):
            kind = "high" if a + b > 2 else "low"
            lines.append(f"{a / 10},{b / 10},{(a + b) / 10},{a + b > 2},{kind}")
        write("\n".join(lines), "specs/rows.csv")
        write(f"exercise: {{hidden_units: 0}}\ninputs: [a, b]\n{claims}\n", "specs/it.yaml")
        html = markdown("```nnspec\nspec: it\n```", extensions=["nnspec.site"])
        write(f'<!doctype html><meta charset="utf-8">{html}', "page.html")
        return visit((tmp_path / "page.html").as_uri())

    return open_exercise


def status_with(page, weights):
    page.locator("nn-playground:defined").evaluate(SET, [[weights]])
    page.wait_for_function(COUNTED)
    return page.get_by_role("status").inner_text()


def checked(page, write):
    """What the checker makes of the page's network, on the lecturer's own file."""
    copy = page.locator("textarea").input_value().partition("\ndata:")[0]
    network = nnspec.load(write(f"{copy}\ncases: [{{input: [0, 0], output: 0}}]")).network
    exercise = replace(nnspec.load("specs/it.yaml"), model=network)
    return exercise.run(exercise.claims[0])


@pytest.mark.parametrize("name", ENTRIES)
def test_the_count_and_solved_agree_with_the_checker(open_exercise, write, name):
    claims, solution = ENTRIES[name]
    page = open_exercise(claims)
    rng = np.random.default_rng(1)
    nearby = [solution + rng.integers(-2, 3, size=3) / 10 for _ in range(10)]
    trials = [solution, [0, 0, 0], [0.1, 1, 1], [-0.3, 1, 1], [0, 1e308, 0]]
    trials += [weights.round(2).tolist() for weights in nearby]
    verdicts = set()
    for weights in trials:
        status = status_with(page, weights)
        result = checked(page, write)
        assert f"it-1.csv: {result.total - result.wrong} of 400 rows right" in status
        assert ("Solved!" in status) == result.passed
        verdicts.add(result.passed)
    assert verdicts == {True, False}


def test_a_row_that_float32_may_excuse_is_left_to_the_checker(open_exercise):
    page = open_exercise("data: [{file: rows.csv, output: sum}]")
    status = status_with(page, [0.01001, 1, 1])
    assert "0 of 400 rows right; 400 too near the limit" in status
    assert status.endswith("Not fully checked")


@pytest.mark.parametrize("more", ["recall: 0.9", "accuracy: 0.9, precision: 1", "noise: 0.01"])
def test_other_scores_and_noise_are_never_solved(open_exercise, more):
    page = open_exercise(f"{CLASSES}data: [{{file: rows.csv, class: kind, {more}}}]")
    status = status_with(page, [-0.25, 1, 1])
    assert "400 of 400 rows right" in status
    assert status.endswith("Not fully checked")
    assert "other than the number of right rows" in page.locator("footer").inner_text()


def test_a_long_file_is_not_solved_while_it_is_counted(open_exercise):
    page = open_exercise(ENTRIES["truth"][0], rows=30_000)
    assert re.search(r"30,000 of 30,000 rows right\s+Solved!", status_with(page, [-0.25, 1, 1]))
    at_once = """playground => {
        playground.state.thetas = [[[9, 1, 1]]];
        playground.update();
        return playground.querySelector("[role=status]").textContent;
    }"""
    assert page.locator("nn-playground").evaluate(at_once) == "it-1.csv: counting…"
