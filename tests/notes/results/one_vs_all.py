import numpy as np

from tests.notes.working import (
    bmatrix,
    forward,
    shapes,
    spec,
    thetas,
    vector,
)

GIVEN = {"3.4", "0.5", "0.15"}


def phrases():
    network = questions, _ = thetas("traffic")
    rolls, wide, heavy = -questions[:, 0] / questions[:, 1:].sum(axis=1)
    yield f"more than {rolls:g} wheel?"
    yield f"more than {wide:g} wheels?"
    yield f"more than {heavy:g} tonnes?"
    classes = spec("traffic")["classes"]
    for name, label in zip(classes, np.eye(4), strict=True):
        yield rf"{{\text{{{name}}}}}{{{bmatrix(label)}}}"
    for outputs, verdict in [
        ((0.1, 0.7, 0.4, 0.2), "answer is"),
        ((0.02, 0.31, 0.04, 0.45), "It predicts"),
    ]:
        yield f"h(x) = {vector(outputs)}"
        yield f"{verdict} “{classes[np.argmax(outputs)]}”"
    elephant = forward(network, [0, 5])
    assert elephant.max() > 0.99
    yield f"“{classes[elephant.argmax()].title()}”, with an output above 0.99"
    yield f"It becomes ${shapes(3, 5)[0]}$"
    yield r"is ${}$ and $\Theta^{{(2)}}$ is ${}$".format(*shapes(2, 4, 5))
