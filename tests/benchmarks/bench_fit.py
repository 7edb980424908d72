"""`fit` on the digits against scikit-learn, and on small exercises."""

from pathlib import Path
from statistics import mean

import numpy as np
from harness import Timing, call, command
from sklearn.neural_network import MLPClassifier
from threadpoolctl import threadpool_limits

from nnspec.engine.network import Network
from nnspec.fit.weight_search import fit
from nnspec.reading.specs import load_exercise

SPECS = Path(__file__).parents[2] / "specs"
SCRIPT = """
import sys, numpy as np
from sklearn.neural_network import MLPClassifier
rows = np.loadtxt(sys.argv[1], delimiter=",", skiprows=1)
MLPClassifier([32], max_iter=5000, random_state=0).fit(rows[:, :64] / 16, rows[:, 64])
"""


def over_seeds(train, seeds):
    timings = [call(lambda seed=seed: train(seed), repeat=1) for seed in seeds]
    return Timing(
        *map(mean, zip(*((t.seconds, t.megabytes or 0, t.answer) for t in timings), strict=True))
    )


def run(bench):
    training, test = (
        np.loadtxt(SPECS / f"digits/{n}.csv", delimiter=",", skiprows=1)
        for n in ("training", "test")
    )
    spec, seeds = SPECS / "digits-training.yaml", bench.rng.integers(10_000, size=5).tolist()

    def ours(seed):
        network = Network(fit(load_exercise(spec), [32], seed).layers)
        return np.mean(network(test[:, :64] / 16).argmax(axis=1) == test[:, 64])

    def theirs(solver, seed):
        model = MLPClassifier([32], solver=solver, max_iter=5000, random_state=seed)
        return model.fit(training[:, :64] / 16, training[:, 64]).score(
            test[:, :64] / 16, test[:, 64]
        )

    ours(0)  # imports are timed through the command line, below
    found = over_seeds(ours, seeds)
    for solver, target in (("adam", 2), ("lbfgs", None)):
        with threadpool_limits(1):  # scikit-learn's best setting at this size
            peer = over_seeds(lambda seed, solver=solver: theirs(solver, seed), seeds)
        assert found.answer >= peer.answer or not target
        work, name = (
            f"digits, {found.answer:.1%} on the test rows",
            f"MLPClassifier {solver}, {peer.answer:.1%}",
        )
        bench.report(work, "Python", found, name, peer, target)
    whole = command("nnspec", "fit", spec, "--hidden", 32, "-o", bench.folder / "w.npz", "--force")
    script = command("python", "-c", SCRIPT, SPECS / "digits/training.csv")
    bench.report("digits", "command line", whole, "MLPClassifier adam", script, 2)
    for work, inputs, operator, hidden in (
        ("AND", 2, "and", 0),
        ("AND", 16, "and", 0),
        ("parity", 4, "xor", 8),
    ):
        path, formula = (
            bench.folder / "exercise.yaml",
            f" {operator} ".join(f"x{i + 1}" for i in range(inputs)),
        )
        path.write_text(f"inputs: {inputs}\nlogic: {formula}", encoding="utf-8")
        timing = command("nnspec", "fit", path, "--hidden", hidden, "--seed", seeds[0])
        bench.report(f"{work} of {inputs}, {hidden} hidden units", "command line", timing)
