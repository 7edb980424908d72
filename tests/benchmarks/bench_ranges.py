"""Proofs on one core: fresh networks, noise, monotony, mnistfc, and ACAS Xu beside Marabou."""

import json
import re
import shutil
import warnings
from collections import Counter
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
import yaml
from harness import Timing, call, command
from peers import random_thetas, write_spec

import nnspec

ONE_CORE = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
TIMEOUT, SAMPLE = 20, 10
SKLEARN_NAMES = {"relu": "relu", "tanh": "tanh", "sigmoid": "logistic"}

# Each shape, with the half-width of its box.
FRESH = {(2, 16, 16, 1): 1, (4, 32, 32, 1): 0.5, (6, 20, 20, 20, 1): 0.25, (64, 32, 1): 0.01}

# Properties 1 to 4 of Katz, Barrett, Dill, Julian and Kochenderfer (CAV 2017), in the networks'
# own units. The first says that output 1 stays low, the second that it is not the highest,
# and the others that it is not the lowest.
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
    digits(bench)
    many_rows(bench)
    monotony(bench)
    if bench.mnistfc:
        mnistfc(bench)
    if bench.acas_xu:
        acas_xu(bench)


def fresh(bench):
    """A claim allows a tenth more than the sampled range, or twice that range among many inputs."""
    for sizes, radius in FRESH.items():
        for activation in ("relu", "sigmoid", "tanh"):
            path, thetas = bench.folder / "fresh.yaml", random_thetas(bench.rng, sizes)
            network = nnspec.load(write_spec(path, thetas, activation), need_claims=False).network
            y = network(
                np.clip(bench.rng.normal(0, 2 * radius, (100_000, sizes[0])), -radius, radius)
            )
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
    assert models, (
        f"{bench.acas_xu} holds no ACAS Xu network, such as ACASXU_run2a_1_1_batch_2000.onnx"
    )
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
        assert verdict == verdicts[i] or not both_decided, (
            f"{specs[i].name}: Marabou says it {verdict}"
        )
    time_outs = sum(verdict == "undecided" for verdict, _ in answers)
    ours, peer = Timing(sum(seconds[i] for i in sample)), Timing(sum(spent for _, spent in answers))
    name = f"Marabou ({time_outs} cut off at {TIMEOUT} s)"
    bench.report(f"ACAS Xu, a sample of {len(sample)}", "Python", ours, name, peer, 20)


def mnistfc(bench):
    """The 90 instances of VNN-COMP 2021: three networks, and 30 properties in VNN-LIB."""
    models, properties = (
        sorted(bench.mnistfc.rglob(pattern)) for pattern in ("*.onnx", "prop_*.vnnlib")
    )
    specs = [_from_vnnlib(bench.folder, *instance) for instance in product(models, properties)]
    specs = specs or sorted(bench.mnistfc.rglob("*.yaml"))
    assert specs, f"{bench.mnistfc} holds neither networks with their properties, nor specs"
    timing = _in_child("nnspec", list(map(str, specs)))
    verdicts = Counter(verdict for verdict, _ in timing.answer)
    work = f"mnistfc, {verdicts['holds']} proved and {verdicts['refuted']} refuted of {len(specs)}"
    bench.report(f"{work}, {TIMEOUT} s each", "Python", timing)


def _from_vnnlib(folder, model, path):
    text = path.read_text(encoding="utf-8")
    low, high = (dict(re.findall(rf"\({sign} X_(\d+) ([^\s)]+)\)", text)) for sign in (">=", "<="))
    (label,) = set(re.findall(r"\(>= Y_\d Y_(\d)\)", text))
    box = [f"{low[str(i)]}..{high[str(i)]}" for i in range(len(low))]
    claim = {"input": box, "class": int(label), "timeout": TIMEOUT}
    spec = folder / f"{model.stem}-{path.stem}.yaml"
    text = yaml.safe_dump({"model": str(model), "classes": list(range(10)), "ranges": [claim]})
    spec.write_text(text, encoding="utf-8")
    return spec


def digits(bench):
    """Every test picture is counted, as on a page."""
    specs = Path(__file__).parents[2] / "specs"
    for noise in (0.5, 1, 1.5):
        entry = {
            "file": "digits/test.csv",
            "class": "digit",
            "noise": noise,
            "within": "0..16",
            "timeout": 5,
        }
        spec = {
            "inputs": 64,
            "classes": list(range(10)),
            "layers": [{"use": "digits-training.yaml"}],
        }
        folder = shutil.copytree(specs, bench.folder / "specs", dirs_exist_ok=True)
        (folder / "noisy.yaml").write_text(
            yaml.safe_dump(spec | {"data": [entry]}), encoding="utf-8"
        )
        timing = call(partial(nnspec.load(folder / "noisy.yaml").check, in_full=True), repeat=1)
        rows = timing.answer[0].evidence
        work = f"{rows.proved_rows} proved, {rows.wrong} refuted, {rows.undecided_rows} undecided"
        bench.report(f"{rows.total} digits, noise {noise}: {work}", "Python", timing)


def many_rows(bench):
    """One unit of round numbers, so thousands of rows touch its border exactly."""
    x = bench.rng.uniform(0, 10, (1_000_000, 2)).round(2)
    rows = np.column_stack([x, x.sum(axis=1) > 8.5])
    np.savetxt(bench.folder / "pets.csv", rows, "%g", ",", header="x1,x2,pet", comments="")
    entry = {"file": "pets.csv", "class": "pet", "noise": 0.1, "accuracy": 0.96}
    spec = {"inputs": 2, "classes": [0, 1], "layers": [{"theta": [-8.5, 1, 1]}], "data": [entry]}
    path = bench.folder / "pets.yaml"
    path.write_text(yaml.safe_dump(spec), encoding="utf-8")
    timing = command("nnspec", "check", path, env=ONE_CORE)
    bench.report("one unit, a million rows under noise", "command line", timing)


def monotony(bench):
    """Networks trained on data that rises with the first input. Not all of them do."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.neural_network import MLPRegressor

    specs = []
    for inputs, hidden, name in product(
        (4, 8, 12), ((16,), (64,), (16, 16), (32, 16)), SKLEARN_NAMES
    ):
        x, weights = bench.rng.uniform(-1.7, 1.7, (1500, inputs)), bench.rng.normal(size=inputs)
        weights[0] = bench.rng.uniform(0.3, 1)
        y = x @ weights + np.tanh(2 * x[:, 0]) / 2 + np.sin(2 * x[:, 1]) + x[:, 2] * x[:, 3] / 2
        model = MLPRegressor(
            hidden_layer_sizes=hidden, activation=SKLEARN_NAMES[name], random_state=0
        )
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            model.set_params(learning_rate_init=0.005).fit(x, y + bench.rng.normal(0, 0.3, len(y)))
        thetas = [
            np.c_[bias, weight.T]
            for weight, bias in zip(model.coefs_, model.intercepts_, strict=True)
        ]
        claim = {"input": ["-1.7..1.7"] * inputs, "rises": "x1"}
        specs.append(
            str(write_spec(bench.folder / f"trend-{len(specs)}.yaml", thetas, name, ranges=[claim]))
        )
    timing = _in_child("nnspec", specs)
    verdicts = Counter(verdict for verdict, _ in timing.answer)
    work = f"monotony, {verdicts['holds']} proved and {verdicts['refuted']} refuted of {len(specs)}"
    bench.report(f"{work}, 10 s each", "Python", timing)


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
    return _in_child("nnspec", list(map(str, specs))).answer


def _marabou(model, number):
    """Marabou looks for an input that meets every row: coefficients · outputs <= limit."""
    rows = np.eye(5)[1:] - np.eye(5)[0]
    breach = {1: [([-1, 0, 0, 0, 0], -HIGHEST_SCORE)], 2: [(row, 0) for row in rows.tolist()]}
    breach = breach.get(number, [(row, 0) for row in (-rows).tolist()])
    return _in_child("marabou", [str(model), BOXES[number], breach, TIMEOUT]).answer


def _in_child(prover, job):
    script = Path(__file__).with_name("provers.py")
    timing = command("python", script, prover, json.dumps(job), repeat=1, env=ONE_CORE)
    return timing._replace(answer=json.loads(timing.answer.splitlines()[-1]))
