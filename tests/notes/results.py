"""Results that a chapter states without showing all the arithmetic, worked out again from the specs.

Each function yields phrases that its chapter must contain.
"""

from itertools import combinations_with_replacement, pairwise, product
from math import comb, log10

import numpy as np
import yaml

import nnspec
from tests.notes.arithmetic import g
from tests.notes.pages import ROOT

CORNERS = list(product((0, 1), repeat=2))


def spec(name):
    return yaml.safe_load((ROOT / "specs" / f"{name}.yaml").read_text(encoding="utf-8"))


def thetas(name):
    return [np.array(layer["theta"]) for layer in spec(name)["layers"]]


def unit(name):
    return thetas(name)[-1][0]


def z(theta, x):
    return np.asarray(theta) @ [1, *x]


def forward(matrices, x):
    for theta in matrices:
        x = g(z(theta, x))
    return x


def vector(values):
    return "(" + ", ".join(f"{value:g}" for value in values) + ")"


def bmatrix(rows):
    body = r" \\ ".join(" & ".join(f"{value:g}" for value in np.atleast_1d(row)) for row in rows)
    return rf"\begin{{bmatrix}} {body} \end{{bmatrix}}"


def written_sum(theta, x):
    terms = [rf"{weight} \cdot {value}" for weight, value in zip(theta[1:], x, strict=True)]
    return " + ".join([str(theta[0]), *terms]).replace("+ -", "- ")


def polynomial(theta, terms=("x_1", "x_2", "x_3")):
    products = [f"{weight}{term}" for weight, term in zip(theta[1:], terms, strict=False)]
    return " + ".join([str(theta[0]), *products]).replace("+ -", "- ").replace(" 1x", " x")


def shapes(*sizes):
    return [rf"{after} \times {before + 1}" for before, after in pairwise(sizes)]


def truth_table(theta, inputs=CORNERS):
    return tuple(int(z(theta, x) > 0) for x in inputs)


def why_networks():
    for features, degree in [(3, 2), (100, 2), (100, 3), (4, 2)]:
        count = len(list(combinations_with_replacement(range(features), degree)))
        yield rf"\binom{{{features + degree - 1}}}{{{degree}}} = {count:,}"
    yield f"{comb(50 * 50 + 1, 2):,}"
    yield f"to {100 * 100:,} pixels"
    power = int(log10(terms := comb(100 * 100 + 1, 2)))
    yield rf"about ${terms / 10**power:.0f} \times 10^{power}$"


def logistic_unit():
    picnic = unit("picnic")
    yield rf"\theta = {vector(picnic)}"
    yield f"z = {written_sum(picnic, [0.8, 0.2])}"
    yield f"z = {written_sum(picnic, [1, 1])}"
    yield rf"to $g({z(2 * picnic, [0.8, 0.2]):g}) \approx"
    yield f"to get ${vector(-picnic)}$"


def layers():
    first, second = thetas("three-three-one")
    yield f"has {first.size + second.size} weights"
    for layer, row, column in [(1, 2, 1), (1, 1, 2), (1, 3, 0), (2, 1, 3)]:
        yield rf"$\Theta_{{{row}{column}}}^{{({layer})}} = {(first, second)[layer - 1][row - 1, column]}$"
    yield written_sum(first[0], [2, 1, 3])
    for before, after, verb in [(3, 3, "the matrix is"), (3, 1, "it is"), (2, 4, "it would be")]:
        yield f"From {before} units to {after}, {verb} ${shapes(before, after)[0]}$"
    yield "${}$, ${}$ and ${}$".format(*shapes(4, 5, 3, 2))
    yield " + ".join(shapes(4, 5, 3, 2))
    yield "${}$ and ${}$".format(*shapes(400, 25, 10))
    yield "inputs, 25 hidden units and 10 outputs"


def forward_propagation():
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
    yield f"about {g(second[0] @ [g(1), *hidden]):.3f} instead of {forward([first, second], x)[0]:.3f}"


def gates():
    for name in ("and", "or", "not", "nor"):
        yield f"h(x) = g({polynomial(unit(name))})"
    yield f"height {-unit('and')[0]}, and of each true input as a push of {unit('and')[1]}"
    yield f"The unit ${vector(unit('and') / 10)}$"
    yield f"only $g({z(unit('and') / 10, [1, 1]):g})"
    yield f"a bias of ${unit('or')[0]}$"
    for name, verb in [("and", "runs along"), ("or", "slid to")]:
        yield f"{verb} $x_1 + x_2 = {-unit(name)[0] / unit(name)[1]}$"
    yield f"${vector(-unit('or'))}$, with those of OR, ${vector(unit('or'))}$"
    yield f"There are {2 ** len(CORNERS)} ways"
    yield f"can compute {len({truth_table(theta) for theta in product(range(-3, 4), repeat=3)})} of them"
    yield f"to get ${vector(-unit('and'))}$"
    this_not_that = [-10, 20, -20]
    assert truth_table(this_not_that) == (0, 0, 1, 0)
    yield f"One answer is ${vector(this_not_that)}$"
    yield f"the sums are ${vector(z(this_not_that, x) for x in CORNERS)}$"
    ballots = list(product((0, 1), repeat=3))
    for needed, theta in [(2, [-30, 20, 20, 20]), (3, [-50, 20, 20, 20])]:
        assert truth_table(theta, ballots) == tuple(sum(votes) >= needed for votes in ballots)
        yield f"${vector(theta)}$"
    yield "a weight of 20"


def xor():
    both, neither = unit("and"), unit("nor")
    yield f"a_1^{{(2)}} = g({z(both, [0, 0])})"
    yield f"a_2^{{(2)}} = g({z(neither, [0, 0])})"
    yield f"g({written_sum(unit('or'), [0, 1])})"
    yield " ".join(
        "| {} | {} | {output} |".format(*row["input"], **row) for row in spec("wrong-table")["cases"]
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


def features():
    sides, output = thetas("triangle")
    yield f"all three, ${vector(output[0])}$"
    yield f"nearly enough, ${vector(forward([sides], [0.5, 0]).round(2))}$"
    yield f"{50 * 50:,} pixels, logistic regression needed {comb(50 * 50 + 1, 2):,}"
    yield " + ".join(shapes(2500, 25, 1)).replace("2501", "2,501")
    yield f"to ${vector(-output[0])}$"
    yield " + ".join(shapes(2, 6, 2, 1))


def one_vs_all():
    network = questions, _ = thetas("traffic")
    rolls, wide, heavy = -questions[:, 0] / questions[:, 1:].sum(axis=1)
    yield f"more than {rolls:g} wheel?"
    yield f"more than {wide:g} wheels?"
    yield f"more than {heavy:g} tonnes?"
    yield f"g({written_sum(questions[2, ::2], [3.4])})"
    _, car, _, truck = forward(network, [4, 3.4])
    yield f"“car” gets about {car:.2f} and “truck” about {truck:.2f}"
    classes = spec("traffic")["classes"]
    for name, label in zip(classes, np.eye(4), strict=True):
        yield rf"{{\text{{{name}}}}}{{{bmatrix(label)}}}"
    for outputs, verdict in [((0.1, 0.7, 0.4, 0.2), "answer is"), ((0.02, 0.31, 0.04, 0.45), "It predicts")]:
        yield f"h(x) = {vector(outputs)}"
        yield f"{verdict} “{classes[np.argmax(outputs)]}”"
    elephant = forward(network, [0, 5])
    assert elephant.max() > 0.99
    yield f"“{classes[elephant.argmax()].title()}”, with an output above 0.99"
    yield f"It becomes ${shapes(3, 5)[0]}$"
    yield r"is ${}$ and $\Theta^{{(2)}}$ is ${}$".format(*shapes(2, 4, 5))


def digit_rows(name):
    return np.loadtxt(ROOT / "specs" / "digits" / f"{name}.csv", delimiter=",", skiprows=1, encoding="utf-8")


def digits():
    training, test = digit_rows("training"), digit_rows("test")
    pixels = np.vstack([training, test])[:, :-1]
    yield f"**training set** of {len(training):,}. The other {len(test):,},"
    yield f"divide each by {spec('digits-training')['standardize']['std']}"
    yield f"There are {len(pixels):,} of them"
    yield f"from {pixels.min():g} for no ink to {pixels.max():g} for solid ink"
    sizes = nnspec.load(ROOT / "specs" / "digits.yaml").network.sizes
    yield f"one hidden layer of {sizes[1]} units"
    yield " + ".join(shapes(*sizes))
    yield f"at least {spec('digits')['data'][0]['accuracy']:.0%} of the test set"


RESULTS = {
    "01-why-networks": why_networks,
    "02-logistic-unit": logistic_unit,
    "03-layers": layers,
    "04-forward-propagation": forward_propagation,
    "05-gates": gates,
    "06-xor": xor,
    "07-features": features,
    "08-one-vs-all": one_vs_all,
    "09-digits": digits,
}
