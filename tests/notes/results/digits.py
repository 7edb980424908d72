import re

import numpy as np
import yaml

import nnspec
from tests.notes.pages import ROOT, fences
from tests.notes.working import shapes, spec

# These are from tests/benchmarks/pad_digits.py, since the project does not hold the MNIST digits.
ON_MNIST = {"5,000", "12", "20", "78", "93"}
GIVEN = {"1998", "45", "48", "50"} | ON_MNIST


def phrases():
    training, test = digit_rows("training"), digit_rows("test")
    pixels = np.vstack([training, test])[:, :-1]
    yield f"divide each by {spec('digits-training')['standardize']['std']}"
    yield f"There are {len(pixels):,} of them"
    yield f"from {pixels.min():g} for no ink to {pixels.max():g} for solid ink"
    sizes = nnspec.load(ROOT / "specs" / "digits.yaml").network.sizes
    yield " + ".join(shapes(*sizes))
    assert nnspec.load(ROOT / "specs" / "digits-sturdy.yaml").network.sizes == sizes
    script = (ROOT / "specs/digits/train_sturdy.py").read_text(encoding="utf-8")
    yield f"{int(re.search('COPIES = (.*)', script)[1]):,} extra pictures"

    yield f"on our scale of 0 to {pixels.max():g}"
    assert yaml.safe_load(fences("09-digits", "yaml")[0])["data"] == spec("digits-noise")["data"]


def digit_rows(name):
    return np.loadtxt(
        ROOT / "specs" / "digits" / f"{name}.csv", delimiter=",", skiprows=1, encoding="utf-8"
    )
