from itertools import product

import numpy as np

from tests.notes.working import (
    CORNERS,
    forward,
    polynomial,
    spec,
    unit,
    vector,
    written_sum,
    z,
)

GIVEN = {"0.2", "0.3", "0.5"}


def phrases():
    both, neither = unit("and"), unit("nor")
    yield f"a_1^{{(2)}} = g({z(both, [0, 0])})"
    yield f"a_2^{{(2)}} = g({z(neither, [0, 0])})"
    yield f"g({written_sum(unit('or'), [0, 1])})"
    yield " ".join(
        "| {} | {} | {output} |".format(*row["input"], **row)
        for row in spec("wrong-table")["cases"]
    )
    for noise in (0.2, 0.3):
        yield f"point ${vector([1 - noise] * 2)}$"
        yield written_sum(both, [1 - noise] * 2)
    yield f"to ${vector(unit('nand'))}$"
    yield f"At about {largest_noise():.2f}"
    yield f"line $x_1 + x_2 = {-both[0] / both[1]}$"
    with_product = [-10, 20, 20, -40]
    sums = [z(with_product, [x1, x2, x1 * x2]) for x1, x2 in CORNERS]
    assert [total > 0 for total in sums] == [x1 != x2 for x1, x2 in CORNERS]
    yield polynomial(with_product, ("x_1", "x_2", "x_1 x_2"))
    yield f"sums are ${vector(sums)}$"


def largest_noise(scale=1):
    """XNOR's output depends only on x1 + x2, so the diagonal of each box holds its worst point."""
    network = [scale * np.array([unit("and"), unit("nor")]), scale * np.array([unit("or")])]
    for noise in np.arange(0, 1, 0.002):
        for (x1, x2), shift in product(CORNERS, (-noise, noise)):
            if (forward(network, [x1 + shift, x2 + shift])[0] > 0.5) != (x1 == x2):
                return noise
    raise AssertionError("no noise breaks the network")
