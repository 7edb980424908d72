"""Range proofs on one core: fresh networks, and ACAS Xu beside Marabou."""

import json
import re
from pathlib import Path

import numpy as np
import yaml
from harness import Timing, command
from peers import random_thetas, write_spec

import nnspec

ONE_CORE = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
TIMEOUT, SAMPLE = 20, 10

# Each shape, with the half-width of its box.
FRESH = {(2, 16, 16, 1): 1, (4, 32, 32, 1): 0.5, (6, 20, 20, 20, 1): 0.25, (64, 32, 1): 0.01}

# Properties 1 to 4 of Katz, Barrett, Dill, Julian and Kochenderfer (CAV 2017), in the networks' own units.
# The first says that output 1 stays low, the second that it is not the highest, the others not the lowest.
FAR = [(0.6, 0.679857769), (-0.5, 0.5), (-0.5, 0.5), (0.45, 0.5), (-0.5, -0.45)]
AHEAD = [(-0.303531156, -0.298552812), (-0.009549297, 0.009549297)]
BOXES = {
    1: FAR,
    2: FAR,
    3: [*AHEAD, (0.493380324, 0.5), (0.3, 0.5), (0.3, 0.5)],
    4: [*AHEAD, (0, 0), (0.318181818, 0.5), (0.083333333, 0.166666667)],
}
HIGHEST_SCORE = 3.991125645861615
ADVICE = ["clear", "weak left", "weak right", "strong left", "strong right"]


def run(bench):
    fresh(bench)
    if bench.acas_xu:
        acas_xu(bench)


def fresh(bench):
    """Each claim allows a tenth more than the range that sampling finds, or twice it among many inputs."""
    for sizes, radius in FRESH.items():
        for activation in ("relu", "sigmoid", "tanh"):
            path, thetas = bench.folder / "fresh.yaml", random_thetas(bench.rng, sizes)
            network = nnspec.load(write_spec(path, thetas, activation), need_claims=False).network
            y = network(np.clip(bench.rng.normal(0, 2 * radius, (100_000, sizes[0])), -radius, radius))
            room = np.ptp(y) * (0.1 if sizes[0] < 10 else 1)
            claim = {"input": [f"{-radius}..{radius}"] * sizes[0], "output": f"..{y.max() + room}"}
            write_spec(path, thetas, activation, ranges=[claim])
            ((verdict, seconds),) = _verdicts([path])
            work = f"{'-'.join(map(str, sizes))} {activation}: {verdict}"
            bench.report(work, "Python", Timing(seconds))
            if (sizes[0], activation, verdict) == (4, "relu", "holds"):
                bench.report(work, "command line", command("nnspec", "check", path))
                bench.other_interfaces(work, path)


def acas_xu(bench):
    models = sorted(path for path in bench.acas_xu.glob("*.onnx") if re.search(r"\d_\d", path.stem))
    assert models, f"{bench.acas_xu} holds no ACAS Xu network, such as ACASXU_run2a_1_1_batch_2000.onnx"
    instances = [(model, number) for model in models for number in BOXES]
    specs = [_write_property(bench.folder / "acas", *instance) for instance in instances]
    verdicts, seconds = zip(*_verdicts(specs), strict=True)
    decided = verdicts.count("holds") + verdicts.count("refuted")
    status = int(set(verdicts) != {"holds"})
    whole = command("nnspec", "check", *specs, repeat=1, status=status, env=ONE_CORE)
    bench.report(f"ACAS Xu, {decided} of {len(specs)} decided", "command line", whole)
    bench.report("ACAS Xu, the slowest", "Python", Timing(max(seconds)))

    sample = bench.rng.permutation(len(specs))[:SAMPLE]
    answers = [_marabou(*instances[i]) for i in sample]
    for i, (verdict, _) in zip(sample, answers, strict=True):
        both_decided = "undecided" not in (verdict, verdicts[i])
        assert verdict == verdicts[i] or not both_decided, f"{specs[i].name}: Marabou says it {verdict}"
    time_outs = sum(verdict == "undecided" for verdict, _ in answers)
    ours, peer = Timing(sum(seconds[i] for i in sample)), Timing(sum(spent for _, spent in answers))
    name = f"Marabou ({time_outs} cut off at {TIMEOUT} s)"
    bench.report(f"ACAS Xu, a sample of {len(sample)}", "Python", ours, name, peer, 20)


def _write_property(folder, model, number):
    network = folder / f"{model.stem}.yaml"
    layers = [{"use": network.name}]
    if number > 2:  # the highest z wins in a spec, so turn the scores over
        layers.append({"weight": (-np.eye(5)).tolist(), "bias": 0, "activation": "linear"})
    claim = {"units": {"y1": f"..{HIGHEST_SCORE}"}} if number == 1 else {"class": ADVICE[1:]}
    claim |= {"input": [f"{low}..{high}" for low, high in BOXES[number]], "timeout": TIMEOUT}
    spec = {"inputs": 5, "classes": ADVICE, "layers": layers, "ranges": [claim]}
    path = folder / f"{model.stem}-property-{number}.yaml"
    folder.mkdir(exist_ok=True)
    network.write_text(yaml.safe_dump({"model": str(model)}), encoding="utf-8")
    path.write_text(yaml.safe_dump(spec), encoding="utf-8")
    return path


def _verdicts(specs):
    return _in_child("nnspec", list(map(str, specs)))


def _marabou(model, number):
    """Marabou looks for an input that meets every row: coefficients · outputs <= limit."""
    rows = np.eye(5)[1:] - np.eye(5)[0]
    breach = {1: [([-1, 0, 0, 0, 0], -HIGHEST_SCORE)], 2: [(row, 0) for row in rows.tolist()]}
    breach = breach.get(number, [(row, 0) for row in (-rows).tolist()])
    return _in_child("marabou", [str(model), BOXES[number], breach, TIMEOUT])


def _in_child(prover, job):
    script = Path(__file__).with_name("provers.py")
    timing = command("python", script, prover, json.dumps(job), repeat=1, env=ONE_CORE)
    return json.loads(timing.answer.splitlines()[-1])
