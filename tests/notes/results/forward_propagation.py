import numpy as np

from tests.notes.arithmetic import g
from tests.notes.working import bmatrix, forward, polynomial, thetas, unit, vector, z

GIVEN = set()


def phrases():
    first, second = thetas("three-three-one")
    x = [2, 1, 3]
    hidden = forward([first], x)
    yield f"{bmatrix(first)} {bmatrix([1, *x])}"
    yield f"{bmatrix(second)} {bmatrix([1, *hidden.round(4)])}"
    yield f"g({z(second, hidden)[0]:.3f})"
    assert all(map(np.array_equal, thetas("linear-layers"), [first, second]))
    for weight, row in zip(second[0, 1:], first, strict=True):
        yield rf"{'+' if weight > 0 else '-'} {abs(weight)}\,({polynomial(row)})"
    yield f"h(x) = {polynomial(second[0] @ np.vstack([[1, 0, 0, 0], first]))}"
    yield f"h(x) = {polynomial(unit('linear-collapsed'))}"
    yield f"z^{{(2)}} = {vector(z(first, [0, 0, 0]))}"
    mistaken = g(second[0] @ [g(1), *hidden])
    yield f"about {mistaken:.3f} instead of {forward([first, second], x)[0]:.3f}"
