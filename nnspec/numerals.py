"""Numbers as people type them, in a spec or in a table."""

import re
from functools import lru_cache
from math import isfinite

# Within a number these can mean only one thing. NFKC would go too far: it reads 10² as 102.
PLAIN_DIGITS = str.maketrans("０１２３４５６７８９．＋－−–", "0123456789.+---")
TRUTH_VALUES = {"false": 0.0, "true": 1.0}

_NUMBER = re.compile(r"[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]{1,4})?")


@lru_cache(maxsize=4096)
def parse_number(typed: str) -> float | None:
    match = _NUMBER.fullmatch(typed.strip().translate(PLAIN_DIGITS))
    return value if match and isfinite(value := float(match[0])) else None


def half_last_digit(typed: str) -> float:
    """Half a unit in the last digit of a number: 0.005 for 0.50."""
    digits, _, exponent = typed.strip().translate(PLAIN_DIGITS).lower().partition("e")
    return float(f"0.5e{int(exponent or 0) - len(digits.partition('.')[2])}")
