import numpy as np
import pytest

from nnspec.engine.network import Network
from nnspec.fit.targets import targets_of
from nnspec.fit.training import Objective
from nnspec.fit.weight_search import fit
from nnspec.reading.specs import load_exercise

MIXED = """
    inputs: 2
    classes: [a, b, c]
    cases:
      - {input: [0, 10], output: [0.3, ..0.2, 0.9..]}
      - {input: [1, 30], class: b}
      - {input: [2, 20], class: [a, c], units: {y2: 0.1..0.2}}
"""
SEGMENTS = "1111110 0110000 1101101 1111001 0110011 1011011 1011111 1110000 1111111 1111011"
DECODER = "inputs: 4\ncases:\n" + "".join(
    f"- {{input: [{', '.join(f'{digit:04b}')}], output: [{', '.join(lit)}]}}\n"
    for digit, lit in enumerate(SEGMENTS.split())
)


@pytest.mark.parametrize("hidden", [(), (3,), (3, 2)])
@pytest.mark.parametrize("sigmoid", [False, True])
@pytest.mark.parametrize("ranked", [False, True])
def test_backpropagation_matches_the_numerical_gradient(write, hidden, sigmoid, ranked):
    exercise = load_exercise(write(MIXED))
    loss = Objective(exercise, targets_of(exercise), hidden, sigmoid, ranked)
    flat = loss.start(np.random.default_rng(0), 1.0)
    numerical = [
        (loss(flat + h, 0.1)[0] - loss(flat - h, 0.1)[0]) / 2e-6 for h in 1e-6 * np.eye(len(flat))
    ]
    assert loss(flat, 0.1)[1] == pytest.approx(numerical, abs=1e-6)


@pytest.mark.parametrize(
    ("text", "hidden", "table"),
    [
        ("inputs: 2\nlogic: x1 xor x2", [2], list("0110")),
        (
            "inputs: 4\nlogic: x1 xor x2 xor x3 xor x4",
            [8],
            [str(i.bit_count() % 2) for i in range(16)],
        ),
        (DECODER, [8], SEGMENTS.split()),
    ],
    ids=["xor", "parity", "seven segments"],
)
def test_the_classics_are_solved_for_every_seed(write, text, hidden, table):
    exercise = load_exercise(write(text))
    rows = np.arange(len(table))[:, None] >> np.arange(len(exercise.inputs))[::-1] & 1
    for seed in range(20):
        outputs = Network(fit(exercise, hidden, seed).layers)(rows)
        assert ["".join(str(int(y > 0.5)) for y in row) for row in outputs] == table
