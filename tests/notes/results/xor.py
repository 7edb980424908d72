from itertools import product

import numpy as np

from tests.notes.working import (
    CORNERS,
    forward,
    spec,
    unit,
    vector,
    z,
)

GIVEN = {"0.2", "0.3", "0.5"}


def phrases():
    both = unit("and")
    yield " ".join(
        "| {} | {} | {output} |".format(*row["input"], **row)
        for row in spec("wrong-table")["cases"]
    )
    for noise in (0.2, 0.3):
        yield f"point ${vector([1 - noise] * 2)}$"
    yield f"At about {largest_noise():.2f}"
    yield f"line $x_1 + x_2 = {-both[0] / both[1]}$"
    with_product = [*unit("or"), -40]
    sums = [z(with_product, [x1, x2, x1 * x2]) for x1, x2 in CORNERS]
    assert [total > 0 for total in sums] == [x1 != x2 for x1, x2 in CORNERS]
    yield f"- {-with_product[-1]}x_1 x_2"
    yield f"sums are ${vector(sums)}$"


def largest_noise(scale=1):
    """XNOR's output depends only on x1 + x2, so the diagonal of each box holds its worst point."""
    network = [scale * np.array([unit("and"), unit("nor")]), scale * np.array([unit("or")])]
    for noise in np.arange(0, 1, 0.002):
        for (x1, x2), shift in product(CORNERS, (-noise, noise)):
            if (forward(network, [x1 + shift, x2 + shift])[0] > 0.5) != (x1 == x2):
                return noise
    raise AssertionError("no noise breaks the network")
