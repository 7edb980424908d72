"""Every registered activation is held to its definition, and its bounds to its values."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
import pytest

from nnspec.engine.activations import (
    ACTIVATIONS,
    KINDS,
    SIGMOID,
    SOFTMAX,
    Activation,
    Interval,
    activation,
)

SELU_SCALE, SELU_ALPHA = 1.0507009873554804934, 1.6732632423543772848
BY_HAND = {
    "linear": lambda z: z,
    "relu": lambda z: max(z, 0),
    "leaky_relu": lambda z, leak: z if z > 0 else leak * z,
    "clip": lambda z, low, high: sorted([low, z, high])[1],
    "step": lambda z: z >= 0,
    "sigmoid": lambda z: 1 / (1 + math.exp(-z)),
    "tanh": math.tanh,
    "softplus": lambda z: math.log1p(math.exp(z)),
    "elu": lambda z, alpha: z if z > 0 else alpha * math.expm1(z),
    "selu": lambda z: SELU_SCALE * (z if z > 0 else SELU_ALPHA * math.expm1(z)),
    "silu": lambda z: z / (1 + math.exp(-z)),
    "gelu": lambda z: z * math.erfc(-z / math.sqrt(2)) / 2,
    "gelu_tanh": lambda z: z / 2 * (1 + math.tanh(math.sqrt(2 / math.pi) * (z + 0.044715 * z**3))),
    "softmax": lambda z: math.exp(z) / (math.exp(z) + 1),  # beside a unit whose z is 0
    "log_softmax": lambda z: z - math.log(math.exp(z) + 1),
}
every = pytest.mark.parametrize("g", ACTIVATIONS.values(), ids=list(ACTIVATIONS))


@pytest.fixture(autouse=True)
def _quiet():
    with np.errstate(all="ignore"):
        yield


def intervals(count, seed=0):
    """Wide and narrow, near and far, some of no width and some that end at 0."""
    rng = np.random.default_rng(seed)
    low = rng.normal(size=count) * 10 ** rng.uniform(-1, 1.5, count)
    low[-20:] *= 1e3
    width = 10 ** rng.uniform(-6, 2, count) * (rng.random(count) > 0.05)
    width[-20:] = 1.1 * abs(low[-20:])
    low[:10], low[10:20] = 0, -width[10:20]
    z = Interval(low, low + width)
    return z, np.clip(z.low + np.linspace(0, 1, 201)[:, None] * width, *z)


def on_paper(g, z):
    others = [(Fraction(), Fraction())] * g.couples
    return g.enclose([(Fraction(z), Fraction(z)), *others])[0]


@every
def test_it_computes_its_definition(g):
    z = np.append(np.linspace(-30, 30, 601), 0)
    wanted = [BY_HAND[g.word](value, *g.parameters) for value in z]
    np.testing.assert_allclose(g.at(z), wanted, rtol=1e-13, atol=1e-14)
    np.testing.assert_allclose(g.apply(np.array([z, 0 * z]))[0], wanted, rtol=1e-13, atol=1e-14)


@every
def test_floats_are_as_precise_as_it_says(g):
    for z in [
        *np.random.default_rng(0).normal(size=20) * 4,
        -37.3,
        -20.1,
        -1e-9,
        1e-200,
        0,
        36.6,
        800,
        -800,
    ]:
        low, high = on_paper(g, z)
        a = Fraction(g.at(np.array([float(z)]))[0])
        assert high - low <= abs(a) / 10**50 + Fraction(1e-300)
        assert abs(a - low) <= abs(a) * Fraction(max(g.precision, 2e-16)) + Fraction(1e-300)


@every
def test_its_slope_is_its_derivative_and_bends_as_it_says(g):
    z = np.linspace(-12, 12, 24000)
    slope = g.slope_at(z)
    np.testing.assert_allclose(slope, (g.at(z + 1e-6) - g.at(z - 1e-6)) / 2e-6, atol=1e-7)
    for start, end, shape in g.pieces:
        change = np.diff(slope[(z > start) & (z < end)])
        assert (shape * change >= -1e-15).all() if shape else not change.any()
    assert (slope < 0).any() == (g.dip is not None)


@every
def test_its_bounds_hold_and_are_tight(g):
    z, inside = intervals(400)
    a, image, slopes = g.at(inside), g.image(z), g.slopes(z)
    assert (
        (g.low <= image.low) & (image.low <= a) & (a <= image.high) & (image.high <= g.high)
    ).all()
    assert (a.min(axis=0) - image.low <= 1e-2 * z.radius + 1e-9).all()
    assert (
        (slopes.low <= g.slope_at(inside[:-1])) & (g.slope_at(inside[:-1]) <= slopes.high)
    ).all()
    slope = np.random.default_rng(1).uniform(-0.3, 1.3, 400)
    slope[::7] *= 0
    for side in (1, -1):
        gap = side * (a - slope * inside - g.intercept(z, slope, side)[0])
        assert (gap >= 0).all()
        assert g.jumps or (gap.min(axis=0) <= 0.02 * z.radius + 1e-8).all()


@every
def test_its_enclosure_holds_every_value_between_the_ends(g):
    for low, high in [(-3, 2), (-1.3, -0.7), (-0.7519, -0.7517), (0, 7), (-1e308, 1e308)]:
        ends = g.enclose(
            [(Fraction(low), Fraction(high)), *[(Fraction(), Fraction())] * g.couples]
        )[0]
        a = g.at(np.linspace(max(low, -50), min(high, 50), 1001))
        assert g.low <= float(ends[0]) <= a.min() + 1e-15
        assert a.max() - 1e-15 <= float(ends[1]) <= g.high


@every
def test_its_error_covers_any_z_within_reach(g):
    rng = np.random.default_rng(0)
    z, z_error = rng.normal(size=(3, 500)) * 10, 10 ** rng.uniform(-10, 2, (3, 500))
    a = g.apply(z.copy())
    for _ in range(10):
        moved = g.apply(z + 0.999 * z_error * rng.choice([-1, 1, 0.3], z.shape))
        assert (abs(moved - a) <= g.error(z, a, z_error)).all()
        assert (abs(moved - a) <= g.steepest * z_error.max(axis=0) + 1e-13).all()


def test_an_enclosure_is_exact_where_it_can_be_and_never_reaches_a_limit():
    assert on_paper(SIGMOID, 0) == on_paper(SOFTMAX, 0) == (Fraction(1, 2),) * 2
    assert on_paper(activation("leaky_relu", 0.1), -3) == (Fraction(-3, 10),) * 2
    assert on_paper(activation("gelu"), 0) == (0, 0)
    for z in (50, 3000, 1e308):
        assert on_paper(SIGMOID, -z)[0] > 0
        assert on_paper(SIGMOID, z)[1] < 1
        assert on_paper(activation("gelu"), -z)[1] < 0
        assert on_paper(activation("log_softmax"), z)[1] < 0


def test_names_and_parameters():
    assert (
        activation("leaky_relu", 0.2)
        == activation("leaky_relu", 0.2)
        != activation("leaky_relu", 0.1)
    )
    assert activation("elu", 1) == activation("elu") != activation("selu")
    made = (
        activation("swish"),
        activation("clip", 0, 6),
        activation("clip", -math.inf, 0.5),
        activation("elu", 2),
    )
    assert [g.name for g in made] == ["silu", "clip(0..6)", "clip(..0.5)", "elu(2)"]
    assert activation("leaky_relu", 0.2).definition == "max(0.2·z, z)"


@pytest.mark.parametrize(
    "given", [("leaky_relu",), ("leaky_relu", 2), ("elu", 0), ("clip", 1, 1), ("relu", 6)]
)
def test_bad_parameters_get_an_example(given):
    with pytest.raises(ValueError, match=rf"(like this:|as in) {given[0]}"):
        activation(*given)


def test_one_that_cannot_bound_itself_cannot_be_made():
    @dataclass(frozen=True)
    class Relu6(Activation):
        def apply(self, z):
            return z.clip(0, 6)

    with pytest.raises(TypeError, match="shapes"):
        Relu6()
    assert set(KINDS) == set(BY_HAND)
