"""Forward propagation from Python, on many rows and on one."""

from functools import partial
from statistics import geometric_mean

import numpy as np
from harness import call
from peers import best_onnx_runtime, random_thetas, textbook, write_spec

import nnspec

# Each shape with its usual number of rows.
SHAPES = {
    (2, 2, 1): 1_000_000,
    (20, 20, 1): 200_000,
    (64, 32, 10): 100_000,
    (400, 25, 10): 20_000,
    (784, 256, 128, 10): 10_000,
}


def run(bench):
    ratios = {}
    for sizes, usual in SHAPES.items():
        name, thetas = "-".join(map(str, sizes)), random_thetas(bench.rng, sizes)
        network = nnspec.load(
            write_spec(bench.folder / "net.yaml", thetas), need_claims=False
        ).network
        for scale, rows in (("small", usual // 100), ("usual", usual), ("ten times", usual * 10)):
            x, repeat = bench.rng.normal(size=(rows, sizes[0])), 3 if rows > usual else 15
            ours, work = call(partial(network, x), repeat), f"{name}, {rows:,} rows"
            for dtype in (np.float64, np.float32)[: 1 + (rows == usual)]:
                typed = x.astype(dtype)
                peer = best_onnx_runtime(thetas, dtype, lambda f, x=typed: f(x), repeat=repeat)
                np.testing.assert_allclose(
                    ours.answer, peer.answer, atol=1e-4 if dtype is np.float32 else 1e-6
                )
                target = 1 if dtype is np.float64 else None
                ratio = bench.report(
                    work, "Python", ours, f"ONNX Runtime {dtype.__name__}", peer, target
                )
                ratios.setdefault(f"{scale}, {dtype.__name__}", []).append(ratio)
        ours, peer = (
            call(partial(f, x[0]), 9, loops=500) for f in (network, partial(textbook, thetas))
        )
        np.testing.assert_allclose(ours.answer, peer.answer, atol=1e-12)
        bench.report(f"{name}, one row", "Python", ours, "textbook loop", peer, 0.5)
    means = "; ".join(f"{name} {geometric_mean(values):.2f}×" for name, values in ratios.items())
    print(f"\nGeometric means (the target in float64 is 2×): {means}.")
