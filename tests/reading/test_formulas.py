import random
from itertools import product
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from nnspec import SpecError
from nnspec.claims.formula import evaluate
from nnspec.reading.formula_parser import read_formula
from nnspec.reading.tree import Node

ROWS = list(product((False, True), repeat=3))
BY_HAND = {
    "and": lambda a, b: a and b,
    "or": lambda a, b: a or b,
    "xor": lambda a, b: a != b,
    "nand": lambda a, b: not (a and b),
    "nor": lambda a, b: not (a or b),
    "xnor": lambda a, b: a == b,
}


def table(text, inputs=("a", "b", "c")):
    formula = read_formula(Node(Path("f.yaml"), SimpleNamespace(line=0, column=0), text), inputs)
    return evaluate(formula, list(np.array(ROWS).T)).tolist()


def random_formula(rng, depth):
    if depth == 0:
        i = rng.randrange(3)
        return "abc"[i], [row[i] for row in ROWS]
    (left, xs), (right, ys) = (random_formula(rng, rng.randrange(depth)) for _ in range(2))
    name = rng.choice(list(BY_HAND))
    text, values = (
        f"({left} {rng.choice([name, name.upper()])} {right})",
        list(map(BY_HAND[name], xs, ys)),
    )
    return (f"not {text}", [not v for v in values]) if rng.random() < 0.3 else (text, values)


def test_random_formulas():
    rng = random.Random(0)
    for _ in range(300):
        text, values = random_formula(rng, 5)
        assert table(text) == values, text


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("a or b and c", lambda a, b, c: a or (b and c)),
        ("a and b or c", lambda a, b, c: (a and b) or c),
        ("not a and b", lambda a, b, c: (not a) and b),
        ("not not A", lambda a, b, c: a),
        ("a xor b xor c", lambda a, b, c: a ^ b ^ c),
        ("（a or b）and c", lambda a, b, c: (a or b) and c),
    ],
)
def test_precedence(text, meaning):
    assert table(text) == [meaning(*row) for row in ROWS]


def test_names_may_hold_spaces_and_begin_like_operators():
    assert table("ear length and not note or ear", ["ear", "ear length", "note"]) == [
        (b and not c) or a for a, b, c in ROWS
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a nand b nand c", "1:10: .*add brackets"),
        ("a xnor b xnor c", "add brackets"),
        ("a and b xor c", "add brackets"),
        ("a or b and c nor a", "add brackets"),
        ("a & b", "write 'and'"),
        ("a adn b", "did you mean 'and'"),
        ("a and", "ends too soon"),
        ("(a", "never closed"),
        ("a)", "closes nothing"),
        ("d", "choose from a, b, c"),
        ("(" * 5000 + "a", "32 deep"),
    ],
)
def test_mistakes(text, message):
    with pytest.raises(SpecError, match=message):
        table(text)
