from tests.notes.working import shapes, thetas, written_sum

GIVEN = set()


def phrases():
    first, second = thetas("three-three-one")
    yield f"has {first.size + second.size} weights"
    for layer, row, column in [(1, 2, 1), (1, 1, 2), (1, 3, 0), (2, 1, 3)]:
        weight = (first, second)[layer - 1][row - 1, column]
        yield rf"$\Theta_{{{row}{column}}}^{{({layer})}} = {weight}$"
    yield written_sum(first[0], [2, 1, 3])
    for before, after, verb in [(3, 3, "the matrix is"), (3, 1, "it is"), (2, 4, "it would be")]:
        yield f"From {before} units to {after}, {verb} ${shapes(before, after)[0]}$"
    yield "${}$, ${}$ and ${}$".format(*shapes(4, 5, 3, 2))
    yield " + ".join(shapes(4, 5, 3, 2))
    yield "${}$ and ${}$".format(*shapes(400, 25, 10))
    yield "inputs, 25 hidden units and 10 outputs"
