from tests.notes.working import spec, z

GIVEN = set()


def phrases():
    more_than_two = [-20, 10]
    assert z(more_than_two, [2]) == 0
    yield f"a bias of ${more_than_two[0]}$ and a weight of {more_than_two[1]}. At 2.5 its sum"

    noise = 0.1
    sides = {side for claim in spec("lab/multiplexer")["ranges"] for side in claim["input"]}
    assert sides == {f"{bit - noise:g}..{bit + noise:g}" for bit in (0, 1)}
    yield f"off by up to {noise}"
