"""Every kind of claim and column, with every kind of model, through every way to use them.

The right network is an AND gate. The wrong one gives 1 − y, so it fails each claim.
"""

import base64
import csv
import json
import re
import subprocess
import sys
from itertools import product
from xml.etree import ElementTree

import h5py
import numpy as np
import pytest
import yaml
from markdown import markdown
from mkdocs.commands.build import build
from mkdocs.config import load_config

import nnspec
from tests.models.onnx.graphs import Graph

RIGHT = np.array([[-30.0, 20, 20]]), np.array([[-10.0, 20]])
WRONG = RIGHT[0], -RIGHT[1]
HEAD = {"inputs": ["a", "b"], "classes": ["dark", "lit"]}
CORNER, SQUARE = ["0.9..1", "0.9..1"], ["0..1", "0..1"]


def data(**keys):
    return "data", {"file": "rows.csv", **keys}


def labelled(column="word", **keys):
    return data(**{"class": column}, **keys)


CLAIMS = {
    "case-number": ("cases", {"input": [1, 1], "output": 1}),
    "case-interval": ("cases", {"input": [1, 1], "output": "0.9..1"}),
    "case-truth": ("cases", {"input": [1, 1], "output": True}),
    "case-class": ("cases", {"input": [1, 1], "class": "lit"}),
    "case-fails": ("cases", {"input": [1, 1], "output": False, "fails": "on purpose"}),
    "logic": ("logic", "a and b"),
    "column-class": labelled(),
    "column-number": data(output="number"),
    "column-whole": data(output="whole"),
    "column-truth": data(output="truth"),
    "column-both": labelled(output="number"),
    "column-arrays": data(file="rows.npz", input="x", output="y"),
    "column-where": labelled(where={"b": 1}),
    "column-rows": data(input="1..2", output=4, rows="3..5"),
    "scores-class": labelled(accuracy=0.75, recall=0.5, precision=0.5),
    "scores-number": data(output="number", mae=0.01, rmse=0.01),
    "scores-truth": data(output="truth", mae=0.01),
    "agrees": data(agrees="reference.yaml"),
    "agrees-number": data(agrees="reference.yaml", tolerance=0.01),
}
PROOFS = {
    "range-interval": ("ranges", {"input": CORNER, "output": "0.9..1"}),
    "range-truth": ("ranges", {"input": CORNER, "output": True}),
    "range-class": ("ranges", {"input": CORNER, "class": "lit", "timeout": 30}),
    "rises": ("ranges", {"input": SQUARE, "rises": ["a", "b"]}),
    "falls-class": ("ranges", {"input": SQUARE, "falls": "a", "of": "dark"}),
    "noise-class": labelled(noise=0.1),
    "noise-timeout": labelled(noise=[0.1, 0], within="0..1", timeout=30),
    "noise-number": data(output="number", noise=0.1, tolerance=0.01),
    "noise-truth": data(output="truth", noise=0.1),
    "noise-agrees": data(agrees="reference.yaml", noise=0.1),
}
EVERY_CLAIM = CLAIMS | PROOFS
ON_CLASSES = [name for name in EVERY_CLAIM if name.endswith("-class")]
# A network of zeros must not solve an exercise, so each has this entry too.
SECRET = {"name": "quokka", "input": [0, 0], "class": "dark", "secret": True}


def function_of(thetas):
    def model(x):
        for theta in thetas:
            x = 1 / (1 + np.exp(-theta[:, 0] - x @ theta[:, 1:].T))
        return x

    return model


def save(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(yaml.safe_dump(content, sort_keys=False), encoding="utf-8")


def as_layers(folder, thetas):
    return {"layers": [{"theta": theta.tolist()} for theta in thetas]}


def as_arrays(folder, thetas):
    np.savez(folder / "weights.npz", first=thetas[0], second=thetas[1])
    return {"layers": [{"theta": {"file": "weights.npz", "name": n}} for n in ("first", "second")]}


def as_standardized(folder, thetas):
    first = np.array([[-10.0, 40, 40]])  # the same sum, of (x − 0.5) / 2
    return as_layers(folder, [first, thetas[1]]) | {"standardize": {"mean": 0.5, "std": 2}}


def as_parts(folder, thetas):
    save(
        folder / "parts/first.yaml",
        {"inputs": 2, "logic": "x1 and x2"} | as_layers(folder, thetas[:1]),
    )
    return {"layers": [{"use": "parts/first.yaml"}, {"theta": thetas[1].tolist()}]}


def as_state_dict(folder, thetas):
    arrays = {}
    for n, theta in enumerate(thetas):
        arrays |= {f"fc{n}.weight": theta[:, 1:], f"fc{n}.bias": theta[:, 0]}
    np.savez(folder / "state.npz", **arrays)
    return {"model": "state.npz", "forward": ["fc0", "sigmoid", "fc1", "sigmoid"]}


def as_onnx(folder, thetas):
    graph = Graph()
    for theta in thetas:
        graph.node("Gemm", ..., theta[:, 1:].T, theta[:, 0])
        graph.node("Sigmoid", ...)
    return {"model": graph.save(folder).name}


def as_keras(folder, thetas):
    layers = [{"class_name": "InputLayer", "config": {"name": "x", "batch_shape": [None, 2]}}]
    with h5py.File(folder / "model.h5", "w") as file:
        for name, theta in zip(("first", "second"), thetas, strict=True):
            config = {"name": name, "units": 1, "activation": "sigmoid"}
            layers.append({"class_name": "Dense", "config": config})
            group = file.create_group(f"model_weights/{name}")
            group["kernel"], group["bias"] = theta[:, 1:].T, theta[:, 0]
            group.attrs["weight_names"] = ["kernel", "bias"]
        model = {"class_name": "Sequential", "config": {"name": "gate", "layers": layers}}
        file.attrs["model_config"] = json.dumps(model)
    return {"model": "model.h5"}


def as_runtime(folder, thetas):
    return as_onnx(folder, thetas) | {"runtime": "onnxruntime"}


WITH_WEIGHTS = [as_layers, as_arrays, as_standardized, as_parts, as_state_dict, as_onnx, as_keras]
MODELS = {write.__name__: write for write in [*WITH_WEIGHTS, as_runtime]}


def write_rows(folder):
    folder.mkdir(parents=True)
    x = np.array(list(product([0.0, 1.0], repeat=2)))
    y = function_of(RIGHT)(x)
    np.savez(folder / "rows.npz", x=x, y=y)
    lines = ["a,b,word,number,whole,truth"]
    for (a, b), (value,) in zip(x, y, strict=True):
        is_on = bool(a and b)
        lines.append(f"{a},{b},{HEAD['classes'][is_on]},{value:.6f},{int(is_on)},{is_on}")
    (folder / "rows.csv").write_text("\n".join(lines), encoding="utf-8")
    reference = as_layers(folder, RIGHT) | {"logic": "a and b"}
    save(folder / "reference.yaml", HEAD | reference)


def keys_of(claims):
    keys = {}
    for name, (key, entry) in claims.items():
        if key == "logic":
            keys[key] = entry
        else:
            keys.setdefault(key, []).append({"name": name, **entry})
    return keys


def verdicts_of(model, is_right):
    """By the id of each test. A model without weights can be refuted, but never proved."""
    verdicts = {}
    for name in EVERY_CLAIM:
        holds = is_right != (name == "case-fails")
        verdicts[name] = "holds" if holds else "refuted"
        if is_right and name in PROOFS and model in ("as_runtime", "function"):
            verdicts[name] = "skipped"
    return verdicts


def name_in(test_id):
    return "logic" if test_id.startswith("logic") else test_id.partition("[")[2].removesuffix("]")


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    """Each model has a right and a wrong spec of all claims. Each claim has an exercise."""
    root = tmp_path_factory.mktemp("project")
    for model, write_model in MODELS.items():
        for place, thetas in (("specs", RIGHT), ("wrong", WRONG)):
            write_rows(folder := root / place / model)
            save(folder / "all.yaml", HEAD | write_model(folder, thetas) | keys_of(EVERY_CLAIM))
    write_rows(lab := root / "specs/lab")
    for name, claim in EVERY_CLAIM.items():
        keys = keys_of({name: claim})
        keys["cases"] = [*keys.get("cases", []), SECRET]
        save(lab / f"{name}.yaml", {"exercise": True} | HEAD | as_layers(lab, RIGHT) | keys)
    return root


@pytest.fixture(autouse=True)
def in_root(root, monkeypatch):
    monkeypatch.chdir(root)


@pytest.mark.parametrize("place", ["specs", "wrong"])
@pytest.mark.parametrize("model", MODELS)
def test_check(cli, place, model):
    run = cli("check", f"{place}/{model}/all.yaml", "--json")
    (report,) = json.loads(run.out)["files"]
    assert report["errors"] == []
    verdicts = {name_in(test["id"]): test["verdict"] for test in report["tests"]}
    assert verdicts == verdicts_of(model, is_right=place == "specs")
    assert run.status == (0 if place == "specs" else 1)


@pytest.mark.parametrize("thetas", [RIGHT, WRONG])
def test_a_function(thetas):
    *results, agreement = nnspec.load("specs/as_layers/all.yaml").check(model=function_of(thetas))
    verdicts = {name_in(result.claim.id): result.verdict for result in results}
    assert verdicts == verdicts_of("function", is_right=thetas is RIGHT)
    assert agreement.passed == (thetas is RIGHT)


@pytest.mark.parametrize("sign", [1, -1])
def test_two_classes_on_two_units(cli, root, sign):
    last = sign * np.vstack([-RIGHT[1], RIGHT[1]])
    layers = [{"theta": RIGHT[0].tolist()}, {"theta": last.tolist(), "activation": "softmax"}]
    claims = {name: EVERY_CLAIM[name] for name in ON_CLASSES}
    save(path := root / "wrong/as_layers/two.yaml", HEAD | {"layers": layers} | keys_of(claims))
    assert {result.passed for result in nnspec.load(path).check()} == {sign == 1}
    for name in set(ON_CLASSES) - {"falls-class"}:  # that one is about a unit's value
        run = cli("check", path, "--against", f"specs/lab/{name}.yaml")
        assert run.status == (0 if sign == 1 else 1), run.out + run.err


def test_a_claim_on_a_hidden_unit_is_never_put_to_another_model(cli, root):
    layers = [{"theta": RIGHT[0].tolist(), "units": ["both"]}, {"theta": RIGHT[1].tolist()}]
    claims = {
        "logic": {"both": "a and b", "y": "a and b"},
        "cases": [{"input": [1, 1], "units": {"both": True}}],
        "ranges": [
            {"input": CORNER, "units": {"both": True}},
            {"input": SQUARE, "rises": "a", "of": "both"},
        ],
    }
    save(path := root / "hidden.yaml", {"exercise": True, **HEAD, "layers": layers, **claims})
    spec = nnspec.load(path)
    assert spec.check()
    verdicts = [result.verdict for result in spec.check(model=function_of(RIGHT))]
    assert verdicts == ["skipped", "holds", "skipped", "skipped", "skipped"]
    for place, status in (("specs", 0), ("wrong", 1)):
        run = cli("check", f"{place}/as_onnx/all.yaml", "--against", path)
        assert run.status == status
        assert "hidden units are left out" in run.out + run.err


def test_pytest(tmp_path):
    specs = [f"{place}/{model}/all.yaml" for place in ("specs", "wrong") for model in MODELS]
    report = tmp_path / "report.xml"
    command = [sys.executable, "-m", "pytest", f"--junitxml={report}", *specs]
    subprocess.run(command, capture_output=True, check=False)
    tests = list(ElementTree.parse(report).iter("testcase"))
    assert len(tests) == len(specs) * len(EVERY_CLAIM)
    for test in tests:
        place, model, *_ = test.get("classname").split(".")
        is_skipped = verdicts_of(model, is_right=True)[name_in(test.get("name"))] == "skipped"
        expected = ["failure"] if place == "wrong" else ["skipped"] if is_skipped else []
        assert [outcome.tag for outcome in test] == expected, test.attrib


@pytest.fixture(scope="module")
def site(root):
    (root / "docs").mkdir()
    (root / "docs/index.md").write_text("# Home\n", encoding="utf-8")
    save(root / "mkdocs.yml", {"site_name": "All", "theme": "material", "plugins": ["nnspec"]})
    build(load_config(str(root / "mkdocs.yml"), strict=True))
    return root / "site"


@pytest.mark.parametrize("model", MODELS)
def test_the_page(site, model):
    (page,) = site.glob(f"**/{model}/all/index.html")
    html = page.read_text(encoding="utf-8")
    assert [name for name in EVERY_CLAIM if name not in html] == []


@pytest.mark.parametrize(("language", "values"), [("en", True), ("zh", False), ("ko", True)])
@pytest.mark.parametrize("model", ["as_layers", "as_runtime"])
def test_a_page_of_refuted_claims(root, model, language, values):
    folder = root / "wrong" / model
    spec = yaml.safe_load((folder / "all.yaml").read_text(encoding="utf-8"))
    del spec["cases"][-1]  # it is marked already
    save(folder / "marked.yaml", {"fails": "it gives the opposite"} | spec)
    fence = f"```nnspec\nspec: marked\nshow: [table, scores, report]\nvalues: {values}\n```"
    configs = {"nnspec.site": {"language": language, "specs": str(folder)}}
    html = markdown(fence, extensions=["nnspec.site"], extension_configs=configs)
    assert {name for name in EVERY_CLAIM if name not in html} <= {"case-fails", "logic"}
    wrong_already = {"en": "wrong already", "zh": "不加噪声就已出错", "ko": "이미 틀린 행"}
    assert wrong_already[language] in html


@pytest.mark.parametrize("name", EVERY_CLAIM)
def test_the_handout_judges_as_the_exercise_does(site, cli, tmp_path, name):
    (page,) = site.glob(f"**/lab/{name}/index.html")
    html = page.read_text(encoding="utf-8")
    assert "quokka" not in html
    for file, content in re.findall(r'download="([^"]+)" href="[^,]+,([^"]+)"', html):
        (tmp_path / file).write_bytes(base64.b64decode(content))
    for thetas, status in ((RIGHT, 0), (WRONG, 1)):
        save(tmp_path / "answer.yaml", HEAD | as_layers(tmp_path, thetas))
        starter = tmp_path / f"{name}-starter.yaml"
        run = cli("check", tmp_path / "answer.yaml", "--against", starter)
        assert run.status == status, run.out + run.err


def test_marking_and_feedback(cli, tmp_path):
    students = {write.__name__: (write, RIGHT) for write in WITH_WEIGHTS}
    students["wrong"] = as_layers, WRONG
    for student, (write_model, thetas) in students.items():
        (folder := tmp_path / "class" / student).mkdir(parents=True)
        answer = HEAD | write_model(folder, thetas)
        for name in EVERY_CLAIM:
            save(folder / f"{name}.yaml", answer)
    grades, feedback = tmp_path / "grades.csv", tmp_path / "feedback"
    options = ["--gradebook", grades, "--feedback", feedback, "--json"]
    run = cli("check", tmp_path / "class", "--against", "specs/lab", *options)

    marks = json.loads(run.out)["files"]
    assert len(marks) == len(students) * len(EVERY_CLAIM)
    for mark in marks:
        is_right = mark["student"] != "wrong"
        assert mark["state"] == ("passed" if is_right else "failed"), mark
        assert [test["passed"] for test in mark["tests"]] == [is_right, is_right], mark
    with grades.open(encoding="utf-8-sig", newline="") as file:
        totals = {row["student"]: float(row["total"]) for row in csv.DictReader(file)}
    assert totals == dict.fromkeys(students, len(EVERY_CLAIM)) | {"wrong": 0}
    pages = {path.stem: path.read_text(encoding="utf-8") for path in feedback.glob("*.html")}
    assert pages.keys() == students.keys()
    assert "wrong already" in pages["wrong"]
    assert "quokka" not in pages["wrong"]
