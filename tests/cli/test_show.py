import pytest

XNOR = """
    inputs: 2
    layers:
      - {theta: [[-30, 20, 20], [10, -20, -20]], units: [both, neither], activation: step}
      - theta: [-10, 20, 20]
    logic: x1 xnor x2
"""


def test_the_table_has_hidden_units_z_and_verdicts(write, cli):
    run = cli("show", write(XNOR))
    rows = [line.split() for line in run.out.splitlines()[2:7]]
    assert rows[0] == ["x1", "x2", "both", "neither", "z", "y", "expected", "verdict"]
    assert [" ".join(row[:5]) for row in rows[1:]] == [
        "0 0 0 1 10",
        "0 1 0 0 -10",
        "1 0 0 0 -10",
        "1 1 1 0 10",
    ]
    assert (run.status, {row[-1] for row in rows[1:]}) == (0, {"right"})


def test_wrong_rows_are_marked(write, cli):
    run = cli("show", write(XNOR.replace("xnor", "and")))
    assert (run.status, run.out.count("WRONG")) == (1, 1)


@pytest.mark.parametrize("typed", ["-1,2", "-1，2", "[-1, 2]"])
def test_one_input_through_every_layer(write, cli, typed):
    assert "z = -30 + 20·(-1) + 20·2 = -10" in cli("show", write(XNOR), "--input", typed).out


@pytest.mark.parametrize(("typed", "message"), [("1", "needs 2 numbers"), ("1,a", "has 'a'")])
def test_a_bad_input(write, cli, typed, message):
    run = cli("show", write(XNOR), "--input", typed)
    assert (run.status, message in run.err) == (2, True)


def test_an_exercise_without_a_solution_has_nothing_to_show(write, cli):
    run = cli("show", write("exercise: true\ninputs: 2\nlogic: x1 xor x2"))
    assert (run.status, "this spec has no network" in run.err) == (2, True)
