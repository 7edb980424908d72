"""One rule serves a case and a file."""

import numpy as np
import pytest

import nnspec

IDENTITY = "inputs: 1\nlayers: [{theta: [0, 1], activation: linear}]\n"


@pytest.mark.parametrize(
    ("got", "typed", "tolerance", "holds"),
    [
        ("0.991", "1", None, True),
        ("0.989", "1", None, False),
        ("0.991", "1.000000000000000000e+00", None, True),
        ("0.991", "1.000", None, False),
        ("0.73106", "0.7311", None, True),
        ("0.73103", "0.7311", None, False),
        ("0.125", "0.13", None, True),
        ("0.125", "0.12", None, True),
        ("0.506", "0.5", None, True),
        ("0.506", "0.50", None, False),
        ("0.0014", "1e-3", None, True),
        ("0.0016", "1e-3", None, False),
        ("0", "9.000e-7", None, False),
        ("9.0004e-7", "9.000e-7", None, True),
        ("0", "9.1234567e-7", None, False),
        ("1000009", "1000000.00", None, False),
        ("1000000.02", "1000000.00", None, False),
        ("1000001", "1000000", None, False),
        ("1700000124", "1700000123", None, False),
        ("1700000000000000", "1700000000000001", None, False),
        ("0.7310585912", "0.731058579", None, True),
        ("1234568", "1234567.00", None, False),
        ("1.009", "1.00000000000000000", None, False),
        ("124691.35", "124691", None, True),
        ("1234567.8", "1.23457e6", None, True),
        ("1234567.95", "1234567.89", None, False),
        ("0.59", "0.5", "0.1", True),
        ("0.6", "0.5", "0.1", False),
        ("0.4", "0.5", "0.1", False),
        ("0.5", "0.5", "0", True),
        ("0.5", "0.5", "1e-300", True),
        ("0.500000001", "0.5", "0", False),
    ],
)
def test_right_to_the_digits_typed(write, got, typed, tolerance, holds):
    write(f"x1,y\n{got},{typed}\n", "rows.csv")
    claims = f"cases: [{{input: {got}, output: {typed}}}]\ndata: [{{file: rows.csv, output: y}}]\n"
    results = nnspec.load(write(IDENTITY + claims + (f"tolerance: {tolerance}" if tolerance else ""))).check()
    assert [result.verdict for result in results] == ["holds" if holds else "refuted"] * 2


@pytest.mark.parametrize("scale", [1e-9, 1, 1e5, 1e12])
@pytest.mark.parametrize("saved_as", ["{!s}", "{:.9g}", "{:.18e}", "array", "cases"])
def test_outputs_from_float32_pass_and_a_lost_bias_does_not(write, scale, saved_as):
    rng = np.random.default_rng(0)
    x, first, second = (rng.normal(size=shape).astype("f") for shape in ((500, 6), (20, 6), (2, 20)))
    second, bias = second * np.float32(scale), np.float32([0.001 * scale, 0])
    y = np.maximum(x @ first.T, 0) @ second.T + bias
    rows = (",".join([*map(repr, a.tolist()), *map(saved_as.format, b)]) for a, b in zip(x, y, strict=True))
    write("x1,x2,x3,x4,x5,x6,p,q\n" + "\n".join(rows), "rows.csv")
    np.savez("rows.npz", x=x, y=y)
    entry = "file: rows.npz, input: x, output: y" if saved_as == "array" else "file: rows.csv, output: [p, q]"
    cases = ", ".join(
        f"{{input: {a.tolist()}, output: [{b[0]!s}, {b[1]!s}]}}" for a, b in zip(x, y, strict=True)
    )
    claims = f"cases: [{cases}]" if saved_as == "cases" else f"data: [{{{entry}}}]"
    for own_bias, passes in ((bias.tolist(), True), (0, False)):
        layers = f"{{weight: {first.tolist()}, bias: 0, activation: relu}}, "
        layers += f"{{weight: {second.tolist()}, bias: {own_bias}, activation: linear}}"
        assert nnspec.load(write(f"inputs: 6\nlayers: [{layers}]\n{claims}")).check().passed is passes


def test_weights_that_cancel_buy_no_tolerance(write):
    layers = "[{theta: [[0, 1], [0, 1]], activation: linear}, {theta: [0, 1e12, -1e12], activation: linear}]"
    assert not nnspec.load(
        write(f"inputs: 1\nlayers: {layers}\ncases: [{{input: 1, output: 0.73105860}}]")
    ).check()


def test_a_duration_is_not_taken_for_a_saved_output(write):
    write("x1,x2,y\n1700000000,1700123456,123456\n1700000000,1700000060,60\n", "rows.csv")
    spec = (
        "inputs: 2\nlayers: [{theta: [100, -1, 1], activation: linear}]\ndata: [{file: rows.csv, output: y}]"
    )
    assert nnspec.load(write(spec)).check()[0].wrong == 2


def test_a_whole_number_that_a_float_cannot_hold_is_refused(write):
    with pytest.raises(nnspec.SpecError, match="float64 cannot hold"):
        nnspec.load(write(IDENTITY + "cases: [{input: 1700000000000000001, output: 0..}]"))
