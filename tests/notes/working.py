"""What results/ shares: the specs as plain numbers, and sums written as the notes write them."""

from itertools import pairwise, product

import numpy as np
import yaml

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


def shapes(*sizes):
    return [rf"{after} \times {before + 1}" for before, after in pairwise(sizes)]


def truth_table(theta, inputs=CORNERS):
    return tuple(int(z(theta, x) > 0) for x in inputs)
