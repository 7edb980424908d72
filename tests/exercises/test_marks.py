"""Points, statistics and feedback."""

from pathlib import Path

import pytest


def test_outputs_bind_by_name(mark, answers):
    swapped = answers.adder.replace(
        "[[-10, 20, -20], [-10, 0, 20]]", "[[-10, 0, 20], [-10, 20, -20]]"
    )
    label = "  units: [carry, sum]\n"
    run = mark(
        {"right.yaml": swapped + label, "wrong.yaml": answers.adder + label},
        against="lab/half-adder.yaml",
    )
    assert [row["points"] for row in run.report["files"]] == [2, 0]


def test_too_many_hidden_units_earn_nothing(mark):
    answer = """
        inputs: 2
        layers:
          - theta: [[-10, 20, 20], [-30, 20, 20], [0, 0, 0]]
          - theta: [[-10, 20, -20, 0], [-10, 0, 20, 0]]
    """
    (row,) = mark({"a.yaml": answer}, against="lab/half-adder.yaml").report["files"]
    assert (row["points"], row["tests_passed"], row["tests_total"]) == (0, 3, 4)


@pytest.mark.parametrize("activation", ["sigmoid", "linear", "relu", "step"])
def test_zeros_never_pass(mark, write, activation):
    write("inputs: 1\ncases: [{input: 1, output: ..1}]", "weak.yaml")
    zeros = f"inputs: 1\nlayers: [{{theta: [0, 0], activation: {activation}}}]"
    assert mark({"a.yaml": zeros}, against="weak.yaml").states == {"a": ["failed"]}


@pytest.mark.parametrize(
    ("claims", "cause"),
    [
        ("cases: [{input: 0, output: ..0}, {input: 1, output: 0..}]", "opposites"),
        ("exercise: true\ncases: [{input: 1, output: ..0.9}]", "a network of zeros"),
    ],
)
def test_an_exercise_that_needs_no_work_is_refused(mark, write, answers, claims, cause):
    run = mark({"a.yaml": answers.nand}, against=write(f"inputs: 1\n{claims}"))
    assert (run.status, run.out) == (2, "")
    assert cause in run.err


def test_a_million_units_cost_only_that_answer(mark, answers):
    files = {
        "big/part.yaml": f"inputs: 2\nlayers: [theta: [&u [1, 1, 1]{', *u' * 999}]]",
        "big/nand.yaml": f"inputs: 2\nlayers: [use: [&p part.yaml{', *p' * 999}]]",
        "long/nand.yaml": answers.nand + "#" * 2_000_000,
        "mina/nand.yaml": answers.nand,
    }
    run = mark(files, against="lab/nand.yaml")
    assert run.states == {"big": ["broken"], "long": ["broken"], "mina": ["passed"]}
    assert "make it smaller" in run.report["files"][0]["first_failure"]


def test_a_slow_answer_is_undecided_and_has_no_points_yet(mark, answers, sheet):
    run = mark(
        {"a/nand.yaml": answers.nand}, "--timeout", "0.000000001", "--gradebook", "grades.csv"
    )
    assert sheet()[1][4:] == ["", "undecided", "", "to look at"]
    assert (run.status, run.report["files"][1]["points"]) == (1, None)


def test_a_bad_data_file_is_the_exercises_fault(mark, write, answers):
    write("x1,x2,y\n0,0,1\n1,1,oops\n", "rows.csv")
    exercise = write("inputs: 2\ndata: [{file: rows.csv, output: y}]")
    run = mark({"a.yaml": answers.nand}, "--gradebook", "grades.csv", against=exercise)
    assert "rows.csv" in run.err
    assert not Path("grades.csv").exists()


def test_the_commonest_wrong_row_may_be_far_down_the_table(mark, write):
    exercise = write("inputs: 3\nlogic: x1 and x2 and x3")
    thetas = {"opposite": "50, -20, -20, -20", "never": "-9, 0, 0, 0", "right": "-50, 20, 20, 20"}
    files = {
        f"{name}.yaml": f"inputs: 3\nlayers: [theta: [{theta}]]" for name, theta in thetas.items()
    }
    (figures,) = mark(files, against=exercise).report["exercises"]
    assert figures["wrong_rows"][0] == {"input": [1, 1, 1], "students": 2}
    assert (figures["states"]["passed"], figures["states"]["failed"]) == (1, 2)


@pytest.mark.parametrize(
    ("language", "title"), [("en", "Half adder"), ("zh", "半加器"), ("ko", "반가산기")]
)
def test_feedback_shows_the_sums_and_keeps_the_secret(mark, answers, language, title):
    files = {
        "a/half-adder.yaml": answers.or_for_xor,
        "<b>/half-adder.yaml": answers.misses_the_secret,
    }
    mark(files, "--feedback", "pages", "--language", language, as_zip=True)
    wrong, secret = (
        Path("pages", name).read_text(encoding="utf-8") for name in ("a.html", "_b_.html")
    )
    assert "z = −30 + 20·1 + 20·1 = 10" in wrong
    for page in (wrong, secret):
        assert f"<h2>{title}</h2>" in page
        assert "<svg" in page
        assert "prefers-color-scheme: dark" in page
        assert not [
            word for word in ("8125", "nearly on", "<b>", "src=", "href=", "url(") if word in page
        ]
    assert language != "en" or "A secret claim failed." in secret


@pytest.mark.parametrize(
    "secret",
    [
        "cases: [{{input: [1, 1], output: {low}..9, name: n{low}, secret: true}}]",
        "ranges: [{{input: [0..{low}, 0..1], output: 2.., secret: true}}]",
        "data: [{{file: rows{low}.csv, output: y, secret: true}}]",
    ],
)
def test_feedback_does_not_depend_on_what_is_secret(mark, write, answers, secret):
    pages = set()
    for low in (0.625, 0.875):
        write(f"x1,x2,y\n1,1,{low}\n", f"rows{low}.csv")
        exercise = f"exercise: true\ninputs: 2\nlogic: x1 nand x2\n{secret.format(low=low)}"
        mark({"a.yaml": answers.nor}, "--feedback", "pages", against=write(exercise, "task.yaml"))
        pages.add(Path("pages/a.html").read_text(encoding="utf-8"))
    (page,) = pages
    assert "A secret claim failed." in page


def test_feedback_replaces_only_its_own_pages(mark, write, answers):
    files = {"a/nand.yaml": answers.nand}
    assert (
        mark(files, "--feedback", "class/pages").states
        == mark(files, "--feedback", "class/pages").states
    )
    write("mine", "class/pages/a.html")
    assert "not a page of feedback" in mark(files, "--feedback", "class/pages").err
