"""Boolean formulas, evaluated on many rows at once."""

import operator
from collections.abc import Sequence
from functools import reduce
from typing import Any, NamedTuple, TypeVar

Bits = TypeVar("Bits", bound=Any)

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


def evaluate(formula: Formula, inputs: Sequence[Bits], true: Bits) -> Bits:
    """Inputs are boolean arrays, or integers with a bit per row; `true` is true in every row."""
    if isinstance(formula, int):
        return inputs[formula]
    fold, negated = OPERATORS[formula.operator]
    value: Bits = reduce(fold, (evaluate(operand, inputs, true) for operand in formula.operands))
    if negated:
        value = value ^ true
    return value
