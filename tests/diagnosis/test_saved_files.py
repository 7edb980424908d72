"""Weights, inputs and results that another language saved."""

import numpy as np
import pytest
from scipy.io import savemat

RANDOM = np.random.default_rng(1)
T1, T2, X = (RANDOM.normal(size=shape) for shape in ((6, 5), (3, 7), (500, 4)))
T2[:, 0] = T2[:, 0] / 3 - T2[:, 1:].sum(axis=1) / 2  # so that every class wins some rows


def g(z):
    return 1 / (1 + np.exp(-z))


def front(a):
    return np.insert(a, 0, 1, axis=1)


def labels(outputs):
    return outputs.argmax(axis=1)[:, None] + 1.0


H = g(front(g(front(X) @ T1.T)) @ T2.T)
BIAS_THROUGH_SIGMOID = g(g(front(front(X) @ T1.T)) @ T2.T)
NO_BIASES = {"Theta1": T1 * (np.arange(5) > 0), "Theta2": T2 * (np.arange(7) > 0)}


@pytest.mark.parametrize(
    ("arrays", "status", "words"),
    [
        ({"p": labels(H)}, 0, "4-6-3 network, sigmoid then the largest output"),
        ({"p": labels(H), "h": H.T, "m": 500}, 0, "sigmoid then sigmoid"),
        ({"X": front(X), "h": H}, 0, "must already hold"),
        ({"h": BIAS_THROUGH_SIGMOID}, 1, "passes through the sigmoid"),
        ({"p": labels(H) + 1}, 1, "off by one"),
        ({"p": labels(-H), "h": H}, 1, "argmin"),
        ({"p": labels(H)[::-1], "h": H}, 2, "No usual network"),
        ({"X": X[:3], "p": labels(H)[:3]}, 2, "say too little"),
        ({**NO_BIASES, "h": g(g(X @ T1[:, 1:].T) @ T2[:, 1:].T)}, 2, "so does the mistake"),
        ({}, 2, "do not form a network"),
    ],
)
@pytest.mark.parametrize("name", ["saved.mat", "saved.npz"])
def test_verdicts(write, cli, arrays, status, words, name):
    path = write("", name)
    arrays = {"Theta1": T1, "Theta2": T2, "X": X} | arrays
    if name.endswith(".mat"):
        savemat(path, arrays)
    else:
        np.savez(path, **arrays)
    run = cli("check-code", name)
    assert run.status == status, run
    assert words in run.out + run.err


def test_an_octave_function_gets_its_save_line(write, cli):
    write("% 预测\nfunction [q, h] = guess(A, B, data)\n  q = 1;\nend", "guess.m")
    run = cli("check-code", "guess.m")
    assert run.status == 2
    assert "q = guess(A, B, data); save('-v7', 'guess.mat', 'A', 'B', 'data', 'q')" in run.err


def test_a_broken_file_is_refused(write, cli):
    write("not arrays", "saved.mat")
    assert cli("check-code", "saved.mat").status == 2
