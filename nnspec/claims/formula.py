"""Boolean formulas, evaluated on many rows at once."""

import operator
from collections.abc import Sequence
from functools import reduce
from typing import Any, NamedTuple

from numpy.typing import NDArray

# Each operator is a fold over its operands, then perhaps a negation.
OPERATORS = {
    "not": (operator.and_, True),
    "and": (operator.and_, False),
    "or": (operator.or_, False),
    "xor": (operator.xor, False),
    "nand": (operator.and_, True),
    "nor": (operator.or_, True),
    "xnor": (operator.xor, True),
}


class Gate(NamedTuple):
    operator: str
    operands: tuple["Gate | int", ...]


Formula = Gate | int  # an int is the input at that position


def evaluate(formula: Formula, inputs: Sequence[NDArray[Any]]) -> NDArray[Any]:
    """Each input is an array of booleans, or of bytes with a bit per row."""
    if isinstance(formula, int):
        return inputs[formula]
    fold, negated = OPERATORS[formula.operator]
    # From the right, where the inputs are low bits: their arrays are the same for every page, and small.
    value: NDArray[Any] = reduce(fold, (evaluate(operand, inputs) for operand in reversed(formula.operands)))
    return ~value if negated else value
