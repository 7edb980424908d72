"""A case shares its trace and may skip `judge`. Neither may change its verdict."""

from pathlib import Path

import numpy as np
import pytest

from nnspec.claims.cases import Case, Neighbours
from nnspec.claims.claim import Verdict
from nnspec.claims.expectations import MET, MISSED, UNSURE, Unit, between, judge, near
from nnspec.errors import Place
from tests.awkward import network_and_rows

VERDICTS = {MET: Verdict.HOLDS, MISSED: Verdict.REFUTED, UNSURE: Verdict.UNDECIDED}


def close_calls(unit, a):
    """Expectations with an end at `a`, a hair from it, or far from it."""
    for end in (a, np.nextafter(a, np.inf), np.nextafter(a, -np.inf), round(a, 9), a - 0.05):
        yield between(unit, end, np.inf, "")
        yield between(unit, -np.inf, end, "")
        yield near(unit, end + 0.1, 0.1, "here")
        yield near(unit, end, 0.0, "here")


@pytest.mark.parametrize("seed", range(40))
def test_a_case_has_the_verdict_of_its_row_judged_alone(seed):
    rng = np.random.default_rng(seed)
    network, x = network_and_rows(rng, rng.choice([4, 30]))
    neighbours = Neighbours(x.tolist())
    unit = Unit("a", rng.integers(len(network.layers)), 0)
    for row in rng.choice(len(x), 3):
        a = float(network.trace(x[row]).a[unit.layer][0, 0])
        for expectation in close_calls(unit, a):
            case = Case("id", Place(Path("spec.yaml")), "", None, (expectation,), neighbours, row)
            (outcome,) = judge((expectation,), network.trace(x[row]))
            assert case.check(network).verdict == VERDICTS[outcome]
