"""Each form of expectation, as a report and as a page word it."""

import pytest

import nnspec
from nnspec.present.misses import expected_text
from nnspec.present.wording import Wording


@pytest.mark.parametrize(
    ("output", "in_report", "in_cell", "as_statement"),
    [
        ("-2", "y ≈ -2 (within 0.25)", "−2", "y ≈ −2"),
        ("true", "y true (above 0.5)", "true", "y > 0.5"),
        ("false", "y false (below 0.5)", "false", "y < 0.5"),
        ("3..", "y >= 3", "≥ 3", "y ≥ 3"),
        ("..3", "y <= 3", "≤ 3", "y ≤ 3"),
        ("1..3", "y in 1..3", "1 … 3", "y: 1 … 3"),
    ],
)
def test_every_form_has_its_words(write, output, in_report, in_cell, as_statement):
    network = "inputs: 1\nlayers: [{theta: [0, 1], activation: linear}]\ntolerance: 0.25"
    spec = nnspec.load(write(f"{network}\ncases: [{{input: 0, output: {output}}}]"))
    (result,) = spec.check()
    (expectation,) = result.rows[0].expected
    words = Wording(spec)
    assert expected_text(expectation) == in_report
    assert words.expected(expectation) == in_cell
    assert words.statement(expectation) == as_statement
