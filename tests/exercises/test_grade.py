import json

import pytest

NAND = "inputs: [p, q]\nlayers: [{theta: [30, -20, -20], units: [out]}]\n"
EXERCISE = "inputs: 2\nlogic: x1 nand x2\ncases: [{input: [1, 1], output: 0}]\n"


@pytest.fixture
def mark(write, cli):
    def mark(answers, exercise=EXERCISE):
        for name, text in answers.items():
            write(text, f"answers/{name}.yaml")
        run = cli("check", "answers", "--against", write(exercise, "exercise.yaml"), "--json")
        report = json.loads(run.out)
        return run.status, {row["file"][8:-5]: row for row in report["files"]}, report["notes"]

    return mark


def test_only_the_exercises_claims_count(mark):
    status, rows, _ = mark(
        {
            "bare": NAND,
            "own-wrong-claims": NAND + "logic: p or nonsense",
            "own-fails": NAND.replace("30", "10") + "fails: I tried\nlogic: p nand q",
            "own-tolerance": NAND.replace("30, -20, -20", "3, -2, -2") + "tolerance: 1",
        }
    )
    scores = {name: (row["tests_passed"], row["tests_total"]) for name, row in rows.items()}
    assert scores == {
        "bare": (2, 2),
        "own-wrong-claims": (2, 2),
        "own-fails": (1, 2),
        "own-tolerance": (1, 2),
    }
    assert status == 1


def test_a_broken_answer_is_a_row(mark):
    three = "inputs: 3\nlayers: [theta: [0, 0, 0, 0]]"
    status, rows, _ = mark({"a": "[", "b": "", "c": three, "d": "inputs: 2", "right": NAND})
    assert [row["status"] for row in rows.values()] == ["error"] * 4 + ["passed"]
    assert "has 3 inputs" in rows["c"]["first_failure"]
    assert status == 2


def test_hidden_claims_are_left_out_aloud(mark):
    exercise = """
        inputs: 2
        layers: [{theta: [-30, 20, 20], units: [both]}, theta: [10, -20]]
        logic: {y: x1 nand x2, both: x1 and x2}
        cases: [{input: [1, 1], output: 0, units: {both: 1}}]
    """
    status, rows, notes = mark({"one-layer": NAND}, exercise)
    assert (status, rows["one-layer"]["tests_total"]) == (0, 2)
    assert "logic[both]" in notes[0]


def test_an_exercise_marked_fails_does_not_reward_wrong_answers(mark):
    assert mark({"a": NAND}, "fails: one unit cannot\ninputs: 2\nlogic: x1 xor x2")[0] == 1


@pytest.mark.parametrize("theta", ["[0, 1]", "[[0, -1], [0, 1]]"])
def test_two_classes_may_be_one_unit_or_two(mark, theta):
    exercise = "inputs: 1\nclasses: [a, b]\ncases: [{input: -1, class: a}, {input: 1, class: b}]"
    assert mark({"a": f"inputs: 1\nlayers: [theta: {theta}]"}, exercise)[0] == 0


def test_one_answer_is_explained_in_full(write, cli):
    run = cli("check", write(NAND.replace("30", "10"), "mine.yaml"), "--against", write(EXERCISE))
    assert "z = 10 - 20·0 - 20·1 = -10" in run.out
    assert (run.status, run.out.splitlines()[-1]) == (1, "mine.yaml: failed, 1 of 2 claims hold")


@pytest.mark.parametrize(
    ("name", "layers", "status"),
    [
        ("mine", "use: and.yaml, theta: [10, -20]", 0),
        ("mine", "theta: {file: mine.txt}", 0),
        ("mine", "use: task.yaml", 2),
        ("mine", "use: mina.yaml", 2),
        ("mine", "theta: {file: mina-w.txt}", 2),
        ("task (1)", "use: mina.yaml", 0),  # only a student's own folder has a file with this name
    ],
)
def test_one_answer_reads_its_parts_but_not_the_exercise_or_a_classmates(
    write, cli, name, layers, status
):
    exercise = write(NAND + "logic: p nand q", "task.yaml")
    write("inputs: 2\nlayers: [theta: [-30, 20, 20]]", "and.yaml")
    write("inputs: 2\nlayers: [theta: {file: mina-w.txt}]", "mina.yaml")
    write("30 -20 -20", "mina-w.txt"), write("30 -20 -20", "mine.txt")
    run = cli(
        "check", write(f"inputs: 2\nlayers: [{layers}]", f"{name}.yaml"), "--against", exercise
    )
    assert run.status == status
    assert status or f"read by {name}.yaml; hand it in too" in run.out


def test_answers_that_are_named_one_by_one_cannot_read_each_other(write, cli):
    named = write(NAND, "mina.yaml"), write("inputs: 2\nlayers: [use: mina.yaml]", "bo.yaml")
    assert "1 of 2 files passed" in cli("check", *named, "--against", write(EXERCISE)).out


def test_options_for_marking_need_an_exercise(write, cli):
    run = cli("check", write(NAND + "logic: p nand q"), "--gradebook", "grades.csv")
    assert (run.status, "--against" in run.err) == (2, True)


def test_the_table(write, cli):
    write(NAND, "answers/민수.yaml")
    write(NAND.replace("30", "10"), "answers/li.yaml")
    lines = cli("check", "answers", "--against", write(EXERCISE)).out.splitlines()
    assert "1 of 2  y = x1 nand x2: 2 of 4 rows are wrong" in lines[1]
    assert lines[2].endswith("민수.yaml  2 of 2")
    assert lines[3] == "1 of 2 files passed"


def test_a_mark_that_may_be_about_a_hidden_unit_goes_with_it(mark):
    exercise = """
        inputs: 2
        layers: [{theta: [-30, 20, 20], units: [h]}, theta: [10, -20]]
        logic: x1 nand x2
        cases: [{input: [0, 0], output: 1, units: {h: 1}, fails: h is misprinted}]
    """
    assert mark({"a": NAND}, exercise)[0] == 0


def test_keys_that_do_not_touch_the_network_are_ignored(mark):
    _, rows, _ = mark(
        {"named": NAND + "name: 김민아\ncase: []", "slip": NAND + "standardise: {mean: 0, std: 1}"}
    )
    assert (rows["named"]["status"], rows["slip"]["status"]) == ("passed", "error")
