"""YAML with none of our keys, under `nnspec check` and pytest alike."""

import subprocess
import sys

import pytest

AND = "inputs: 2\nlayers: [theta: [-30, 20, 20]]\nlogic: x1 and x2\n"
GUESSED = "name: OR\nweights: [-10, 20, 20]\ntests: [[0, 0, 0]]\n"


@pytest.fixture
def both(write, cli):
    """Writes these files. Gives the status and the output of `nnspec check`, then of pytest."""

    def both(files, *paths):
        for name, text in files.items():
            write(text, name)
        check = cli("check", *paths)
        command = [sys.executable, "-m", "pytest", *paths]
        run = subprocess.run(command, capture_output=True, encoding="utf-8")
        return (check.status, run.returncode), (check.out, run.stdout)

    return both


@pytest.mark.parametrize(
    ("spec", "stray", "text"),
    [
        ("specs/and.yaml", "specs/or.yaml", GUESSED),
        ("specs/and.yaml", "specs/new/or.yml", GUESSED),
        ("specs/old/and.yaml", "specs/new/or.yaml", GUESSED),
        ("specs/and.yaml", "specs/or.yaml", "- name: OR\n"),
        ("specs/and.yaml", "specs/or.yaml", ""),
        ("specs/and.yaml", "specs/or.yaml", "$schema: nnspec.schema.json\n" + GUESSED),
    ],
)
def test_among_specs_it_fails_and_says_what_a_spec_needs(both, spec, stray, text):
    statuses, outputs = both({spec: AND, stray: text})
    assert statuses == (2, 1)
    assert all("A spec needs 'inputs' and 'layers'" in output for output in outputs)


def test_it_fails_also_where_it_is_named(both):
    statuses, _ = both({"and.yaml": AND, "or.yaml": GUESSED}, "and.yaml", "or.yaml")
    assert statuses == (2, 1)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("api.yaml", "openapi: 3.1.0"),
        ("a.yaml", "$schema: other.json\nname: a"),
        ("pod.yaml", "kind: Pod\napiVersion: v1"),
        ("map.yaml", "kind: ConfigMap\napiVersion: v1\ndata: {a: b}"),
        (".meta.yml", "title: Gates"),
    ],
)
def test_a_file_that_says_what_it_is_is_listed(both, name, text):
    statuses, outputs = both({"specs/and.yaml": AND, f"specs/{name}": text})
    assert statuses == (0, 0)
    assert all(name in output for output in outputs)


@pytest.mark.parametrize("keys", ["inputs: 2\nlogic: x1", "model: a.onnx\ndata: [file: a.csv]"])
def test_a_spec_is_not_skipped_for_naming_a_schema(both, keys):
    statuses, _ = both({"specs/and.yaml": AND, "specs/a.yaml": f"$schema: s.json\n{keys}"})
    assert statuses == (2, 1)


def test_a_folder_with_no_spec_is_left_alone(both):
    files = {"nets/specs/and.yaml": AND, "api/specs/user.yaml": GUESSED, "compose.yaml": "a: 1"}
    statuses, _ = both(files, ".")
    assert statuses == (0, 0)
