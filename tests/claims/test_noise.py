"""`noise` on a data entry. The oracles are distances worked out on paper, and dense sampling."""

from itertools import count, pairwise
from types import SimpleNamespace

import numpy as np
import pytest

import nnspec
from nnspec.claims import noise, proving
from nnspec.engine.activations import ACTIVATIONS

# The boundary is x1 + x2 = 0, so a noise of half a row's distance from it reaches it.
PETS = "inputs: 2\nclasses: [cat, dog]\nlayers: [{theta: [0, 1, 1]}]"
ROWS = "x1,x2,pet\n-0.3,-0.1,cat\n0.5,0.5,dog\n1,3,dog\n1,1,cat\n"


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Every look at the clock takes 5 ms, on any machine."""
    monkeypatch.setattr(proving, "time", SimpleNamespace(monotonic=count(step=0.005).__next__))


@pytest.fixture
def load(write):
    def load(entry, network=PETS, rows=ROWS, expected="class: pet"):
        write(rows, "rows.csv")
        return nnspec.load(write(f"{network}\ndata: [{{file: rows.csv, {expected}, {entry}}}]"))

    return load


def counts(result):
    return result.evidence.proved_rows, result.wrong, result.evidence.undecided_rows


@pytest.mark.parametrize(
    ("entry", "verdict", "proved"),
    [
        ("noise: 0, accuracy: 0.75", "holds", 3),
        ("noise: 0.19999999, accuracy: 0.75", "holds", 3),
        ("noise: 0.2, accuracy: 0.75", "refuted", 2),  # a tie fails, and −0.3 + 0.2 is −0.1 on paper
        ("noise: 0.6, accuracy: 0.25", "holds", 1),
        ("noise: [0.9, 0], accuracy: 0.5", "holds", 2),
        ("noise: 9, within: [-0.3..9, -0.1..9], accuracy: 0.25", "refuted", 0),
        ("noise: 0.6, within: [-0.3..1, -0.1..3], accuracy: 0.25", "holds", 1),
        ("noise: 0.55, within: [-1..1, -0.1..3], accuracy: 0.5", "refuted", 1),
    ],
)
def test_each_row_is_proved_or_refuted(load, entry, verdict, proved):
    (result,) = load(entry).check(in_full=True)
    assert (result.verdict, result.total, counts(result)) == (verdict, 4, (proved, 4 - proved, 0))
    assert load(entry).check()[0].verdict == verdict


def test_within_keeps_the_noise_from_inputs_that_cannot_occur(load):
    rows = "x1,x2,pet\n0,2,dog\n"
    assert load("noise: 1.5", rows=rows).check()[0].verdict == "refuted"
    assert load("noise: 1.5, within: 0..", rows=rows).check()[0].verdict == "holds"


def test_a_row_outside_within_is_an_error(load):
    (result,) = load("noise: 0.1, within: -1..2, accuracy: 0.25").check()
    assert result.verdict == "error"
    assert "input 2 of row 4 lies outside 'within'" in str(result.problems[0])


def test_the_smallest_change_is_shown_and_rows_that_were_right_come_first(load):
    (result,) = load("noise: 1.3").check(in_full=True)
    assert [(row.number, row.holds) for row in result.evidence.originals] == [
        (2, True),
        (3, True),
        (5, False),
    ]
    changes = [
        abs(a.input - b.input).max() for a, b in zip(result.rows, result.evidence.originals, strict=True)
    ]
    assert changes == pytest.approx([0.2, 0.5, 0], abs=0.025)
    assert [row.got for row in result.rows] == [[["dog"]], [["cat"]], [["dog"]]]


def test_values_are_proved_to_their_tolerance(load):
    line, rows = "inputs: 1\nlayers: [{theta: [1, 2], activation: linear}]", "x1,y\n0.1,1.2\n2,5.1\n"
    (result,) = load("noise: 0.1, tolerance: 0.25", line, rows, "output: y").check(in_full=True)
    assert (counts(result), result.rows[0].number) == ((1, 1, 0), 3)


def test_it_stops_once_the_verdict_is_settled(load, monkeypatch):
    monkeypatch.setattr(noise, "_BLOCK_NUMBERS", 30)
    spec = load("noise: 0.1, accuracy: 0.5", rows="x1,x2,pet\n" + "1,1,dog\n" * 100)
    (quick,), (full,) = spec.check(), spec.check(in_full=True)
    assert (quick.verdict, quick.total, counts(full)) == ("holds", 100, (100, 0, 0))
    assert 50 <= quick.evidence.proved_rows < 100


def test_rows_that_run_out_of_time_are_undecided(load):
    (result,) = load("noise: 0.1, accuracy: 0.5, timeout: 0.001").check()
    assert (result.verdict, counts(result)) == ("undecided", (0, 1, 3))
    assert "raise 'timeout'" in result.notes[0]


def test_a_function_can_be_refuted_but_not_proved(load):
    def model(x):
        return 1 / (1 + np.exp(-x.sum(axis=1)))

    assert load("noise: 0.1, accuracy: 0.75").check(model=model)[0].verdict == "skipped"
    assert load("noise: 0.4, accuracy: 0.75").check(model=model)[0].verdict == "refuted"


@pytest.mark.parametrize("name", [name for name, g in ACTIVATIONS.items() if not g.couples])
def test_random_networks_against_dense_sampling(load, name):
    rng = np.random.default_rng(5)
    thetas = [rng.normal(size=(m, n + 1)).tolist() for n, m in pairwise([2, 6, 5, 3])]
    network = "inputs: 2\nclasses: [a, b, c]\nlayers:\n" + "\n".join(
        f"- {{theta: {theta}, activation: '{g}'}}"
        for theta, g in zip(thetas, [name, name, "softmax"], strict=True)
    )
    model = load("noise: 0", network, "x1,x2,pet\n0,0,a\n").network
    x, grid = rng.normal(size=(24, 2)).round(3), np.stack(np.meshgrid(*[np.linspace(-0.4, 0.4, 31)] * 2), -1)
    labels = model(x).argmax(axis=1)
    is_robust = np.array(
        [(model(row + grid.reshape(-1, 2)).argmax(axis=1) == labels[i]).all() for i, row in enumerate(x)]
    )

    def check(rows):
        text = "x1,x2,pet\n" + "".join(
            f"{x[i, 0]},{x[i, 1]},{'abc'[labels[i]]}\n" for i in np.flatnonzero(rows)
        )
        return counts(load("noise: 0.4, timeout: 3", network, text).check(in_full=True)[0])

    assert is_robust.all() or check(~is_robust)[0] == 0
    assert check(is_robust)[0] >= 0.8 * is_robust.sum()
