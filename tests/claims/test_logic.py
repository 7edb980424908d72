import tracemalloc
from itertools import product

import numpy as np
import pytest

import nnspec
from nnspec import Verdict
from nnspec.engine import truth_table


def load(write, thetas, formula, activation="sigmoid", more=""):
    layers = ", ".join(
        f"{{theta: {np.asarray(t).tolist()}, activation: {activation}}}" for t in thetas
    )
    return nnspec.load(
        write(f"inputs: {len(thetas[0][0]) - 1}\nlayers: [{layers}]\nlogic: {formula}\n{more}")
    )


@pytest.fixture(params=[3, 16], ids=["many pages", "one page"])
def _page_bits(request, monkeypatch):
    monkeypatch.setattr(truth_table, "_PAGE_BITS", request.param)


@pytest.mark.usefixtures("_page_bits")
@pytest.mark.parametrize("activation", ["relu", "step", "linear"])
@pytest.mark.parametrize("seed", range(8))
def test_wrong_rows_match_exact_arithmetic_on_decimals(write, seed, activation):
    rng = np.random.default_rng(seed)
    first, second = rng.integers(-4, 5, (3, 10)), rng.integers(-10, 11, (1, 4))
    x = np.array(list(product((0, 1), repeat=9)))
    # Weights are tenths. So whole numbers count tenths in the first layer, and then hundredths.
    g = {"relu": lambda z, one: np.maximum(z, 0), "step": lambda z, one: one * (z >= 0)}.get(
        activation
    )
    g = g or (lambda z, one: z)
    y = g(g(x @ first[:, 1:].T + first[:, 0], 10) @ second[0, 1:] + 10 * second[0, 0], 100)
    wrong = np.where(x[:, 0] & x[:, 8] | 1 - x[:, 4], y <= 50, y >= 50)
    (result,) = load(write, [first / 10, second / 10], "x1 and x9 or not x5", activation).check()
    assert (result.total, result.wrong) == (512, wrong.sum())
    assert [row.input.tolist() for row in result.rows] == x[wrong][:5].tolist()


@pytest.mark.parametrize("seed", range(3))
def test_real_weights_beyond_one_page(write, seed):
    rng = np.random.default_rng(seed)
    first, second, mean = rng.normal(size=(4, 19)), rng.normal(size=(1, 5)), rng.random(18)
    x = np.arange(2**18)[:, None] >> np.arange(18)[::-1] & 1
    y = np.tanh(
        np.tanh((x - mean) / 2 @ first[:, 1:].T + first[:, 0]) @ second[0, 1:] + second[0, 0]
    )
    spec = load(
        write,
        [first, second],
        "x2 xor x17",
        "tanh",
        f"standardize: {{mean: {mean.tolist()}, std: 2}}",
    )
    assert spec.check()[0].wrong == np.count_nonzero((y > 0.5) != x[:, 1] ^ x[:, 16])


def test_one_wrong_row_among_millions_is_found_in_flat_memory(write):
    spec = load(write, [[[-20 * 24 + 10, *[20] * 24]]], "x1 and not x1")
    tracemalloc.start()
    (result,) = spec.check()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (result.wrong, result.rows[0].input.tolist()) == (1, [1] * 24)
    assert peak < 20e6


@pytest.mark.usefixtures("_page_bits")
def test_overflow_in_a_later_layer_fails_a_hidden_units_formula(write):
    spec = """
        inputs: 5
        layers:
          - {theta: [[-10, 20, 0, 0, 0, 0]], units: [h]}
          - {theta: [1e308, 1e308], activation: linear}
        logic: {h: x1}
    """
    (result,) = nnspec.load(write(spec)).check()
    assert (result.verdict, result.wrong) == (Verdict.OVERFLOW, 16)


@pytest.mark.parametrize("formula", ["x1 and x2", "x1 and not x1"])
def test_one_half_on_paper_is_neither_true_nor_false(write, formula):
    (result,) = load(write, [[[-30000000.3, 10000000.1, 20000000.2]]], formula).check()
    assert [row.input.tolist() for row in result.rows] == [[1, 1]]


def test_each_formula_of_a_wide_layer_gets_its_own_unit(write):
    rows = list(product((0, 1), repeat=5))
    decoder = [[10 - 20 * sum(row), *(40 * bit - 20 for bit in row)] for row in rows]
    decoder[19][0] -= 20
    terms = (
        " and ".join(f"{'not ' * (1 - bit)}x{i}" for i, bit in enumerate(row, 1)) for row in rows
    )
    formulas = ", ".join(f"y{i}: {term}" for i, term in enumerate(terms, 1))
    assert [result.wrong for result in load(write, [decoder], f"{{{formulas}}}").check()] == [
        i == 19 for i in range(32)
    ]
