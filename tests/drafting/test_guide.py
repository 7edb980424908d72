"""The engineer's guide, followed as it is written."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import joblib
import numpy as np
import onnx
import pandas as pd
import yaml
from sklearn.preprocessing import StandardScaler

import nnspec
from tests.models.onnx.graphs import Graph

GUIDE = (Path(__file__).parents[2] / "docs/manual/engineer.md").read_text(encoding="utf-8")


def fences(language):
    found = re.findall(rf"^```{language}\b.*?\n(.*?)^```", GUIDE, re.MULTILINE | re.DOTALL)
    return [body.replace("churn.keras", "churn.onnx") for body in found]


def save_project():
    """A model that was trained on scaled rows: a customer leaves if calls outweigh months."""
    rng = np.random.default_rng(0)
    rows = pd.DataFrame({"months": rng.uniform(0, 120, 200), "calls": rng.uniform(0, 9, 200)})
    scaler = StandardScaler().fit(rows)
    joblib.dump(scaler, "scaler.pkl")
    months, calls = scaler.transform(rows).T
    rows.assign(left=np.where(calls > months, "yes", "no")).to_csv("test.csv", index=False)
    graph = Graph()
    graph.node("MatMul", ..., np.array([[-1.0], [1.0]]))
    graph.node("Sigmoid", ...)
    onnx.save(graph.model(), "churn.onnx")


def test_the_commands_give_green_tests_and_a_page(write):
    save_project()
    commands = fences("sh")[0].replace("mkdocs serve", "mkdocs build --strict").splitlines()
    assert len(commands) <= 5
    for command in commands:
        run = subprocess.run([sys.executable, "-m", *shlex.split(command)], capture_output=True)
        assert run.returncode == 0, run
    assert "pinned 1" in Path("site/gallery/churn/index.html").read_text(encoding="utf-8")


def test_two_lines_turn_a_scaler_into_standardize(write, cli, capsys):
    save_project()
    exec(fences("python")[0], {"joblib": joblib})
    write(f"model: churn.onnx\n{capsys.readouterr().out}", "churn.yaml")
    assert cli(*shlex.split(fences("sh")[1])[1:]).status == 0
    on_table, *_ = nnspec.load("specs/churn.yaml").check()
    assert (on_table.total, on_table.wrong) == (200, 0)


def test_the_workflow_installs_from_a_checkout_only():
    steps = yaml.safe_load(fences("yaml")[-1])["jobs"]["test"]["steps"]
    installed = re.findall(r"pip install (.*)", "\n".join(step.get("run", "") for step in steps))
    assert installed == ['"$RUNNER_TEMP/nnspec[all]"']
