from math import comb

from tests.notes.working import (
    forward,
    shapes,
    thetas,
    vector,
)

GIVEN = {"0.5", "25"}


def phrases():
    sides, output = thetas("triangle")
    yield f"all three, ${vector(output[0])}$"
    yield f"nearly enough, ${vector(forward([sides], [0.5, 0]).round(2))}$"
    yield f"{50 * 50:,} pixels, logistic regression needed {comb(50 * 50 + 1, 2):,}"
    yield " + ".join(shapes(2500, 25, 1)).replace("2501", "2,501")
    yield f"to ${vector(-output[0])}$"
    yield " + ".join(shapes(2, 6, 2, 1))
