import numpy as np

from tests.notes.arithmetic import g
from tests.notes.working import forward, thetas, unit

GIVEN = {"231"}  # in the name CS231n


def phrases():
    first, second = thetas("three-three-one")
    x = [2, 1, 3]
    hidden = forward([first], x)
    assert all(map(np.array_equal, thetas("linear-layers"), [first, second]))
    collapsed = second[0] @ np.vstack([[1, 0, 0, 0], first])
    assert np.array_equal(unit("linear-collapsed"), collapsed)
    mistaken = g(second[0] @ [g(1), *hidden])
    yield f"about {mistaken:.3f} instead of"
