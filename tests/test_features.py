"""Every entry of the table resolves, and a gate needs none of the features."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import nnspec
from nnspec.features import COMMANDS, PLOTS, READERS, VIEWS, WORDS, load
from nnspec.present.claim_words import ClaimWords
from nnspec.reading.keys import KINDS
from nnspec.site.fence import FenceRequest

SETTINGS = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
LAYERS = SETTINGS["tool"]["importlinter"]["contracts"][0]["layers"]
FEATURES = [name.strip("()") for name in LAYERS[1].split(" | ")]
AND = "inputs: 2\nlayers: [{theta: [-30, 20, 20]}]\nlogic: x1 and x2\n"
WRONG = """\
fails: it only adds
inputs: 2
layers: [{theta: [0, 1, 1]}]
cases: [{input: [0, 0], output: 0}]
"""
LIST_MODULES = """\
import atexit, runpy, sys
atexit.register(lambda: print(*sys.modules))
del sys.argv[0]
runpy.run_module(sys.argv[0], run_name="__main__")
"""


@pytest.mark.parametrize("name", VIEWS)
def test_every_entry_of_a_view_resolves(name):
    view = VIEWS[name]
    assert callable(load(view.address))
    assert view.digest is None or callable(load(view.digest))
    assert all(hasattr(FenceRequest, option) for option in view.options)


def test_every_kind_of_claim_has_a_reader_and_a_writer():
    assert READERS.keys() == KINDS.keys()
    for address in READERS.values():
        assert callable(load(address).read)
        assert callable(load(address).write)


def test_the_words_and_plots_of_claims_resolve():
    nouns = {kind.noun for kind in KINDS.values()}
    assert WORDS.keys() | PLOTS.keys() <= nouns
    assert all(issubclass(load(address), ClaimWords) for address in WORDS.values())
    assert all(callable(load(address)) for address in PLOTS.values())


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_resolves(name):
    module = load(COMMANDS[name].address)
    assert callable(module.configure)
    assert callable(module.run)


@pytest.mark.parametrize("name", nnspec.__all__)
def test_every_public_name_resolves(name):
    assert getattr(nnspec, name).__name__ == name


@pytest.mark.parametrize(
    "command", ["nnspec check", "nnspec show specs/and.yaml", "pytest", "mkdocs build"]
)
def test_a_gate_loads_no_feature(write, command):
    write("site_name: T\ntheme: material\nplugins: [nnspec]\n", "mkdocs.yml")
    write("```nnspec\nspec: and\n```\n", "docs/index.md")
    write(AND, "specs/and.yaml")
    run = subprocess.run(
        [sys.executable, "-c", LIST_MODULES, *command.split()],
        capture_output=True,
        text=True,
        check=True,
    )
    modules = run.stdout.splitlines()[-1].split()
    assert "nnspec.spec" in modules
    assert not {f"nnspec.{feature}" for feature in FEATURES} & set(modules)


def without_features(folder, *command):
    """Runs a module, with a copy of nnspec that lacks the features' folders."""
    copy = folder / "copy" / "nnspec"
    shutil.copytree(Path(nnspec.__file__).parent, copy, ignore=shutil.ignore_patterns("*.pyc"))
    for feature in FEATURES:
        shutil.rmtree(copy / feature, ignore_errors=True)
    return subprocess.run(
        [sys.executable, "-m", *command],
        env=os.environ | {"PYTHONPATH": str(copy.parent)},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )


def build_without_features(folder):
    return without_features(folder, "mkdocs", "build", "--strict")


@pytest.mark.parametrize("command", [("nnspec", "check"), ("pytest", "specs")])
def test_gates_are_judged_and_explained(write, tmp_path, command):
    write(AND, "specs/and.yaml")
    write(AND.replace("and", "or"), "specs/or.yaml")
    run = without_features(tmp_path, *command)
    assert run.returncode == 1
    assert "1 passed" in run.stdout
    assert "2 of 4 rows are wrong" in run.stdout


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
