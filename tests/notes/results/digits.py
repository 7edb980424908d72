import re

import numpy as np
import yaml

import nnspec
from tests.notes.pages import ROOT, fences
from tests.notes.working import shapes, spec

# These are from tests/benchmarks/pad_digits.py, since the project does not hold the MNIST digits.
ON_MNIST = {"5,000", "12", "20", "78", "93"}
GIVEN = {"1998", "32", "64", "45", "48", "50"} | ON_MNIST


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

    first, sturdy, noisy = (
        nnspec.load(ROOT / "specs" / f"digits{n}.yaml") for n in ("", "-sturdy", "-noise")
    )
    assert sturdy.network.sizes == sizes
    right = [
        int((s.network(test[:, :-1]).argmax(axis=1) == test[:, -1]).sum()) for s in (first, sturdy)
    ]
    yield f"| our test set | {right[0] / len(test):.0%} | {right[1] / len(test):.0%} |"
    script = (ROOT / "specs/digits/train_sturdy.py").read_text(encoding="utf-8")
    yield f"{int(re.search('COPIES = (.*)', script)[1]):,} extra pictures"

    noise = spec("digits-noise")["data"][0]["noise"]
    yield f"off by {noise}, up or down, on our scale of 0 to {pixels.max():g}"
    result = noisy.claims[0].in_full().check(noisy.network)
    proved = result.evidence.proved_rows
    assert proved + result.wrong == len(test)
    yield f"Of the {right[0]} test pictures that the network reads correctly, {proved} are proved"
    yield f"the other {right[0] - proved}, some change"
    yield f"the {len(test) - right[0]} that were wrong already, that makes {result.wrong} refuted"
    assert yaml.safe_load(fences("09-digits", "yaml")[0])["data"] == spec("digits-noise")["data"]


def digit_rows(name):
    return np.loadtxt(
        ROOT / "specs" / "digits" / f"{name}.csv", delimiter=",", skiprows=1, encoding="utf-8"
    )
