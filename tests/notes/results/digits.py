import numpy as np

import nnspec
from tests.notes.pages import ROOT
from tests.notes.working import shapes, spec

GIVEN = {"1998", "32", "64", "45", "48", "50"}


def phrases():
    training, test = digit_rows("training"), digit_rows("test")
    pixels = np.vstack([training, test])[:, :-1]
    yield f"**training set** of {len(training):,}. The other {len(test):,},"
    yield f"divide each by {spec('digits-training')['standardize']['std']}"
    yield f"There are {len(pixels):,} of them"
    yield f"from {pixels.min():g} for no ink to {pixels.max():g} for solid ink"
    sizes = nnspec.load(ROOT / "specs" / "digits.yaml").network.sizes
    yield f"one hidden layer of {sizes[1]} units"
    yield " + ".join(shapes(*sizes))
    yield f"at least {spec('digits')['data'][0]['accuracy']:.0%} of the test set"


def digit_rows(name):
    return np.loadtxt(ROOT / "specs" / "digits" / f"{name}.csv", delimiter=",", skiprows=1, encoding="utf-8")
