from tests.notes.working import z

GIVEN = set()


def phrases():
    more_than_two = [-20, 10]
    assert z(more_than_two, [2]) == 0
    yield f"a bias of ${more_than_two[0]}$ and a weight of {more_than_two[1]}. At 2.5 its sum"
