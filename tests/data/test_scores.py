import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

import nnspec
from nnspec.data import data_claim

SIGN = "inputs: 1\nclasses: [cat, dog]\nlayers: [theta: [0, 5]]\n"
IDENTITY = "inputs: 1\nlayers: [{theta: [0, 1], activation: linear}]\n"
PETS = "x1,kind,group,age\n-1,cat,a,3\n1,cat,A,10\n1,dog,b,40\n-1,dog,b,41.5\n2,dog,c,70\n"


@pytest.fixture
def check(write):
    def check(network, rows, keys):
        write(rows, "rows.csv")
        return nnspec.load(write(f"{network}data: [{{file: rows.csv, {keys}}}]")).check()[0]

    return check


@pytest.mark.parametrize("where", ["", ", where: {x1: 0.., group: [u, v]}"])
def test_figures_match_scikit_learn(check, monkeypatch, where):
    monkeypatch.setattr(data_claim, "_BLOCK_NUMBERS", 1000)
    rng = np.random.default_rng(0)
    theta, table = (
        rng.normal(size=(3, 3)),
        pd.DataFrame(rng.normal(size=(2000, 5)), columns=[*"12abc"]),
    )
    table = table.rename(columns={"1": "x1", "2": "x2"})
    table["kind"], table["group"] = rng.choice(list("pqr"), 2000), rng.choice(list("uvw"), 2000)
    theta[:, 0] = 0
    layer = f"{{theta: {theta.tolist()}, activation: linear}}"
    network = f"inputs: 2\nclasses: [p, q, r]\nlayers: [{layer}]\n"
    keys = "class: kind, output: [a, b, c], recall: 0.1, precision: 0.1, mae: 9, rmse: 9"
    result = check(network, table.to_csv(index=False), keys + where)
    kept = table[(table.x1 >= 0) & (table.group != "w")] if where else table
    outputs = kept[["x1", "x2"]].to_numpy() @ theta[:, 1:].T
    labels, targets = np.array(list("pqr"))[outputs.argmax(axis=1)], kept[["a", "b", "c"]]
    expected = [
        metrics.recall_score(kept.kind, labels, average=None),
        metrics.precision_score(kept.kind, labels, average=None, zero_division=np.nan),
        metrics.mean_absolute_error(targets, outputs, multioutput="raw_values"),
        metrics.root_mean_squared_error(targets, outputs, multioutput="raw_values"),
    ]
    assert result.total == len(kept)
    np.testing.assert_allclose(
        [figure.value for figure in result.evidence.figures], np.ravel(expected)
    )


@pytest.mark.parametrize(
    ("keys", "verdict"),
    [
        ("recall: 0.5", "holds"),
        ("recall: 0.51", "refuted"),
        ("recall: {dog: 0.66}", "holds"),
        ("recall: 0.5, accuracy: 0.61", "refuted"),
        ("precision: {cat: 0.5, DOG: 0.66}", "holds"),
        ("precision: 0.51", "refuted"),
        ("where: {group: a}, accuracy: 0.5", "holds"),
        ("where: {group: a}", "refuted"),
        ("where: {age: ..3}", "holds"),
        ("where: {age: [3, 40, 70]}", "holds"),
        ("where: {age: [..3, 70]}", "holds"),
        ("where: {age: 40..41.5}", "refuted"),
        ("where: {group: b, x1: 1}", "holds"),
        ("where: {group: c}, recall: 0.1", "undecided"),
        ("where: {group: c}, precision: {cat: 0.1}", "undecided"),
        ("where: {group: d}", "error"),
        ("where: {group: [c, d]}", "error"),
        ("where: {age: 100..}", "error"),
        ("where: {colour: red}", "error"),
    ],
)
def test_shares_and_slices(check, keys, verdict):
    assert check(SIGN, PETS, f"class: kind, {keys}").verdict == verdict


@pytest.mark.parametrize(
    ("keys", "verdict"),
    [
        ("mae: 0.1", "holds"),
        ("mae: 0.09999999999999", "refuted"),
        ("rmse: 0.1", "holds"),
        ("rmse: {y: 0.09}", "refuted"),
    ],
)
def test_a_limit_that_is_met_on_paper_passes(check, keys, verdict):
    assert (
        check(IDENTITY, "x1,y\n0.8,0.7\n1000.1,1000.2\n", f"output: y, {keys}").verdict == verdict
    )


def test_an_overflow_does_not_hide_in_a_mean(check):
    network = "inputs: 1\nlayers: [theta: [0, 1e300]]\n"
    assert check(network, "x1,y\n1e300,1\n1,1\n", "output: y, mae: 1").verdict == "overflow"


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("class: kind, mae: 1", "mae needs 'output'"),
        ("output: age, recall: 0.5", "nothing is claimed of 'output'"),
        ("class: kind, output: age, mae: 1", "nothing is claimed of 'class'"),
        ("output: age, mae: 1, tolerance: 2", "only towards 'accuracy'"),
        ("class: kind, recall: 0", "above 0"),
        ("class: kind, recall: {cow: 0.5}", "no class 'cow'"),
        ("class: kind, within: 0..1", "goes with 'noise'"),
        ("class: kind, noise: 1, recall: 0.5", "only 'accuracy'"),
        ("agrees: spec.yaml", "cycle"),
    ],
)
def test_a_key_that_nothing_would_check_is_refused(check, keys, message):
    with pytest.raises(nnspec.SpecError, match=message):
        check(SIGN, PETS, keys)


@pytest.mark.parametrize(
    ("old", "wrong"),
    [
        ("classes: [cat, dog]\nlayers: [theta: [-7, 5]]", 2),
        ("classes: [dog, cat]\nlayers: [theta: [0, -5]]", 0),
        ("classes: [dog, cat]\nlayers: [theta: [[0, 1], [0, -1]]]", 0),
        ("layers: [theta: [0, -5]]", 5),
        ("layers: [{theta: [[0, 1], [0, -1]], units: [dog, cat]}]", 0),
    ],
)
def test_agrees_on_the_class_by_name(check, write, old, wrong):
    write(f"inputs: 1\n{old}", "old.yaml")
    assert check(SIGN, PETS, "agrees: old.yaml").wrong == wrong


@pytest.mark.parametrize(("theta", "wrong"), [("[[0, 1], [0, -1]]", 0), ("[[0, -1], [0, 1]]", 5)])
def test_agrees_finds_a_class_by_its_unit_where_the_other_spec_names_no_classes(
    check, write, theta, wrong
):
    write(f"inputs: 1\nlayers: [{{theta: {theta}, units: [woof, purr]}}]", "old.yaml")
    layer = "{theta: [[0, -1], [0, 1]], units: [purr, woof]}"
    new = f"inputs: 1\nclasses: [cat, dog]\nlayers: [{layer}]\n"
    assert check(new, PETS, "agrees: old.yaml").wrong == wrong


def test_agrees_takes_the_class_that_wins_on_paper(check, write):
    """0.1 · −3 + 0.3 is 0, where a tie goes to the second class, but floats make it negative."""
    write("inputs: 2\nlayers: [theta: [0, 0.1, -0.3]]", "old.yaml")
    new = "inputs: 2\nclasses: [cat, dog]\nlayers: [theta: [-1, 0, 0]]\n"
    assert check(new, "x1,x2\n-3,-1\n", "agrees: old.yaml").verdict == "refuted"


@pytest.mark.parametrize(
    ("bias", "keys", "passes"), [(0, "", True), (0.001, "", False), (0.001, ", mae: 0.002", True)]
)
def test_agrees_on_the_outputs_with_inputs_bound_by_name(check, write, bias, keys, passes):
    write(
        f"inputs: [age, x1]\nlayers: [{{theta: [{bias}, 0.1, 3], activation: linear}}]", "old.yaml"
    )
    new = "inputs: [x1, age]\nlayers: [{theta: [0, 3, 0.1], activation: linear}]\n"
    assert check(new, PETS, f"agrees: old.yaml{keys}").passed is passes


@pytest.mark.parametrize(
    ("keys", "passes"),
    [("", True), (", accuracy: 1, mae: 0.01", True), (", tolerance: 1e-6", False)],
)
def test_agrees_compares_outputs_too_only_where_it_is_asked_to(check, write, keys, passes):
    write(SIGN.replace("5", "5.1"), "old.yaml")
    assert check(SIGN, PETS, f"agrees: old.yaml{keys}").passed is passes


def test_agrees_is_strict_where_the_old_output_is_zero(check, write):
    write("inputs: 1\nlayers: [{theta: [0, 0], activation: relu}]", "old.yaml")
    assert check(IDENTITY, "x1\n0.004\n", "agrees: old.yaml").verdict == "refuted"
