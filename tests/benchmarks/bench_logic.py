"""`logic` over every binary input, against ONNX Runtime with a vectorised check."""

from functools import partial

import numpy as np
from harness import call, command
from peers import best_onnx_runtime, random_thetas, write_spec

import nnspec

_PEER_BITS = 14


def at_least(n, thresholds):
    """A unit for each k that is on when k or more inputs are."""
    return [[10 - 20 * k, *[20] * n] for k in thresholds]


def chain(operator, numbers):
    return f" {operator} ".join(f"x{i + 1}" for i in numbers)


def parity(n):
    thetas = [at_least(n, range(1, n + 1)), [[-10, *[20 * (-1) ** k for k in range(n)]]]]
    return thetas, chain("xor", range(n)), lambda rows: np.bitwise_count(rows) & 1 == 1


def counter(n):
    """Two or more inputs are on."""
    formula = " or ".join(f"x{i + 1} and ({chain('or', range(i))})" for i in range(1, n))
    return (
        [at_least(n, [2, n + 1]), [[-10, 20, -20]]],
        formula,
        lambda rows: np.bitwise_count(rows) >= 2,
    )


def majority(n):
    """Two of three groups of inputs have one that is on."""
    groups = [range(start, n, 3) for start in range(3)]
    a, b, c = (f"({chain('or', group)})" for group in groups)
    thetas = [
        [[-10, *[20 * (i in group) for i in range(n)]] for group in groups],
        [[-30, 20, 20, 20]],
    ]
    masks = [sum(1 << (n - 1 - i) for i in group) for group in groups]
    formula = f"{a} and {b} or {a} and {c} or {b} and {c}"
    return (
        thetas,
        formula,
        lambda rows: sum((rows & mask > 0).view(np.uint8) for mask in masks) >= 2,
    )


def wrong_rows(n, expected, dtype, forward):
    bits = min(n, _PEER_BITS)
    low, shifts, wrong = np.arange(1 << bits, dtype=np.uint32), np.arange(n)[::-1], 0
    x = (low[:, None] >> shifts & 1).astype(dtype)
    for start in range(0, 1 << n, 1 << bits):
        x[:, : n - bits] = start >> shifts[: n - bits] & 1
        wrong += np.count_nonzero((forward(x)[:, 0] > 0.5) != expected(low + start))
    return wrong


def compare(bench, work, n, network, dtype, target):
    thetas, formula, expected = network
    path = write_spec(bench.folder / "logic.yaml", thetas, logic=formula)
    repeat = 5 if n <= 20 else 1
    ours = call(lambda: nnspec.load(path).check()[0].wrong, repeat + 1)
    peer = best_onnx_runtime(thetas, dtype, partial(wrong_rows, n, expected, dtype), repeat=repeat)
    assert ours.answer == peer.answer
    bench.report(
        f"{work}, {n} inputs", "Python", ours, f"ONNX Runtime {dtype.__name__}", peer, target
    )


def run(bench):
    for n in (20, 23, 26):
        for build in (parity, majority, counter):
            compare(bench, build.__name__, n, build(n), np.float32, 5)
        real = random_thetas(bench.rng, (n, n, 1))
        compare(bench, "real weights", n, (real, *parity(n)[1:]), np.float64, 2)
    for n in (8, 30):
        thetas, formula, _ = parity(n)
        path = write_spec(bench.folder / "specs" / "parity.yaml", thetas, logic=formula)
        bench.report(
            f"parity, {n} inputs", "command line", command("nnspec", "check", path, repeat=2)
        )
        bench.other_interfaces(f"parity, {n} inputs", path)
