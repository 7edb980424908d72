"""A number beside a verdict never seems to belie it."""

import numpy as np
import pytest

import nnspec
from nnspec.present.lines import Line
from nnspec.present.numbers import apart
from nnspec.present.table import table_of_rows
from nnspec.present.wording import Wording


def shown(write, value, claims):
    """What a table prints for this output: the value, what was expected, and the verdict."""
    network = f"inputs: 1\nlayers: [{{theta: [{value!r}, 0], activation: linear}}]"
    spec = nnspec.load(write(f"{network}\n{claims}"))
    (result,) = spec.check()
    table = table_of_rows(Wording(spec), [Line([result.rows[0]])])
    got, expected = (column.cells[0].text for column in table.columns[-2:])
    return got, expected, table.verdicts[0]


@pytest.mark.parametrize(
    ("value", "output", "texts"),
    [
        (16.3004, "..16.3", ("16.3004", "≤ 16.3", "wrong")),
        (16.30004, "16.30003..", ("16.30004", "≥ 16.30003", "right")),
        (16.29999, "..16.3", ("16.3", "≤ 16.3", "right")),
        (0.500001, "true", ("0.500001", "true", "right")),
        (16.3004, "16.30004", ("16.3004", "16.30004", "wrong")),
    ],
)
def test_a_case_has_the_digits_that_decide_it(write, value, output, texts):
    assert shown(write, value, f"cases: [{{input: 0, output: {output}}}]") == texts


def test_a_wrong_row_of_a_file_looks_wrong(write):
    rng = np.random.default_rng(0)
    for _ in range(40):
        step = 10.0 ** -int(rng.integers(3, 12))
        target = 16.3 + step * rng.uniform(-1, 1)
        value = target + step * int(rng.choice([-3, 3]))
        write(f"x1,y\n0,{target!r}\n", "rows.csv")
        claims = f"data: [{{file: rows.csv, output: y, tolerance: {step:.12f}}}]"
        got, expected, verdict = shown(write, value, claims)
        assert verdict == "wrong"
        assert abs(float(expected) - target) < step < abs(float(got) - target)
        assert (float(got) > float(expected)) == (value > target)


def test_different_numbers_look_different():
    assert apart([16.3, 16.30001, 16.3, 2]) == ["16.3", "16.30001", "16.3", "2"]


def test_a_report_does_not_round_a_miss_into_a_hit(write, cli):
    spec = """
        inputs: 1
        classes: [a, b]
        layers: [{theta: [[16.3, 0], [16.30001, 0]], activation: linear}]
        cases:
          - {input: 0, class: a}
          - {input: 0, output: [16.28505, 16.3], tolerance: 0.0149}
    """
    told = cli("check", write(spec)).out
    assert "z = 16.3, 16.30001" in told
    assert "(within 0.0149), got 16.3" in told
