from itertools import combinations_with_replacement
from math import comb, log10

GIVEN = {"0.5", "50", "100"}


def phrases():
    for features, degree in [(3, 2), (100, 2), (100, 3), (4, 2)]:
        count = len(list(combinations_with_replacement(range(features), degree)))
        yield rf"\binom{{{features + degree - 1}}}{{{degree}}} = {count:,}"
    yield f"{comb(50 * 50 + 1, 2):,}"
    yield f"to {100 * 100:,} pixels"
    power = int(log10(terms := comb(100 * 100 + 1, 2)))
    yield rf"about ${terms / 10**power:.0f} \times 10^{power}$"
