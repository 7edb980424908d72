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
_PLAIN_BRACKETS = {"（": "(", "）": ")"}
_BINARY_OPERATORS = [name for name in OPERATORS if name != "not"]


def read_formula(node: Node, inputs: Sequence[str]) -> Formula:
    parser = _Parser(node, inputs)
    formula = parser.chain(depth=0)
    if parser.token:
        raise parser.error("this ')' closes nothing; delete it")
    return formula


class _Parser:
    """Reads a formula from left to right, and looks at one token at a time.

    Attributes:
        token: The present token, as it was typed. It is empty at the end.
        word: The same in plain, small letters, to compare with the operators.
        offset: Where it starts in the text.
    """

    def __init__(self, node: Node, inputs: Sequence[str]) -> None:
        self.node = node
        self.inputs = Names(inputs)
        self.text = words(node, "a formula")
        # A token is an input's name, a word or one sign. Names may hold spaces, so they come first.
        longest_first = sorted(inputs, key=len, reverse=True)
        any_name = "|".join(re.escape(name) for name in longest_first)
        self.tokens = re.finditer(rf"(?:{any_name})(?!\w)|\w+|\S", self.text, re.IGNORECASE)
        self.advance()

    def advance(self) -> None:
        found = next(self.tokens, None)
        if found is None:
            self.token = ""
            self.offset = len(self.text)
        else:
            self.token = _PLAIN_BRACKETS.get(found[0], found[0])
            self.offset = found.start()
        self.word = unicodedata.normalize("NFKC", self.token).lower()

    def chain(self, depth: int) -> Formula:
        """Operands with operators between them, up to a ')' or the end."""
        operands = [self.operand(depth)]
        operators: list[str] = []
        while self.token not in ("", ")"):
            if self.word not in _BINARY_OPERATORS:
                raise self.unexpected("an operator", _BINARY_OPERATORS)
            if operators and not _may_share_a_chain(operators[0], self.word):
                cause = f"'{operators[0]}' then '{self.word}' is ambiguous"
                raise self.error(f"{cause}; add brackets: (a {operators[0]} b) {self.word} c")
            operators.append(self.word)
            self.advance()
            operands.append(self.operand(depth))
        return _joined(operands, operators)

    def operand(self, depth: int) -> Formula:
        """An input or a formula in brackets, with any number of `not` before it."""
        negated = False
        while self.word == "not" and self.inputs.find(self.token) is None:
            negated = not negated
            self.advance()
        formula = self.in_brackets(depth) if self.token == "(" else self.input()
        return Gate("not", (formula,)) if negated else formula

    def in_brackets(self, depth: int) -> Formula:
        if depth == MAX_DEPTH:
            raise self.error(f"brackets may nest {MAX_DEPTH} deep; flatten the formula")
        self.advance()
        formula = self.chain(depth + 1)
        if not self.token:
            raise self.error("a '(' is never closed; add a ')'")
        self.advance()
        return formula

    def input(self) -> Formula:
        position = self.inputs.find(self.token)
        if position is None:
            raise self.unexpected("an input", self.inputs.names)
        self.advance()
        return position

    def unexpected(self, wanted: str, choices: Sequence[str]) -> SpecError:
        if not self.token:
            return self.error(f"the formula ends too soon; add {wanted}")
        for symbols, word in _SYMBOLS.items():
            if self.word in symbols:
                return self.error(f"formulas use words; write '{word}' for '{self.token}'")
        if hint := keyboard_hint(self.token):
            return self.error(hint.message)
        return self.error(f"{quoted(self.token)} is not {wanted}; {suggest(self.token, choices)}")

    def error(self, message: str) -> SpecError:
        if self.node.is_quoted:  # quotes and folded lines shift the columns
            return self.node.error(message)
        return self.node.error(message, self.offset)


def _may_share_a_chain(first: str, later: str) -> bool:
    """Only `and` with `or`, and `xor` with itself, have a meaning that all readers agree on."""
    both = {first, later}
    return both <= {"and", "or"} or both == {"xor"}


def _joined(operands: list[Formula], operators: list[str]) -> Formula:
    """`and` binds more tightly than `or`."""
    if not operators:
        return operands[0]
    if "or" not in operators:
        return Gate(operators[0], tuple(operands))
    terms = [[operands[0]]]
    for operator, operand in zip(operators, operands[1:], strict=True):
        if operator == "or":
            terms.append([operand])
        else:
            terms[-1].append(operand)
    return Gate("or", tuple(Gate("and", tuple(term)) for term in terms))
