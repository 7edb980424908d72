"""Works out the parts of a LaTeX formula that hold only numbers, without the engine's code."""

import math
import re
from dataclasses import dataclass

import numpy as np

_RELATION = re.compile(r"(=|\\approx)")
_MATRIX = re.compile(r"\\begin\{bmatrix\}(.*?)\\end\{bmatrix\}")
_TO_PYTHON = [
    (r"(?<=\d),(?=\d{3})|\\left|\\right", ""),
    (r"\\cdot|\\times|\\odot", "*"),
    (r"\\binom\{([^{}]*)\}\{([^{}]*)\}", r"comb(\1, \2)"),
    (r"\\frac\{([^{}]*)\}\{([^{}]*)\}", r"(\1) / (\2)"),
    (r"\^\{([^{}]*)\}", r"**(\1)"),
    (r"\^", "**"),
    (r"\]\) matrix", "]) @ matrix"),
]
_ONLY_NUMBERS = re.compile(r"(?:[-+*/@\d.,()\[\] ]|\b(?:g|e|comb|matrix)\b)+")


def g(z):
    return 1 / (1 + np.exp(-z))


@dataclass(frozen=True)
class Step:
    """Two numeric sides, and the sign between them."""

    left: str
    relation: str
    right: str

    def holds(self):
        left, right = _value(self.left), _value(self.right)
        if np.size(left) != np.size(right):
            return False
        return bool(np.all(np.abs(left - right) <= self._tolerance()))

    def _tolerance(self):
        """`≈` means right to the digits typed, and at least to 0.01."""
        if self.relation == "=":
            return 1e-9
        decimals = max(map(len, re.findall(r"\.(\d+)", self.right)), default=0)
        return min(0.01, 0.5 * 10**-decimals)


def steps(latex):
    parts = [part.strip() for part in _RELATION.split(latex)]
    neighbours = zip(parts[:-2:2], parts[1::2], parts[2::2], strict=True)
    return [Step(*three) for three in neighbours if _python(three[0]) and _python(three[2])]


def _python(side):
    def rows(match):
        return "matrix([[" + match[1].replace("&", ",").replace("\\\\", "], [") + "]])"

    code = _MATRIX.sub(rows, side)
    for pattern, replacement in _TO_PYTHON:
        code = re.sub(pattern, replacement, code)
    return code if _ONLY_NUMBERS.fullmatch(code) else None


def _value(side):
    return eval(_python(side), {"g": g, "e": math.e, "comb": math.comb, "matrix": np.array})
