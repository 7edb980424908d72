"""A site of gates is built by the shared code alone."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import nnspec
from nnspec.features import VIEWS, load
from nnspec.site.fence import FenceRequest

FEATURES = ("exercises", "data", "models", "fit", "diagnosis", "proofs", "functions")
AND = "inputs: 2\nlayers: [{theta: [-30, 20, 20]}]\nlogic: x1 and x2\n"
WRONG = """\
fails: it only adds
inputs: 2
layers: [{theta: [0, 1, 1]}]
cases: [{input: [0, 0], output: 0}]
"""


@pytest.mark.parametrize("name", VIEWS)
def test_every_entry_of_a_view_resolves(name):
    view = VIEWS[name]
    assert callable(load(view.address))
    assert view.digest is None or callable(load(view.digest))
    assert all(hasattr(FenceRequest, option) for option in view.options)


def build_without_features(folder):
    copy = folder / "copy" / "nnspec"
    shutil.copytree(Path(nnspec.__file__).parent, copy)
    for feature in FEATURES:
        shutil.rmtree(copy / feature)
    command = [sys.executable, "-m", "mkdocs", "build", "--strict"]
    environment = os.environ | {"PYTHONPATH": str(copy.parent)}
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


def test_gates_are_published_with_every_shared_view(write, tmp_path):
    write("site_name: T\ntheme: material\nplugins: [nnspec]\n", "mkdocs.yml")
    write(AND, "specs/and.yaml")
    write(WRONG, "specs/wrong.yaml")
    shared = [name for name, view in VIEWS.items() if view.address.startswith("site.")]
    fences = [f"```nnspec\nspec: wrong\nshow: {name}\n```" for name in shared]
    fences.append("```nnspec\nspec: wrong\nshow: playground\ngoal: and\n```")
    write("\n\n".join(fences), "docs/index.md")

    built = build_without_features(tmp_path)
    assert built.returncode == 0, built.stderr
    home = Path("site/index.html").read_text(encoding="utf-8")
    assert all(f'"nn-view nn-{name}"' in home for name in shared)
    assert "<nn-playground" in Path("site/gallery/and/index.html").read_text(encoding="utf-8")


def test_a_broken_gate_is_still_explained(write, tmp_path):
    write("site_name: T\nplugins: [nnspec]\n", "mkdocs.yml")
    write("# Home\n", "docs/index.md")
    write(AND.replace("-30, ", ""), "specs/and.yaml")
    built = build_without_features(tmp_path)
    assert built.returncode != 0
    assert "each row needs 3 numbers" in built.stderr
    assert "Traceback" not in built.stderr
