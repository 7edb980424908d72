"""Tighter bounds, by tuning the lines for each sum.

This is α-CROWN (Xu and others, 2021) with the multipliers of β-CROWN (Wang and others, 2021). Every step gives
a true bound, so the optimiser need not be trusted. No automatic differentiation is needed either: the gradient
comes from running the network forward along its lines, from the corner at which the bound is lowest.
"""

from collections.abc import Sequence

import numpy as np

from nnspec.engine.activations import Array, Indices
from nnspec.engine.proof.bounds import Bounds
from nnspec.engine.proof.lines import P, Tunable, for_rows


def tune(
    bounds: Bounds, c: Array, constant: Array, box: Indices, lines: Sequence[Tunable], turns: Array | None
) -> tuple[Array, Array]:
    """The best lower bound found on each c · a + constant, and the corner at which the last one is lowest.

    Adam's gradient ascent turns the lines. It needs fewer steps from the `turns` of a box that held this one.
    """
    steps, rate, decay = int(P("S0", 20)), P("R0", 0.3), P("D0", 0.9)
    if turns is not None:
        steps, rate, decay = int(P("S1", 8)), P("R1", 0.15), P("D1", 0.85)
        for line, turn in zip(lines, by_layer(bounds, turns, len(lines)), strict=True):
            line.turn = np.clip(turn, line.least, line.most)
    moments, best = [np.zeros((2, *line.turn.shape)) for line in lines], np.full(len(box), -np.inf)
    middle, radius = for_rows(bounds.middle, box), for_rows(bounds.radius, box)
    for step in range(1, steps + 1):
        least, (on_x, *_) = bounds.trace_back(c, constant, box, lines)
        best = np.maximum(best, least)
        if step == steps or not lines:
            break
        a = middle - np.copysign(radius, on_x)
        for k, (line, (mean, square)) in enumerate(zip(lines, moments, strict=True)):
            a, gradient = line.forward(a @ bounds.weights[k].T + bounds.biases[k])
            bounds.chain.spend(a.size * (line.cost + bounds.weights[k].shape[1] / 100))
            mean += (gradient - mean) * max(1 / step, P("M", 0.3))
            square += (gradient * gradient - square) / step
            change = rate * decay**step * mean / np.sqrt(square + 1e-200)
            line.turn = np.clip(line.turn + change, line.least, line.most)
    return best, bounds.corner(box, on_x)


def by_layer(bounds: Bounds, array: Array, layers: int) -> list[Array]:
    """Splits a last axis that runs over the live units of the first layers."""
    return np.split(array, np.cumsum([len(live) for live in bounds.live[:layers]], dtype=int), axis=-1)[:-1]
