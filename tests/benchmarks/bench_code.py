"""`check-code` on the course's 400-25-10 network. The goal is under a second."""

import numpy as np
from harness import command

CODE = """
import numpy as np
def sigmoid(z): return 1 / (1 + np.exp(-z))
def front(a): return np.insert(a, 0, 1, axis=1)
def predict(Theta1, Theta2, X):
    return sigmoid({hidden} @ Theta2.T).argmax(axis=1) + 1
"""
RIGHT = CODE.format(hidden="front(sigmoid(front(X) @ Theta1.T))")
WRONG = CODE.format(hidden="sigmoid(front(front(X) @ Theta1.T))")
CALL = "predict(np.ones((25, 401)), np.ones((10, 26)), np.ones((5000, 400)))"


def run(bench):
    for work, code, status in [
        ("a right function, without a call", RIGHT, 0),
        ("a right function, with its call", RIGHT + CALL, 0),
        ("a wrong function, with its call", WRONG + CALL, 1),
    ]:
        (bench.folder / "predict.py").write_text(code, encoding="utf-8")
        timing = command("nnspec", "check-code", "predict.py", cwd=bench.folder, status=status)
        bench.report(f"Check {work}", "command", timing)

    shapes = {"Theta1": (25, 401), "Theta2": (10, 26), "X": (5000, 400)}
    arrays = {name: bench.rng.normal(0, 0.3, shape) for name, shape in shapes.items()}
    names = {}
    exec(RIGHT, names)
    np.savez(bench.folder / "saved.npz", p=names["predict"](**arrays), **arrays)
    timing = command("nnspec", "check-code", "saved.npz", cwd=bench.folder)
    bench.report("Check 5,000 saved labels", "command", timing)
