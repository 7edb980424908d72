"""Training a sigmoid network with no code of ours, no BLAS and no backpropagation."""

from itertools import pairwise

import numpy as np

_NUDGE = 1e-30j  # the complex step: f(w + ih) has the imaginary part h·f′(w), with no cancellation


def split(flat, sizes):
    for inputs, units in pairwise(sizes):
        theta, flat = np.split(flat, [units * (1 + inputs)], axis=-1)
        yield theta.reshape(*flat.shape[:-1], units, 1 + inputs)


def errors(flats, sizes, x, y):
    """The mean squared error for each row of weights."""
    a = np.transpose(x)[None]
    for theta in split(flats, sizes):
        a = 1 / (1 + np.exp(-theta[..., :1] - (theta[..., 1:, None] * a[:, None]).sum(axis=2)))
    return ((a - y) ** 2).mean(axis=(1, 2))


def adam(sizes, x, y, seed=0, identical=False, steps=200):
    """The weight matrices at the end, and the error before and after every step."""
    count = sum((1 + inputs) * units for inputs, units in pairwise(sizes))
    w = np.random.RandomState(seed).uniform(-1, 1, count)
    if identical:  # at the start only
        hidden, output = split(w, sizes)
        hidden[:], output[:, 1:] = hidden[0], output[0, 1]
    m = v = 0
    curve = [errors(w[None], sizes, x, y)[0]]
    for t in range(1, steps + 1):
        g = errors(w + _NUDGE * np.eye(count), sizes, x, y).imag / _NUDGE.imag
        m, v = 0.9 * m + 0.1 * g, 0.999 * v + 0.001 * g * g
        w = w - 0.1 * (m / (1 - 0.9**t)) / (np.sqrt(v / (1 - 0.999**t)) + 1e-8)
        curve.append(errors(w[None], sizes, x, y)[0])
    return list(split(w, sizes)), curve
