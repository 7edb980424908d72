"""What a failure says of its likely cause."""

import itertools
import json
import subprocess
import sys

import numpy as np
import pytest
import yaml

import nnspec
from nnspec.mistakes.catalogue import CATALOGUE, words
from nnspec.present import change_hint

RNG = np.random.default_rng(1)
W1, B1 = RNG.normal(size=(3, 3)), RNG.normal(size=3)
W2, B2 = RNG.normal(size=(1, 3)), RNG.normal(size=1)
X = RNG.normal(size=(12, 3)).round(2)
XNOR = [{"theta": [[-30, 20, 20], [10, -20, -20]]}, {"theta": [-10, 20, 20]}]


def g(z):
    return 1 / (1 + np.exp(-z))


def by_hand(x=X, w1=W1, b1=B1, hidden=g, last=g, mean=1, std=2):
    return last(hidden((x - mean) / std @ w1.T + b1) @ W2.T + B2)[:, 0]


def spec_of(outputs, **more):
    layers = [{"theta": np.c_[B1, W1].tolist()}, {"theta": np.c_[B2, W2].tolist()}]
    rows = zip(X.tolist(), outputs.round(5).tolist(), strict=True)
    cases = [{"input": x, "output": y} for x, y in rows]
    scaling = {"mean": 1, "std": 2}
    return {"inputs": 3, "standardize": scaling, "layers": layers, "cases": cases} | more


def said(mapping):
    return str(nnspec.load(mapping).check())


TANH = spec_of(by_hand(hidden=np.tanh))
TANH_HINT = "hint: every row would hold with the activation tanh in layer 1 of 2"


@pytest.mark.parametrize(
    ("change", "hint"),
    [
        ({"hidden": np.tanh}, "with the activation tanh in layer 1 of 2"),
        ({"hidden": np.tanh, "last": np.tanh}, "with the activation tanh in every layer"),
        ({"last": lambda z: z}, "with no sigmoid ('linear') in layer 2 of 2"),
        ({"w1": W1.T}, "with the matrix transposed in layer 1 of 2"),
        (
            {"w1": np.c_[B1, W1[:, :2]], "b1": W1[:, 2]},
            "with the bias taken from the last column in layer 1 of 2",
        ),
        ({"mean": 0, "std": 1}, "without 'standardize'"),
    ],
)
def test_a_known_change_is_named(change, hint):
    assert said(spec_of(by_hand(**change))).endswith(f"\nhint: every row would hold {hint}")


@pytest.mark.parametrize("row", [0, 11])
@pytest.mark.parametrize("other", [by_hand(), np.full(12, 0.123)])
def test_one_row_that_the_change_does_not_explain_rules_it_out(row, other):
    outputs = by_hand(hidden=np.tanh)
    outputs[row] = other[row]
    assert "hint" not in said(spec_of(outputs))


def test_rows_that_several_mistakes_fit_get_no_hint():
    cases = [{"input": [1, 1], "output": True}]
    text = said({"inputs": 2, "layers": [{"theta": [-50, 20, 20]}], "cases": cases})
    assert "1 failed" in text
    assert "hint" not in text


@pytest.mark.parametrize(
    "claims",
    [
        {"logic": "x1 and x2"},
        {"cases": [{"input": [a, b], "output": a * b} for a in (0, 1) for b in (0, 1)]},
    ],
)
def test_a_hint_from_a_truth_table_admits_its_doubt(claims):
    text = said({"inputs": 2, "layers": [{"theta": [20, 20, -30]}]} | claims)
    assert text.endswith("with the bias taken from the last column, though that may be chance")


def test_a_row_that_is_wrong_on_purpose_does_not_count():
    marked = {"input": [0, 0, 0], "output": 7, "fails": "too large"}
    assert TANH_HINT in said(TANH | {"cases": [marked, *TANH["cases"]]})


@pytest.mark.parametrize("slip", [0, 0.01])
def test_every_row_of_a_file_counts(write, slip):
    x = np.random.default_rng(2).normal(size=(30_000, 3)).round(3)
    y = by_hand(x, hidden=np.tanh)
    y[-1] += slip
    np.savetxt("rows.csv", np.c_[x, y], "%.6f", ",", header="x1,x2,x3,y", comments="")
    text = said(TANH | {"data": [{"file": "rows.csv", "output": "y"}]})
    assert (TANH_HINT in text) == (not slip)


def test_a_broken_file_leaves_the_failure_as_it_is(write):
    write("x1,x2,x3,y\n1,2,3,0.5\n1,2,oops,0.5\n", "rows.csv")
    text = said(TANH | {"data": [{"file": "rows.csv", "output": "y"}]})
    assert "expected y" in text
    assert "hint" not in text


def test_the_command_says_it_once_and_searches_once(write, cli, monkeypatch):
    searches = []
    changes = change_hint.changes
    monkeypatch.setattr(change_hint, "changes", lambda *a: searches.append(1) or changes(*a))
    path = write(yaml.dump(TANH))
    run = cli("check", path)
    assert (run.status, run.out.count(TANH_HINT)) == (1, 1)
    tests = json.loads(cli("check", path, "--json").out)["files"][0]["tests"]
    assert all(TANH_HINT in test["message"] for test in tests)
    assert len(searches) == 2


def test_pytest_says_it_for_any_one_test(pytester):
    pytester.makefile(".yaml", net=yaml.dump(TANH))
    run = pytester.runpytest_subprocess("net.yaml", "-x")
    run.assert_outcomes(failed=1)
    assert TANH_HINT in run.stdout.str()


def test_a_passing_run_never_loads_the_catalogue(write):
    write(yaml.dump(spec_of(by_hand())))
    code = "import sys; from nnspec.cli import main; main(['check', '.']); print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert "12 passed" in run.stdout
    assert "nnspec.mistakes" not in run.stdout


def test_an_exercise_gets_no_hint(write, cli):
    exercise = write(yaml.dump(TANH | {"exercise": True}), "lab.yaml")
    answer = write(yaml.dump(TANH), "mine.yaml")
    for run in (cli("check", exercise), cli("check", answer, "--against", exercise, "--json")):
        assert run.status == 1
        assert "hint" not in run.out


def test_every_mistake_has_a_hint_unless_it_depends_on_the_batch():
    without = {mistake.name for mistake in CATALOGUE if "hint" not in words()[mistake.name]}
    assert without == {"softmax_over_batch", "softmax_wrong_axis"}


def network_of_table(table, inputs):
    """A hidden unit for each row, and an output that adds up the true ones."""
    rows = np.array(list(itertools.product((0, 1), repeat=inputs)))
    hidden = np.c_[10 - 20 * rows.sum(axis=1), 40 * rows - 20]
    return [{"theta": hidden}, {"theta": [-10, *(20 * bit for bit in table)]}]


def fewest_words(inputs):
    """For each truth table. It relaxes costs until none falls, and allows `not` anywhere."""
    rows = np.array(list(itertools.product((0, 1), repeat=inputs)))
    tables = np.arange(2 ** len(rows))
    cost = np.full(len(tables), 99)
    cost[rows.T @ 2 ** np.arange(len(rows))] = 1
    a, b = np.meshgrid(tables, tables)
    for _ in range(8):
        for plain in (a & b, a | b, a ^ b):
            for table in (plain, tables[-1] - plain):
                np.minimum.at(cost, table, cost[a] + cost[b] + 1)
        cost = np.minimum(cost, cost[::-1] + 1)
    return cost


@pytest.mark.parametrize("inputs", [1, 2, 3])
def test_every_truth_table_gets_a_shortest_formula_that_reads_back(inputs):
    for number, least in enumerate(fewest_words(inputs)):
        table = [number >> row & 1 for row in range(2**inputs)]
        gate = {"inputs": inputs, "layers": network_of_table(table, inputs)}
        text = said(gate | {"logic": "x1" if table[0] else "not x1"})
        formula = text.split("it computes ")[1].splitlines()[0]
        assert nnspec.load(gate | {"logic": formula}).check()
        assert len(formula.split()) == least


def test_the_formula_has_the_specs_names_and_suits_a_function():
    gate = {"inputs": ["비", "wind speed"], "layers": XNOR, "logic": "비 xor wind speed"}
    assert "  it computes 비 xnor wind speed\n" in said(gate)
    results = nnspec.load({"inputs": 2, "logic": "x1 or x2"}).check(model=lambda x: x.prod(axis=1))
    assert "  it computes x1 and x2\n" in str(results)


@pytest.mark.parametrize(
    "gate",
    [
        {"inputs": 2, "layers": [{"theta": [-20, 20, 20]}], "logic": "x1 and x2"},  # 0.5 twice
        {"inputs": 4, "layers": [{"theta": [-10, 20, 0, 0, 0]}], "logic": "x2"},
        {"inputs": ["not", "b"], "layers": [{"theta": [10, 0, -20]}], "logic": "b"},
    ],
)
def test_no_formula_is_named_where_none_is_sure(gate):
    text = said(gate)
    assert "rows are wrong" in text
    assert "it computes" not in text


def test_an_entry_whose_own_fails_holds_is_the_one_blamed():
    cases = [{"input": [0, 0], "output": 0}, {"input": [1, 1], "output": 1, "fails": "a slip"}]
    text = said({"fails": "all wrong", "inputs": 2, "layers": XNOR, "cases": cases})
    assert "cases[1]: untitled, input x1=1 x2=1\n  it holds, yet is marked 'fails: a slip'" in text
    assert "the whole spec" not in text


@pytest.mark.parametrize(
    ("x", "expected", "reason"),
    [(100, 1, "below 1"), (100, "1..", "below 1"), (-1000, 0, "above 0"), (1, 1, None)],
)
def test_a_miss_that_rounding_hides_is_explained(x, expected, reason):
    cases = [{"input": x, "output": expected}]
    text = said({"inputs": 1, "layers": [{"theta": [0, 1]}], "tolerance": 0, "cases": cases})
    assert f"on paper, y is {reason} by less" in text if reason else "on paper" not in text


def test_force_needs_against(write, cli):
    run = cli("check", write(yaml.dump(TANH)), "--force")
    assert run.status == 2
    assert "--force: this is for marking" in run.err


def test_a_function_that_refutes_the_only_range_was_checked(pytester):
    pytester.makefile(".yaml", box="inputs: 1\nranges: [{input: [0..1], output: false}]")
    pytester.makepyfile("""
        import nnspec, pytest

        @pytest.mark.parametrize("test", nnspec.tests("box.yaml"))
        def test_model(test):
            test(lambda x: x[:, 0])
    """)
    run = pytester.runpytest_subprocess()
    assert run.parseoutcomes()["failed"] == 1
    assert "nothing was checked" not in run.stdout.str()
