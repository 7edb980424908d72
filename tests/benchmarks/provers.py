"""Runs a prover in a process of its own, which can be held to one core: provers.py NAME JSON.

Both are timed from reading the network to the verdict, without their imports.
"""

import json
import sys
import time


def with_nnspec(*paths):
    import onnx  # noqa: F401

    import nnspec.proofs.ranges
    import nnspec.reading.specs

    answers = []
    for path in paths:
        start = time.perf_counter()
        (result,) = nnspec.load(path).check()
        answers.append((result.verdict, time.perf_counter() - start))
    return answers


def with_marabou(model, box, breach, timeout):
    from maraboupy import Marabou

    start = time.perf_counter()
    network = Marabou.read_onnx(model)
    for variable, (low, high) in zip(network.inputVars[0].ravel(), box, strict=True):
        network.setLowerBound(variable, low)
        network.setUpperBound(variable, high)
    for row, limit in breach:
        terms = [(int(y), c) for y, c in zip(network.outputVars[0].ravel(), row, strict=True) if c]
        network.addInequality(*map(list, zip(*terms, strict=True)), limit)
    options = Marabou.createOptions(timeoutInSeconds=timeout, verbosity=0)
    answer = network.solve(verbose=False, options=options)[0]
    verdict = {"unsat": "holds", "sat": "refuted", "TIMEOUT": "undecided"}[answer]
    return verdict, min(time.perf_counter() - start, timeout)


if __name__ == "__main__":
    prover = {"nnspec": with_nnspec, "marabou": with_marabou}[sys.argv[1]]
    print("\n" + json.dumps(prover(*json.loads(sys.argv[2]))))
