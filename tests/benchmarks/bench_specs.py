"""Many small specs, through pytest, the command line and Python; and two pytest workers."""

import math

import numpy as np
from bench_logic import parity
from harness import call, command
from peers import random_thetas, textbook, write_spec

import nnspec

BY_HAND = """
from pathlib import Path
import numpy as np, pytest, yaml

SPECS = [yaml.safe_load(path.read_text()) for path in sorted(Path("specs").glob("*.yaml"))]

@pytest.mark.parametrize("spec, case", [(spec, case) for spec in SPECS for case in spec["cases"]])
def test_case(spec, case):
    a = np.array(case["input"], float)
    for layer in spec["layers"]:
        a = 1 / (1 + np.exp(-(np.array(layer["theta"]) @ np.concatenate(([1.0], a)))))
    np.testing.assert_allclose(a, case["output"], atol=1e-4)
"""
# The least that pytest can take: as many tests, which read nothing and do nothing.
EMPTY = """
import pytest

class Test(pytest.Item):
    def runtest(self):
        pass

class File(pytest.File):
    def collect(self):
        return [Test.from_parent(self, name=str(i)) for i in range(8)]

def pytest_collect_file(file_path, parent):
    return File.from_parent(parent, path=file_path)
"""
# Neither side pays for the other plugins of this environment.
ALONE = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}


def write_specs(rng, folder, count):
    for i in range(count):
        thetas = [theta.round(3) for theta in random_thetas(rng, (3, 3, 1))]
        rows = rng.uniform(-1, 1, (8, 3)).round(2)
        cases = [
            {"input": x.tolist(), "output": round(textbook(thetas, x).item(), 4)} for x in rows
        ]
        write_spec(folder / "specs" / f"net{i}.yaml", thetas, cases=cases)
    (folder / "by_hand.py").write_text(BY_HAND, encoding="utf-8")


def run(bench):
    for count in (1, 1000, 10_000):
        folder, repeat = bench.folder / str(count), 1 if count > 1000 else 3
        write_specs(bench.rng, folder, count)
        work = f"{count:,} × 8 cases"
        peer = command("pytest", "-q", "by_hand.py", cwd=folder, env=ALONE, repeat=repeat)
        tests = command(
            "pytest",
            "-q",
            "-p",
            "nnspec.pytest_plugin",
            "specs",
            cwd=folder,
            env=ALONE,
            repeat=repeat,
        )
        check = command("nnspec", "check", cwd=folder, repeat=repeat + 2)
        python = call(
            lambda f=folder: all(nnspec.load(p).check() for p in f.glob("specs/*")), repeat
        )
        assert all(
            f"{8 * count} passed" in run.answer.replace(",", "") for run in (peer, tests, check)
        )
        assert python.answer
        bench.report(work, "pytest", tests, "hand-written tests", peer)
        bench.report(
            work, "command line", check, "hand-written tests", peer, 8 if count > 1 else None
        )
        bench.report(work, "Python", python)
        if count == 1000:
            (folder / "empty.py").write_text(EMPTY, encoding="utf-8")
            empty = command(
                "python", "-m", "pytest", "-q", "-p", "empty", "specs", cwd=folder, env=ALONE
            )
            bench.report(work, "pytest", tests, "as many empty tests", empty, 1 / 1.25)
    one = command("nnspec", "check", cwd=bench.folder / "1", repeat=15)
    bench.report(
        "one spec",
        "command line",
        one,
        "`import numpy`",
        command("python", "-c", "import numpy", repeat=15),
        1 / 3,
    )
    bench.report(
        "one spec", "`nnspec show`", command("nnspec", "show", bench.folder / "1/specs/net0.yaml")
    )
    failures(bench)
    hints(bench)
    arrays(bench)
    workers(bench)


def failures(bench):
    folder = bench.folder / "wrong"
    cases = [{"input": [i], "output": 2} for i in range(10_000)]
    write_spec(folder / "specs/wrong.yaml", random_thetas(bench.rng, (1, 1)), cases=cases)
    failed = command("pytest", "-q", cwd=folder, status=1, repeat=1)
    assert "10000 failed" in failed.answer
    bench.report("10,000 failing cases", "pytest", failed)


def hints(bench):
    """The same failures with a hint, and with one more case that rules it out at once."""
    rows = bench.rng.uniform(-1, 1, 10_000).round(3).tolist()
    cases = [{"input": [x], "output": round(math.tanh(1 + 2 * x), 5)} for x in rows]
    runs = []
    for name, first in (("hint", []), ("no-hint", [{"input": [0], "output": 7}])):
        path = bench.folder / name / "specs/wrong.yaml"
        write_spec(path, [np.array([[1.0, 2.0]])], cases=first + cases)
        runs.append(command("nnspec", "check", path, status=1))
    assert ["hint: " in run.answer for run in runs] == [True, False]
    bench.report("10,000 failing cases", "with a hint", runs[0], "without one", runs[1])


def arrays(bench):
    mapping = {"inputs": 999, "layers": [{"theta": bench.rng.normal(size=(1000, 1000))}]}
    loaded = call(lambda: nnspec.load(mapping, need_claims=False), 5)
    bench.report("a million weights", "`nnspec.load` of a mapping", loaded)


def workers(bench):
    folder = bench.folder / "heavy"
    for i in range(16):
        thetas, formula, _ = parity(24)
        thetas[0] += bench.rng.normal(0, 0.01, (24, 25))
        write_spec(folder / "specs" / f"parity{i}.yaml", thetas, logic=formula)
    one, two = (command("pytest", "-q", "-n", n, cwd=folder, repeat=2) for n in (0, 2))
    assert all("16 passed" in run.answer for run in (one, two))
    bench.report("16 heavy specs", "`pytest -n 2`", two, "one process", one)
    bench.report("collecting them", "pytest", command("pytest", "--collect-only", cwd=folder))
