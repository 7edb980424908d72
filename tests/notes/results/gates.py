from itertools import product

from tests.notes.working import (
    CORNERS,
    truth_table,
    unit,
    vector,
    z,
)

GIVEN = {"0.5"}


def phrases():
    for name, verb in [("and", "runs along"), ("or", "slid to")]:
        yield f"{verb} $x_1 + x_2 = {-unit(name)[0] / unit(name)[1]}$"
    assert list(unit("nor")) == list(-unit("or"))  # "Every sign is reversed."
    yield f"There are {2 ** len(CORNERS)} ways"
    tables = {truth_table(theta) for theta in product(range(-3, 4), repeat=3)}
    yield f"can compute {len(tables)} of them"
    this_not_that = [-10, 20, -20]
    assert truth_table(this_not_that) == (0, 0, 1, 0)
    yield f"One answer is ${vector(this_not_that)}$"
    yield f"the sums are ${vector(z(this_not_that, x) for x in CORNERS)}$"
    ballots = list(product((0, 1), repeat=3))
    for needed, theta in [(2, [-30, 20, 20, 20]), (3, [-50, 20, 20, 20])]:
        assert truth_table(theta, ballots) == tuple(sum(votes) >= needed for votes in ballots)
        yield f"${vector(theta)}$"
    yield "a weight of 20"
