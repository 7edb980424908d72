"""`nnspec.load` of a mapping."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml

import nnspec

AND = {"inputs": 2, "layers": [{"theta": [-30, 20, 20]}], "logic": "x1 and x2"}
IDENTITY = {"inputs": 1, "layers": [{"theta": [0, 1], "activation": "linear"}]}


def problems(mapping):
    with pytest.raises(nnspec.SpecError) as caught:
        nnspec.load(mapping)
    return caught.value.problems


def test_a_mapping_is_checked_as_its_file_is():
    assert nnspec.load(AND).check()
    assert not nnspec.load(AND | {"logic": "x1 or x2"}).check()


@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64, np.int8])
@pytest.mark.parametrize("form", [np.asarray, np.ndarray.tolist, list, pd.DataFrame])
def test_weights_lose_no_digit(dtype, form):
    theta = np.random.default_rng(0).normal(0, 9, (3, 5)).astype(dtype)
    spec = nnspec.load({"inputs": 4, "layers": [{"theta": form(theta)}]}, need_claims=False)
    assert np.array_equal(spec.network.layers[0].theta, theta.astype(np.float64))


def test_weights_are_copied_and_never_taken_apart(monkeypatch):
    monkeypatch.delattr("nnspec.reading.from_python._Float")
    kernel = np.ones((300, 200))
    layer = {"kernel": kernel, "bias": np.zeros((200, 1), int), "activation": "relu"}
    spec = nnspec.load({"inputs": 300, "layers": [layer]}, need_claims=False)
    kernel[:] = 0
    assert (spec.network(np.ones(300)) == 300).all()


@pytest.mark.parametrize(
    ("expected", "near", "far"),
    [
        (1, 1.009, 1.011),
        (0.731, 0.7314, 0.7316),
        (np.float32(0.731), 0.7314, 0.7316),
        (np.array([0.7310586], np.float32), 0.7310586, 0.7310587),
        (True, 0.51, 0.49),
        (np.array([False]), 0.49, 0.51),
    ],
)
def test_a_number_has_the_digits_that_python_prints(expected, near, far):
    cases = [{"input": x, "output": expected} for x in (near, far)]
    assert [r.passed for r in nnspec.load(IDENTITY | {"cases": cases}).check()] == [True, False]


def test_a_long_input_gives_what_its_file_gives(write):
    x = np.arange(50) / 7
    layers = [{"theta": [0] + [1] * 50, "activation": "linear"}]
    mapping = {"inputs": 50, "layers": layers, "cases": [{"input": x.tolist(), "output": 175}]}
    for source in (mapping, write(yaml.dump(mapping))):
        (result,) = nnspec.load(source).check()
        assert (result.passed, result.claim.id) == (True, "case[entry1]")
        assert np.array_equal(result.rows[0].input, x)


def test_a_network_alone_is_told_how_to_load():
    assert "need_claims=False" in problems(IDENTITY)[0].message


def test_a_float32_input_keeps_its_value():
    x = np.array([0.1], np.float32)
    cases = [{"input": x, "output": x.astype(np.float64), "tolerance": 0}]
    assert nnspec.load(IDENTITY | {"cases": cases}).check()


@pytest.mark.parametrize(
    ("change", "place"),
    [
        ({"layers": [{"theta": [[20, 20]]}]}, "layers[0].theta[0]"),
        ({"layers": [{"thetta": [1, 2, 3]}]}, "layers[0].thetta"),
        ({"layers": [{"theta": [[1, 2, 3], [1, 2]]}]}, "layers[0].theta[1]"),
        ({"logic": "x1 & x2"}, "logic"),
        ({"cases": [{"input": [0, None], "output": 0}]}, "cases[0].input[1]"),
    ],
)
def test_a_mistake_has_the_files_message_and_its_keys_as_a_place(write, change, place):
    with pytest.raises(nnspec.SpecError) as in_file:
        nnspec.load(write(yaml.dump(AND | change).replace("- null", "-")))
    (problem,) = problems(AND | change)
    assert problem.message == in_file.value.problems[0].message
    assert str(problem.place) == f"<mapping>.{place}"


@pytest.mark.parametrize(
    ("theta", "words"),
    [
        (np.array([[1, np.nan, 3]]), "theta[0][1]: 'nan' is not a number"),
        (np.array([1, 2, 2**53 + 1]), "theta[2]: float64 cannot hold"),
        (np.array([1j, 2, 3]), "theta[0]: '1j' is not a number"),
        (np.zeros((1, 1, 3)), "has shape (1, 1, 3)"),
        (np.zeros(0), "this list is empty"),
        (np.ma.array([1.0, 2, 3], mask=[0, 1, 0]), "masked"),
        ({1, 2, 3}, "cannot hold this set"),
        (len, "cannot hold this builtin_function_or_method"),
    ],
)
def test_what_is_not_a_sound_array_is_refused(theta, words):
    assert words in str(problems(AND | {"layers": [{"theta": theta}]})[0])


def test_a_list_that_holds_itself_is_refused():
    theta = [1]
    theta.append(theta)
    assert "nested more than" in problems(AND | {"layers": [{"theta": theta}]})[0].message


def test_files_are_found_from_the_current_folder(write):
    write(yaml.dump(AND), "gates/and.yaml")
    write("x1,x2,y\n1,1,1\n0,1,0\n", "rows.csv")
    data = [{"file": Path("rows.csv"), "output": "y"}]
    mapping = {"inputs": 2, "layers": [{"use": "gates/and.yaml"}], "data": data}
    assert nnspec.load(mapping).check()
