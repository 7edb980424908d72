"""Files of each released format still open. Those under released/ are never edited.

released/1 holds specs of version 0.1.0, and weights that its `fit` wrote.
"""

import shutil
from pathlib import Path

import pytest

import nnspec

RELEASED = Path(__file__).parent / "released"
TESTS = {
    "and": 5,
    "fitted": 1,
    "linear-layers": 4,
    "nor": 5,
    "or": 5,
    "picnic": 5,
    "traffic": 5,
    "xnor": 7,
    "xnor-noise": 5,
    "xor-one-unit": 1,
}


@pytest.mark.parametrize("path", sorted(RELEASED.glob("1/*.yaml")), ids=lambda path: path.stem)
def test_a_spec_of_format_1_passes_with_all_its_tests(path):
    assert [result.passed for result in nnspec.load(path).check()] == [True] * TESTS[path.stem]


def test_fit_replaces_the_weights_that_it_wrote_then(tmp_path, cli):
    folder = shutil.copytree(RELEASED / "1", tmp_path / "1")
    spec, weights = folder / "fitted.yaml", folder / "weights.npz"
    assert cli("fit", spec, "--hidden", 4, "-o", weights, "--force").status == 0
    assert tuple(nnspec.load(spec).network.sizes) == (2, 4, 4)
