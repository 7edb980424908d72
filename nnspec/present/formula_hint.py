"""The formula that a unit does compute, for a `logic` claim that fails.

A truth table is a whole number here, with a bit for each row.
"""

from collections.abc import Iterator
from functools import cache
from itertools import count, product
from typing import NamedTuple

import numpy as np

from nnspec.claims.claim import Result
from nnspec.claims.expectations import MET, judge, truth
from nnspec.claims.formula import OPERATORS, evaluate
from nnspec.claims.logic import Logic
from nnspec.claims.model import BadAnswer
from nnspec.engine.activations import Mask
from nnspec.engine.truth_table import binary_rows
from nnspec.errors import SpecError
from nnspec.reading.formula_parser import read_formula
from nnspec.reading.tree import MAPPING, Node
from nnspec.spec import Spec

MAX_INPUTS = 3  # four have 65,536 truth tables, and formulas too long to tell anything
_CHAINED = ("and", "or", "xor")  # these need no brackets among their own kind


def formula_hint(spec: Spec, result: Result) -> str | None:
    """Such as `it computes x1 xnor x2`, if the unit is true or false in every row."""
    claim = result.claim
    if not isinstance(claim, Logic) or claim.inputs > MAX_INPUTS or spec.model is None:
        return None
    x = binary_rows(np.arange(claim.total_rows), claim.inputs)
    try:
        trace = spec.model.trace(x)
    except BadAnswer:
        return None
    is_true = judge((truth(claim.unit, np.array(True)),), trace) == MET
    is_false = judge((truth(claim.unit, np.array(False)),), trace) == MET
    if not (is_true | is_false).all():
        return None

    columns = list(x.T == 1)
    wrong = np.count_nonzero(is_true != evaluate(claim.formula, columns))
    if wrong != result.wrong:  # a function that does not answer twice alike
        return None
    text = _shortest(_table(is_true), claim.inputs).format(*spec.inputs)
    if not _reads_back(text, spec.inputs, columns, is_true):
        return None
    if is_true.all() or is_false.all():
        return f"it is always {'true' if is_true[0] else 'false'}: it computes {text}"
    return f"it computes {text}"


def _reads_back(text: str, inputs: tuple[str, ...], columns: list[Mask], is_true: Mask) -> bool:
    """It may not, where an input has a name such as `not`."""
    try:
        formula = read_formula(Node(MAPPING, MAPPING.name, text), inputs)
    except SpecError:
        return False
    return np.array_equal(evaluate(formula, columns), is_true)


def _table(is_true: Mask) -> int:
    return sum(1 << int(row) for row in np.flatnonzero(is_true))


class _Written(NamedTuple):
    """A formula, with `{0}` for the first input. `operator` is the one outside all brackets."""

    text: str
    operator: str = ""

    def beside(self, operator: str) -> str:
        """Its text as an operand."""
        joins_the_chain = self.operator == operator and operator in _CHAINED
        return self.text if not self.operator or joins_the_chain else f"({self.text})"

    @property
    def awkwardness(self) -> tuple[int, int, list[str]]:
        """Few brackets read best, then the common operators, and then inputs in their order."""
        words = self.text.split()
        rare_operators = sum(word in ("nand", "nor", "xnor") for word in words)
        order_of_inputs = [letter for letter in self.text if letter.isdigit()]
        return self.text.count("("), rare_operators, order_of_inputs


@cache
def _shortest(table: int, inputs: int) -> str:
    """A formula with the fewest words."""
    formulas = (_formulas_of_length(words, inputs) for words in count(1))
    return next(found[table].text for found in formulas if table in found)


@cache
def _formulas_of_length(words: int, inputs: int) -> dict[int, _Written]:
    """The best formula for each truth table that needs exactly so many words."""
    has_shorter = {table for n in range(1, words) for table in _formulas_of_length(n, inputs)}
    best: dict[int, _Written] = {}
    for table, written in _candidates(words, inputs):
        if table in has_shorter:
            continue
        if table not in best or written.awkwardness < best[table].awkwardness:
            best[table] = written
    return best


def _candidates(words: int, inputs: int) -> Iterator[tuple[int, _Written]]:
    """Only an input needs `not`, since each operator has an opposite."""
    rows = 1 << inputs
    always = (1 << rows) - 1
    for position, column in enumerate(binary_rows(np.arange(rows), inputs).T):
        name = "{" + str(position) + "}"
        if words == 1:
            yield _table(column == 1), _Written(name)
        elif words == 2:
            yield _table(column == 0), _Written(f"not {name}")

    operators = [operator for operator in OPERATORS if operator != "not"]
    for words_on_left in range(1, words - 1):
        lefts = _formulas_of_length(words_on_left, inputs)
        rights = _formulas_of_length(words - 1 - words_on_left, inputs)
        for left, operator, right in product(lefts, operators, rights):
            fold, negated = OPERATORS[operator]
            table = always - fold(left, right) if negated else fold(left, right)
            text = f"{lefts[left].beside(operator)} {operator} {rights[right].beside(operator)}"
            yield table, _Written(text, operator)
