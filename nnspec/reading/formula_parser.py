"""Text to a boolean formula."""

import re
import unicodedata
from collections.abc import Sequence

from nnspec.claims.formula import OPERATORS, Formula, Gate
from nnspec.errors import SpecError
from nnspec.reading.keyboard import keyboard_hint
from nnspec.reading.tree import MAX_DEPTH, Node
from nnspec.reading.values import words
from nnspec.words import Names, quoted, suggest

_SYMBOLS = {"&∧*·": "and", "|∨+": "or", "^⊕": "xor", "!~¬": "not"}
_BRACKETS = {"(": "(", "（": "(", ")": ")", "）": ")"}


def read_formula(node: Node, inputs: Sequence[str]) -> Formula:
    parser = _Parser(node, inputs)
    formula = parser.chain(0)
    if parser.token:
        raise parser.error("this ')' closes nothing; delete it")
    return formula


class _Parser:
    def __init__(self, node: Node, inputs: Sequence[str]) -> None:
        self.node, self.inputs = node, Names(inputs)
        # Names come first and longest first, since they may hold spaces.
        names = "|".join(re.escape(name) for name in sorted(inputs, key=len, reverse=True))
        self.text = words(node, "a formula")
        self.tokens = re.finditer(rf"(?:{names})(?!\w)|\w+|\S", self.text, re.IGNORECASE)
        self.advance()

    def advance(self) -> None:
        found = next(self.tokens, None)
        self.token = _BRACKETS.get(found[0], found[0]) if found else ""
        self.offset = found.start() if found else len(self.text)
        self.operator = unicodedata.normalize("NFKC", self.token).lower()

    def error(self, message: str) -> SpecError:
        place = self.node.place
        offset = 0 if self.node.is_quoted else self.offset  # quotes and folding shift the columns
        return SpecError.at(place._replace(column=place.column + offset), message)

    def chain(self, depth: int) -> Formula:
        operands = [self.operand(depth)]
        operators: list[str] = []
        while self.token not in ("", ")"):
            if self.operator not in OPERATORS or self.operator == "not":
                raise self.unexpected("an operator", [name for name in OPERATORS if name != "not"])
            first = operators[0] if operators else ""
            if first and not ({first, self.operator} <= {"and", "or"} or first == self.operator == "xor"):
                example = f"(a {first} b) {self.operator} c"
                raise self.error(f"'{first}' then '{self.operator}' is ambiguous; add brackets: {example}")
            operators.append(self.operator)
            self.advance()
            operands.append(self.operand(depth))
        if "or" not in operators:
            return Gate(operators[0], tuple(operands)) if operators else operands[0]
        terms = [[operands[0]]]
        for operator, operand in zip(operators, operands[1:], strict=True):
            if operator == "or":
                terms.append([])
            terms[-1].append(operand)
        return Gate("or", tuple(Gate("and", tuple(term)) for term in terms))

    def operand(self, depth: int) -> Formula:
        negated = False
        while self.operator == "not" and self.inputs.find(self.token) is None:
            negated = not negated
            self.advance()
        formula: Formula | None
        if self.token == "(":
            if depth == MAX_DEPTH:
                raise self.error(f"brackets may nest {MAX_DEPTH} deep; flatten the formula")
            self.advance()
            formula = self.chain(depth + 1)
            if not self.token:
                raise self.error("a '(' is never closed; add a ')'")
        elif (formula := self.inputs.find(self.token)) is None:
            raise self.unexpected("an input", self.inputs.names)
        self.advance()
        return Gate("not", (formula,)) if negated else formula

    def unexpected(self, wanted: str, choices: Sequence[str]) -> SpecError:
        if not self.token:
            return self.error(f"the formula ends too soon; add {wanted}")
        for symbols, word in _SYMBOLS.items():
            if self.operator in symbols:
                return self.error(f"formulas use words; write '{word}' for '{self.token}'")
        if hint := keyboard_hint(self.token):
            return self.error(hint.message)
        return self.error(f"{quoted(self.token)} is not {wanted}; {suggest(self.token, choices)}")
