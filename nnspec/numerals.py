"""Numbers as people type them, in a spec or in a table."""

import re
from functools import lru_cache
from math import isfinite

# Full-width digits and signs, and dashes. Within a number, each can mean only one thing.
# Unicode's NFKC would go too far: it reads 10² as 102.
PLAIN_DIGITS = str.maketrans("０１２３４５６７８９．＋－−–", "0123456789.+---")
TRUTH_VALUES = {"false": 0.0, "true": 1.0}
MAX_WHOLE = 2.0**53  # float64 holds every whole number below this

_NUMBER = re.compile(r"[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]{1,4})?")


@lru_cache(maxsize=4096)
def parse_number(typed: str) -> float | None:
    """The finite number that a text spells, if it does."""
    plain = _plain(typed)
    if not _NUMBER.fullmatch(plain):
        return None
    value = float(plain)
    return value if isfinite(value) else None


def half_last_digit(typed: str) -> float:
    """Half a unit in the last digit of a number: 0.005 for 0.50."""
    digits, _, exponent = _plain(typed).lower().partition("e")
    _, _, decimals = digits.partition(".")
    power_of_last_digit = int(exponent or 0) - len(decimals)
    return float(f"0.5e{power_of_last_digit}")  # from text, so that it is rounded only once


def _plain(typed: str) -> str:
    return typed.strip().translate(PLAIN_DIGITS)
