"""`nnspec new` on 100,000 rows, which should take under 5 s. No other tool does this job."""

from itertools import pairwise

import numpy as np
from harness import command

ROWS = 100_000


def run(bench):
    # The first network's proofs end at once. Those of the second use up their time.
    for sizes in [(8, 1), (12, 64, 64, 1)]:
        arrays = {}
        for layer, (inputs, units) in enumerate(pairwise(sizes)):
            arrays[f"{layer}.weight"] = abs(bench.rng.normal(size=(units, inputs))) / inputs
            arrays[f"{layer}.weight"] -= 0.45 / inputs  # most are positive, so trends are close
            arrays[f"{layer}.bias"] = bench.rng.normal(size=units) / 10
        np.savez(bench.folder / "net.npz", **arrays)
        forward = ", tanh, ".join(map(str, range(len(sizes) - 1)))
        spec = f"model: net.npz\nforward: [{forward}, sigmoid]"
        (bench.folder / "net.yaml").write_text(spec, encoding="utf-8")

        x = bench.rng.normal(size=(ROWS, sizes[0]))
        header = ",".join([*(f"column{i}" for i in range(sizes[0])), "label"])
        rows = np.c_[x, x.sum(axis=1) > 0]
        np.savetxt(bench.folder / "rows.csv", rows, "%.6g", ",", header=header, comments="")
        drafts = [
            command(
                *("nnspec", "new", "net.yaml", "rows.csv", "--target", "label"),
                *("-o", f"{len(sizes)}-{attempt}.yaml"),  # a draft is never overwritten
                cwd=bench.folder,
                repeat=1,
            )
            for attempt in range(3)
        ]
        work = f"draft a spec for a {'-'.join(map(str, sizes))} network and {ROWS:,} rows"
        bench.report(work, "command line", min(drafts, key=lambda timing: timing.seconds))
