"""The default tolerance: its four rules, what `tolerance` reaches, and the advice on float32."""

import re
import tracemalloc

import numpy as np
import pytest

import nnspec
from nnspec.data import data_claim

IDENTITY = "inputs: 1\nlayers: [{theta: [0, 1], activation: linear}]\n"
# x1 − x2, where float32 would lose everything below 0.1 if both are a million.
DIFFERENCE = "inputs: 2\nlayers: [{theta: [0, 1, -1], activation: linear}]\n"
FROM_FILE = "data: [{file: rows.csv, output: y}]\n"


@pytest.fixture
def wrong_rows(write):
    """Checks these lines of x1,y against the identity, and counts those that miss."""

    def count(lines, keys=""):
        write("x1,y\n" + "\n".join(lines), "rows.csv")
        (result,) = nnspec.load(write(IDENTITY + FROM_FILE + keys)).check()
        assert result.total == len(lines)
        return result.wrong

    return count


@pytest.mark.parametrize(
    ("got", "typed", "tolerance", "holds"),
    [
        ("0.991", "1", None, True),
        ("0.989", "1", None, False),
        ("0.991", "1.000000000000000000e+00", None, False),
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
        ("0.3", "0.30000000000000004", None, True),
        ("1.009", "1.00000000000000000", None, False),
        ("124691.35", "124691", None, True),
        ("1234567.8", "1.23457e6", None, True),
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
    results = nnspec.load(
        write(IDENTITY + claims + (f"tolerance: {tolerance}" if tolerance else ""))
    ).check()
    assert [result.verdict for result in results] == ["holds" if holds else "refuted"] * 2


@pytest.mark.parametrize(
    ("got", "typed"),
    [
        ("1000000.02", "1000000.00"),
        ("1000000.6", "1000000.0"),
        ("0.7310585912", "0.731058579"),
        ("1234567.95", "1234567.89"),
        ("0.1250001", "0.12"),
    ],
)
def test_only_a_file_is_allowed_what_float32_would_change(write, got, typed):
    write(f"x1,y\n{got},{typed}\n", "rows.csv")
    case = f"cases: [{{input: {got}, output: {typed}}}]\n"
    results = nnspec.load(write(IDENTITY + case + FROM_FILE)).check()
    assert [result.verdict for result in results] == ["refuted", "holds"]


@pytest.mark.parametrize(
    ("got", "typed"),
    [("1700000124", "1700000123"), ("1700000000000000", "1700000000000001"), ("1e-14", "1e-20")],
)
def test_long_and_tiny_numbers_in_a_spec_keep_their_digits(write, got, typed):
    assert not nnspec.load(write(IDENTITY + f"cases: [{{input: {got}, output: {typed}}}]")).check()


def test_a_number_with_more_digits_than_a_float_holds_passes(write):
    case = "cases: [{input: 1, output: 0.73105857863000487925}]"  # 1 / (1 + 1/e)
    assert nnspec.load(write("inputs: 1\nlayers: [{theta: [0, 1]}]\n" + case)).check()


def test_no_other_case_matters(write):
    wrong = "{input: [1000000, 1000000], output: 0.00100000}"
    right = "{input: [1234.5679, 0], output: 1234.5679}"
    cases = f"[{wrong}, {right}]"
    results = nnspec.load(write(f"{DIFFERENCE}cases: {cases}")).check()
    assert [result.verdict for result in results] == ["refuted", "holds"]


@pytest.mark.parametrize(
    ("others", "cell", "inside", "outside"),
    [
        (["0.1234", "0.8765"], "0.5", "0.50004", "0.50006"),
        (["0.1234", "0.8765"], "0", "-0.00004", "-0.00006"),
        (["12.3456"], "0.5", "0.50004", "0.50006"),
        (["0.000123", "0.00669"], "0.5", "0.5004", "0.5006"),
        (["1.23e-7"], "2.5", "2.504", "2.506"),
        (["0.25"], "0.123", "0.1234", "0.1236"),
        (["0", "1"], "1", "0.991", "0.989"),
        (["True", "0.125"], "0.5", "0.5004", "0.5006"),
    ],
)
def test_a_short_cell_has_the_digits_of_its_column(wrong_rows, others, cell, inside, outside):
    lines = [f"{other},{other}" for other in others]
    for place in (0, len(lines)):
        assert wrong_rows([*lines[:place], f"{inside},{cell}", *lines[place:]]) == 0
        assert wrong_rows([*lines[:place], f"{outside},{cell}", *lines[place:]]) == 1


@pytest.mark.parametrize(
    "style", ["{:.2f}", "{:.5f}", "{:.3g}", "{:.6g}", "{:.3e}", "{:.18e}", "{!r}"]
)
@pytest.mark.parametrize("drops_zeros", [False, True])
def test_a_column_passes_however_it_was_printed(wrong_rows, style, drops_zeros):
    rng = np.random.default_rng(1)
    numbers = [0.0, 0.5, 20.0, *(rng.normal(size=300) * 10.0 ** rng.integers(-6, 1, 300)).tolist()]
    cells = [repr(float(text)) if drops_zeros else text for text in map(style.format, numbers)]
    assert wrong_rows([f"{x!r},{cell}" for x, cell in zip(numbers, cells, strict=True)]) == 0


@pytest.mark.parametrize(("miss", "holds"), [(0.0099, True), (0.0101, False)])
@pytest.mark.parametrize("largest", ["100.000000", "-100.000000"])
def test_float32_excuses_a_ten_thousandth_of_the_largest_value_at_most(write, miss, holds, largest):
    write(f"x1,x2,y\n1000000,1000000,{miss:.6f}\n{largest},0,{largest}\n", "rows.csv")
    assert nnspec.load(write(DIFFERENCE + FROM_FILE)).check().passed is holds


@pytest.mark.parametrize(("miss", "holds"), [(0.00099, True), (0.00101, False)])
def test_a_function_gets_a_hundred_thousandth_in_a_file_and_nothing_in_a_case(write, miss, holds):
    write("x1,y\n1,1.000000\n100,100.000000\n", "rows.csv")
    spec = nnspec.load(write("inputs: 1\ncases: [{input: 100, output: 100.000000}]\n" + FROM_FILE))
    assert [result.passed for result in spec.check(model=lambda x: x + miss)] == [False, holds]


@pytest.mark.parametrize("is_kept", [True, False])
@pytest.mark.parametrize("order", [1, -1])
def test_the_far_end_of_a_long_column_counts(write, monkeypatch, is_kept, order):
    if not is_kept:
        monkeypatch.setattr(data_claim, "_NUMBERS_KEPT", 1000)
    excused, short, long = "1000000,1000000,0.005", "0.504,0,0.5", "100.12345,0,100.12345"
    lines = [excused, short, *["0.25,0,0.25"] * 150_000, long][::order]
    write("x1,x2,y\n" + "\n".join(lines), "rows.csv")
    (result,) = nnspec.load(write(DIFFERENCE + FROM_FILE)).check()
    assert (result.total, result.wrong) == (len(lines), 1)
    assert result.rows[0].input.tolist() == [0.504, 0]


def test_a_long_file_is_not_held_in_memory(write, monkeypatch):
    monkeypatch.setattr(data_claim, "_NUMBERS_KEPT", 1000)
    write("x1,y\n1,1", "rows.csv")
    spec = nnspec.load(write(IDENTITY + FROM_FILE))
    rows = 10_000

    def source():
        for _ in range(200):
            yield data_claim.Sample(*np.full((3, rows, 1), 0.5), None, np.arange(rows), 0.0)

    spec.claims[0].source = source
    tracemalloc.start()
    (result,) = spec.check()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert result.total == 200 * rows
    assert peak < 10e6  # the rows take 64 MB


@pytest.mark.parametrize("keys", ["", "tolerance: 5", "tolerance: 0"])
@pytest.mark.parametrize("numbers", [[], ["0.25,0.25"]])
def test_true_and_false_are_above_and_below_a_half(wrong_rows, keys, numbers):
    right = ["3,True", "0.5001,TRUE", "-3,False", "0.4999,false"]
    wrong = ["0.5,True", "0.5,False", "0.4999,True", "0.5001,False"]
    assert wrong_rows([*numbers, *right], keys) == 0
    assert wrong_rows([*right, *numbers, *wrong], keys) == 4


def test_a_number_among_true_and_false_stays_a_number(wrong_rows):
    assert wrong_rows(["0.9,True", "0.9,1", "0.1,0", "0.1,False"]) == 2


def test_an_array_of_booleans_has_no_tolerance(write):
    spec = write(IDENTITY + "tolerance: 5\ndata: [{file: rows.npz, input: x, output: y}]")
    np.savez("rows.npz", x=[[9.0], [-9], [0.4]], y=[True, False, True])
    assert nnspec.load(spec).check()[0].wrong == 1


def test_true_and_false_count_as_1_and_0_in_a_mean_error(write):
    write("x1,y\n0.75,True\n0.25,False\n2.25,2.25\n0,False", "rows.csv")
    spec = write(IDENTITY + "data: [{file: rows.csv, output: y, accuracy: 1, mae: 0.125}]")
    (result,) = nnspec.load(spec).check()
    assert result.passed
    assert result.evidence.figures[-1].value == 0.125


@pytest.mark.parametrize("activation", ["linear", "sigmoid", "relu", "tanh", "gelu"])
@pytest.mark.parametrize(("noise", "wrong"), [(0.5, 0), (2.8, 2)])
def test_true_and_false_are_proved_under_noise(write, activation, noise, wrong):
    write("x1,y\n2,True\n-2,False\n9,True\n-9,False", "rows.csv")
    layers = f"layers: [{{theta: [0, 1], activation: {activation}}}]\n"
    entry = f"data: [{{file: rows.csv, output: y, noise: {noise}}}]"
    (result,) = nnspec.load(write(f"inputs: 1\ntolerance: 50\n{layers}{entry}")).check(in_full=True)
    assert (result.wrong, result.evidence.proved_rows) == (wrong, 4 - wrong)


@pytest.fixture
def agreeing(write):
    """The classes of both networks agree. At x1 = 1 they give g(1) = 0.731 and g(2) = 0.881."""
    write("x1\n1\n-1\n", "rows.csv")
    write("inputs: 1\nlayers: [{theta: [0, 2]}]", "old.yaml")
    network = "inputs: 1\nclasses: [low, high]\nlayers: [{theta: [0, 1]}]\n"
    return lambda keys, entry="": write(
        f"{network}{keys}\ndata: [{{file: rows.csv, agrees: old.yaml{entry}}}]"
    )


@pytest.mark.parametrize(
    ("keys", "entry", "holds"),
    [
        ("", "", True),
        ("tolerance: 0.14", "", False),
        ("tolerance: 0.16", "", True),
        ("tolerance: 0.14", ", accuracy: 0.5", False),
        ("tolerance: 0.14", ", tolerance: 0.16", True),
        ("tolerance: 0.14", ", mae: 1, accuracy: 1", False),
        ("tolerance: 0.14", ", recall: 1", True),
        ("tolerance: 0.14", ", noise: 0.001", False),
    ],
)
def test_the_tolerance_of_a_spec_reaches_agrees(agreeing, keys, entry, holds):
    (result,) = nnspec.load(agreeing(keys, entry)).check()
    assert result.verdict == ("holds" if holds else "refuted")


def test_agreement_is_not_called_accuracy(agreeing, cli):
    out = cli("check", agreeing("")).out
    assert "agreement 100% (2 of 2)" in out
    assert "accuracy" not in out


@pytest.mark.parametrize("claim", ["output: -100..100", "rises: x1"])
def test_agreement_tries_points_in_each_range(write, claim):
    claims = "cases: [{input: 0, output: 0}, {input: 1, output: 1}]\n"
    claims += f"ranges: [{{input: 50..60, {claim}}}]"
    spec = nnspec.load(write(IDENTITY + claims))
    assert spec.check(model=lambda x: x)[-1].passed
    assert spec.check(model=lambda x: x + (x > 55))[-1].verdict == "refuted"


@pytest.mark.parametrize(
    "claims",
    [
        "cases: [{input: 1, output: 0.73105861}]",
        "cases: [{input: 1, units: {h: 1.00000010, y: 0.731}}]",
        "cases: [{input: 1, output: 0.73105861, tolerance: 1e-9}]",
        "data: [{file: rows.csv, output: y, tolerance: 1e-9}]",
    ],
)
def test_a_miss_that_float32_explains_names_a_tolerance_that_passes(write, cli, claims):
    write("x1,y\n1,0.73105861\n2,0.88079720", "rows.csv")
    layers = (
        "inputs: 1\nlayers: [{theta: [0, 1], activation: linear, units: [h]}, {theta: [0, 1]}]\n"
    )
    failed = cli("check", write(layers + claims))
    advice = re.search(r"float32 could explain .* write (tolerance: \S+)", failed.out)
    assert failed.status == 1
    assert float(advice[1].split()[1]) <= 1e-4
    assert (
        cli(
            "check", write(layers + re.sub(r"(, tolerance: 1e-9)?}]", f", {advice[1]}}}]", claims))
        ).status
        == 0
    )


def test_a_small_miss_is_printed_with_the_digits_that_differ(write, cli):
    failed = cli("check", write(IDENTITY + "cases: [{input: 900009.75, output: 900000.25}]"))
    assert "got 900010\n" in failed.out


@pytest.mark.parametrize("case", ["[1, 0], output: 1.001000", "[1000000, 1000000], output: 0.5000"])
def test_a_large_miss_is_not_put_down_to_float32(write, cli, case):
    failed = cli("check", write(f"{DIFFERENCE}cases: [{{input: {case}}}]"))
    assert failed.status == 1
    assert "float32" not in failed.out


@pytest.mark.parametrize("scale", [1e-9, 1, 1e5, 1e12])
@pytest.mark.parametrize("saved_as", ["{!s}", "{:.9g}", "{:.18e}", "array"])
def test_outputs_from_float32_pass_and_a_lost_bias_does_not(write, scale, saved_as):
    rng = np.random.default_rng(0)
    x, first, second = (
        rng.normal(size=shape).astype("f") for shape in ((500, 6), (20, 6), (2, 20))
    )
    second, bias = second * np.float32(scale), np.float32([0.001 * scale, 0])
    y = np.maximum(x @ first.T, 0) @ second.T + bias
    rows = (
        ",".join([*map(repr, a.tolist()), *map(saved_as.format, b)])
        for a, b in zip(x, y, strict=True)
    )
    write("x1,x2,x3,x4,x5,x6,p,q\n" + "\n".join(rows), "rows.csv")
    np.savez("rows.npz", x=x, y=y)
    entry = (
        "file: rows.npz, input: x, output: y"
        if saved_as == "array"
        else "file: rows.csv, output: [p, q]"
    )
    claims = f"data: [{{{entry}}}]"
    for own_bias, passes in ((bias.tolist(), True), (0, False)):
        layers = f"{{weight: {first.tolist()}, bias: 0, activation: relu}}, "
        layers += f"{{weight: {second.tolist()}, bias: {own_bias}, activation: linear}}"
        assert (
            nnspec.load(write(f"inputs: 6\nlayers: [{layers}]\n{claims}")).check().passed is passes
        )


def test_weights_that_cancel_buy_no_tolerance(write):
    twins = "{theta: [[0, 1], [0, 1]], activation: linear}"
    layers = f"[{twins}, {{theta: [0, 1e12, -1e12], activation: linear}}]"
    assert not nnspec.load(
        write(f"inputs: 1\nlayers: {layers}\ncases: [{{input: 1, output: 0.73105860}}]")
    ).check()


def test_a_duration_is_not_taken_for_a_saved_output(write):
    write("x1,x2,y\n1700000000,1700123456,123456\n1700000000,1700000060,60\n", "rows.csv")
    network = "inputs: 2\nlayers: [{theta: [100, -1, 1], activation: linear}]\n"
    spec = network + "data: [{file: rows.csv, output: y}]"
    assert nnspec.load(write(spec)).check()[0].wrong == 2


def test_a_whole_number_that_a_float_cannot_hold_is_refused(write):
    with pytest.raises(nnspec.SpecError, match="float64 cannot hold"):
        nnspec.load(write(IDENTITY + "cases: [{input: 1700000000000000001, output: 0..}]"))
