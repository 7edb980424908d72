from tests.notes.working import shapes

GIVEN = set()


def phrases():
    for before, after, verb in [(3, 3, "the matrix is"), (3, 1, "it is"), (2, 4, "it would be")]:
        yield f"From {before} units to {after}, {verb} ${shapes(before, after)[0]}$"
    yield "${}$, ${}$ and ${}$".format(*shapes(4, 5, 3, 2))
    yield " + ".join(shapes(4, 5, 3, 2))
    yield "${}$ and ${}$".format(*shapes(400, 25, 10))
    yield "inputs, 25 hidden units and 10 outputs"
