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
    # Start from the right, where the inputs are usually the low bits of a row's number.
    # Their arrays are the same for every page of a truth table, and small.
    values = (evaluate(operand, inputs) for operand in reversed(formula.operands))
    value: NDArray[Any] = reduce(fold, values)
    return ~value if negated else value
