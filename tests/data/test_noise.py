"""`noise` on a data entry. The oracles are distances worked out on paper, and dense sampling."""

import json
from fractions import Fraction
from itertools import count, pairwise, product
from types import SimpleNamespace

import numpy as np
import pytest

import nnspec
from nnspec.data import noise
from nnspec.engine.activations import ACTIVATIONS, Interval
from nnspec.engine.layer import Layer
from nnspec.proofs import proving
from nnspec.proofs.prover.exact_sums import whole_number_bounds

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
        (
            "noise: 0.2, accuracy: 0.75",
            "refuted",
            2,
        ),  # a tie fails, and −0.3 + 0.2 is −0.1 on paper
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
        abs(a.input - b.input).max()
        for a, b in zip(result.rows, result.evidence.originals, strict=True)
    ]
    assert changes == pytest.approx([0.2, 0.5, 0])
    assert [row.got for row in result.rows] == [[["cat", "dog"]], [["cat", "dog"]], [["dog"]]]


def test_a_row_that_is_wrong_without_noise_is_given_no_change(load, cli):
    load("noise: 0.5", rows="x1,x2,pet\n1.2345,1.2345,cat\n0.3,0.3,dog\n")
    out = cli("check", "spec.yaml").out
    assert "row 2 is wrong already, without noise: input x1=1.2345 x2=1.2345" in out
    assert "row 3 fails when inputs move by up to 0.3: input x1=0 x2=0" in out
    assert out.count("inputs move") == 1
    (test,) = json.loads(cli("check", "spec.yaml", "--json").out)["files"][0]["tests"]
    examples = [
        (one["row"], one["wrong_already"], one["change"], one["input"]) for one in test["examples"]
    ]
    assert examples == [(3, False, 0.3, [0, 0]), (2, True, None, [1.2345, 1.2345])]


@pytest.mark.parametrize("in_full", [False, True])
@pytest.mark.parametrize("model", [None, lambda x: 1 / (1 + np.exp(-x.sum(axis=1)))])
def test_the_most_fragile_rows_of_the_whole_file_come_first(load, in_full, model):
    distances = np.random.default_rng(1).permutation(np.arange(1, 60) / 100)
    rows = "x1,x2,pet\n" + "1,1,cat\n" * 10 + "".join(f"{d},{d},dog\n" for d in distances)
    evidence = load("noise: 0.7", rows=rows).check(in_full=in_full, model=model)[0].evidence
    nearest = [0.01, 0.02, 0.03, 0.04, 0.05, 0.06]
    assert [change.original.input[0] for change in evidence.changes] == nearest
    assert [change.distance for change in evidence.changes] == pytest.approx(nearest, rel=0.03)
    assert (evidence.wrong_already, evidence.wrong_numbers) == (10, (2, 3, 4))


@pytest.mark.parametrize(
    ("accuracy", "total", "needed"),
    [
        ("0.5", 3, 2),
        ("0.34", 3, 2),
        ("0.33", 3, 1),
        ("0.07", 100, 7),
        ("0.991", 100, 100),
        ("0.001", 9, 1),
    ],
)
def test_the_number_of_rows_that_must_be_proved(load, accuracy, total, needed):
    """It is rounded up, and worked out on paper: in floats, 0.07 · 100 is above 7."""
    for robust, verdict in ((needed, "holds"), (needed - 1, "refuted")):
        rows = "x1,x2,pet\n" + "0.1,0.1,dog\n" * (total - robust) + "1,1,dog\n" * robust
        spec = load(f"noise: 0.5, accuracy: {accuracy}", rows=rows)
        assert [spec.check(in_full=in_full)[0].verdict for in_full in (False, True)] == [
            verdict
        ] * 2


@pytest.mark.parametrize("activation", ["sigmoid", "step", "linear"])
@pytest.mark.parametrize("seed", range(8))
def test_one_unit_against_plain_fractions(load, activation, seed):
    """Many boxes touch the limit, or miss it by one unit of the 15th digit."""
    rng = np.random.default_rng(seed)
    bias, *weights = theta = [Fraction(int(n), 10) for n in rng.choice([-7, -3, -1, 1, 2, 3], 3)]
    reach = Fraction(int(rng.integers(1, 4)), 10)
    hairs = [0, 0, Fraction(1, 10**14), Fraction(-1, 10**14)] if seed % 2 else [0]
    grid = [Fraction(n, 10) for n in range(-12, 13, 1 + seed % 2)]
    robust, fragile = [], []
    for x1, x2 in product(grid, grid):
        x1 += hairs[rng.integers(len(hairs))]
        z = bias + weights[0] * x1 + weights[1] * x2
        spread = reach * sum(map(abs, weights))
        if activation == "linear":
            target = round(z, 1)
            holds, label = abs(z - target) + spread < spread + Fraction(3, 100), float(target)
        elif z > 0:
            holds, label = z > spread or (z == spread and activation == "step"), "dog"
        else:
            holds, label = z < -spread, "cat"
        (robust if holds else fragile).append(f"{float(x1)!r},{float(x2)!r},{label}\n")
    network = f"inputs: 2\nlayers: [{{theta: {list(map(float, theta))}, activation: {activation}}}]"
    expected = f"output: y, tolerance: {float(spread + Fraction(3, 100))}"
    if activation != "linear":
        network, expected = f"{network}\nclasses: [cat, dog]", "class: y"

    def check(rows):
        spec = load(f"noise: {float(reach)}", network, "x1,x2,y\n" + "".join(rows), expected)
        return counts(spec.check(in_full=True)[0])

    assert not fragile or check(fragile)[0] == 0
    proved, refuted, _ = check(robust)
    assert refuted == 0
    assert proved == len(robust) or seed % 2  # a box with long decimals may be left undecided


@pytest.mark.parametrize(("activation", "proved"), [("sigmoid", 95), ("step", 96)])
def test_short_decimals_need_no_fractions_even_at_a_tie(load, monkeypatch, activation, proved):
    monkeypatch.setattr("nnspec.proofs.prover.bounds.sharpen", None)
    rows = "x1,x2,pet\n" + "".join(f"{n / 10},0,dog\n" for n in range(1, 101))
    network = PETS.replace("1]}", f"1], activation: {activation}}}")
    (result,) = load("noise: 0.25, accuracy: 0.9", network, rows).check()
    assert counts(result) == (proved, 100 - proved, 0)


def test_values_are_proved_to_their_tolerance(load):
    line, rows = (
        "inputs: 1\nlayers: [{theta: [1, 2], activation: linear}]",
        "x1,y\n0.1,1.2\n2,5.1\n",
    )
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
    x, grid = (
        rng.normal(size=(24, 2)).round(3),
        np.stack(np.meshgrid(*[np.linspace(-0.4, 0.4, 31)] * 2), -1),
    )
    labels = model(x).argmax(axis=1)
    is_robust = np.array(
        [
            (model(row + grid.reshape(-1, 2)).argmax(axis=1) == labels[i]).all()
            for i, row in enumerate(x)
        ]
    )

    def check(rows):
        text = "x1,x2,pet\n" + "".join(
            f"{x[i, 0]},{x[i, 1]},{'abc'[labels[i]]}\n" for i in np.flatnonzero(rows)
        )
        return counts(load("noise: 0.4, timeout: 3", network, text).check(in_full=True)[0])

    assert is_robust.all() or check(~is_robust)[0] == 0
    assert check(is_robust)[0] >= 0.8 * is_robust.sum()


@pytest.mark.parametrize("seed", range(20))
def test_whole_number_bounds_are_the_exact_ends_or_endless(seed):
    rng = np.random.default_rng(seed)

    def decimals(*shape):
        sizes = 10.0 ** rng.choice([0, 0, 0, 3, 9], shape)
        return np.round(rng.normal(size=shape) * sizes, rng.choice([0, 1, 4, 9]))

    theta, corners = decimals(3, 3), decimals(2, 60, 2)
    corners[:, ::5] += 1e-13
    boxes = Interval(corners.min(axis=0), corners.max(axis=0))
    z = whole_number_bounds(Layer(theta, ACTIVATIONS["linear"]), boxes)
    for box, unit in np.argwhere(np.isfinite(z.low) | np.isfinite(z.high)):
        bias, *weights = map(on_paper, theta[unit])
        sides = zip(weights, boxes.low[box], boxes.high[box], strict=True)
        terms = [(w * on_paper(low), w * on_paper(high)) for w, low, high in sides]
        assert on_paper(z.low[box, unit]) == bias + sum(map(min, terms))
        assert on_paper(z.high[box, unit]) == bias + sum(map(max, terms))


def on_paper(number):
    return Fraction(repr(float(number)))
