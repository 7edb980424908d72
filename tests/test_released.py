"""Files of each released format still open. Those under released/ are never edited.

released/1 holds specs of version 0.1.0, and weights that its `fit` wrote. released/2 holds the same
for version 0.2.0, with the keys that it added.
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
TESTS_OF_2 = {
    "activations": 1,
    "agrees": 2,
    "errors": 2,
    "exercise": 4,
    "fitted": 1,
    "fitted-numbers": 3,
    "onnx": 1,
    "runtime": 1,
    "scores": 6,
    "state-dict": 1,
    "trends": 2,
}


@pytest.mark.parametrize("path", sorted(RELEASED.glob("1/*.yaml")), ids=lambda path: path.stem)
def test_a_spec_of_format_1_passes_with_all_its_tests(path):
    assert [result.passed for result in nnspec.load(path).check()] == [True] * TESTS[path.stem]


@pytest.mark.parametrize("path", sorted(RELEASED.glob("2/*.yaml")), ids=lambda path: path.stem)
def test_a_spec_of_format_2_passes_with_all_its_tests(path):
    assert [result.passed for result in nnspec.load(path).check()] == [True] * TESTS_OF_2[path.stem]


@pytest.mark.parametrize(("version", "sizes"), [("1", (2, 4, 4)), ("2", (2, 4, 1))])
def test_fit_replaces_the_weights_that_it_wrote_then(tmp_path, cli, version, sizes):
    folder = shutil.copytree(RELEASED / version, tmp_path / version)
    spec, weights = folder / "fitted.yaml", folder / "weights.npz"
    assert cli("fit", spec, "--hidden", 4, "-o", weights, "--force").status == 0
    assert tuple(nnspec.load(spec).network.sizes) == sizes
