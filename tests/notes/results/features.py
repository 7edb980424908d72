from math import comb

import numpy as np
import pytest
import yaml

from tests.fit.plain_training import adam
from tests.notes.pages import ROOT, fences
from tests.notes.working import CORNERS, forward, shapes, thetas, truth_table

GIVEN = {"0.5", "25"}
XOR = [0, 1, 1, 0]


def runs():
    """The options of each `learning` fence. tests/fit/test_descent.py holds the view to `adam`."""
    asked = (yaml.safe_load(body) for body in fences("07-features", "nnspec") if "learning" in body)
    return [{"seed": f.get("seed", 0), "identical": f.get("start") == "identical"} for f in asked]


def ring():
    rows = np.loadtxt(ROOT / "specs" / "ring.csv", str, delimiter=",", skiprows=1)
    return rows[:, :2].astype(float), rows[:, 2] == "good"


def outputs(matrices, rows=CORNERS):
    return np.array([forward(matrices, x) for x in rows]).squeeze()


def training_phrases():
    solved, fenced, stuck, twins = runs()
    (hidden, output), errors = adam((2, 2, 1), CORNERS, XOR, **solved)
    assert abs(outputs(adam((2, 2, 1), CORNERS, XOR, steps=25, **solved)[0]) - 0.5).max() < 0.05
    yield f"by step {len(errors) - 1} the error is down to {errors[-1]:.3f}."
    assert set(map(truth_table, hidden)) == {(0, 0, 1, 0), (0, 1, 0, 0)}
    assert truth_table(output[0]) == (0, 1, 1, 1)
    yield "“$x_1$ but not $x_2$”, the other “$x_2$ but not $x_1$”, and the output is their OR"

    x, good = ring()
    matrices, _ = adam((2, len(thetas("ring")[0]), 1), x, good, **fenced)
    assert list(outputs(matrices, x) > 0.5) == list(good)
    outwards = np.sort([np.arctan2(*-unit[1:] * np.sign(unit[0])) for unit in matrices[0]])
    assert np.diff(outwards, append=outwards[0] + 2 * np.pi) == pytest.approx(np.pi / 2, abs=0.5)
    yield "parts and four hidden units"

    matrices, errors = adam((2, 2, 1), CORNERS, XOR, steps=1000, **stuck)
    assert outputs(matrices) == pytest.approx([0, 0.5, 1, 0.5], abs=0.02)
    assert outputs(matrices[:1], [(0, 1), (1, 1)]).max() < 0.01
    assert errors[200:] == pytest.approx([0.125] * 801, abs=0.001)
    yield "Both hidden units are off at $(0, 1)$ and at $(1, 1)$"

    (hidden, _), errors = adam((2, 2, 1), CORNERS, XOR, **twins)
    assert list(hidden[0]) == list(hidden[1])
    assert min(errors) > 0.125
    yield "never part"


def phrases():
    yield from training_phrases()
    yield f"{50 * 50:,} pixels, logistic regression needed {comb(50 * 50 + 1, 2):,}"
    yield " + ".join(shapes(2500, 25, 1)).replace("2501", "2,501")
    yield " + ".join(shapes(2, 6, 2, 1))
