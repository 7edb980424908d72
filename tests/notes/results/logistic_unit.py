from tests.notes.working import unit, vector, written_sum, z

GIVEN = {"1980", "1990", "0.8", "0.2", "0.5"}


def phrases():
    picnic = unit("picnic")
    yield rf"\theta = {vector(picnic)}"
    yield f"z = {written_sum(picnic, [0.8, 0.2])}"
    yield f"z = {written_sum(picnic, [1, 1])}"
    yield rf"to $g({z(2 * picnic, [0.8, 0.2]):g}) \approx"
    yield f"to get ${vector(-picnic)}$"
