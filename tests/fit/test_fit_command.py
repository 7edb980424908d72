import errno
import os
import subprocess
import sys

import numpy as np
import pytest

XOR = "inputs: 2\nlogic: x1 xor x2\n"


def cases(key, expected):
    return "inputs: 1\ncases:\n" + "".join(
        f"  - {{input: {x}, {key}: {y}}}\n" for x, y in expected.items()
    )


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (XOR, ["--hidden", "4,3"]),
        (XOR, ["--hidden", "2", "-o", "weights, 1.npz"]),
        (XOR + "ranges: [{input: [0..0.3, 0.7..1], output: 0.5..}]\n", ["--hidden", "4"]),
        ("inputs: 2\nlogic: {sum: x1 xor x2, 'no': x1 and x2}\n", ["--hidden", "3"]),
        (cases("output", {999: 0, 1001: 1}) + "standardize: {mean: 1000, std: 3}\n", []),
        (cases("output", {1: 33.8, 10: 50, 100: 212}), []),
        (cases("output", {1: 0.7311, 0: "0.5000", 3: 0.9526}), []),
        (cases("class", {1: "a", 2: "b", 3: "c"}) + "classes: [a, b, c]\n", []),
        (cases("output", {0: "0, tolerance: 1e-9", 1: 1}), []),
    ],
)
def test_the_printed_block_passes_when_pasted_and_the_seed_decides_it(write, cli, text, options):
    path = write(text, "specs/spec.yaml")
    run = cli("fit", path, "--seed", 3, *options)
    assert (run.status, path.read_text(encoding="utf-8")) == (0, text)
    assert cli("fit", path, "--seed", 3, "--force", *options).out == run.out
    assert cli("check", write(text + run.out, "specs/spec.yaml")).status == 0


def test_xor_is_beyond_one_unit(write, cli):
    run = cli("fit", write(XOR))
    assert (run.status, "no single unit" in run.out, run.out.count("x1=")) == (1, True, 4)


def test_a_failed_search_is_not_called_impossible_and_writes_nothing(write, cli, tmp_path):
    run = cli("fit", write(XOR), "--hidden", 1, "-o", "w.npz")
    assert run.status == 1
    assert "not found" in run.out
    assert "--hidden 2" in run.out
    assert "impossible" not in run.out
    assert not (tmp_path / "w.npz").exists()


def test_no_file_is_overwritten_unasked(write, cli):
    mine = write("mine", "w.npz")
    run = cli("fit", write(XOR), "--hidden", 2, "-o", mine)
    assert (run.status, "--force" in run.err, mine.read_bytes()) == (2, True, b"mine")


def test_a_missing_extra_is_named(write, cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "scipy.optimize", None)
    run = cli("fit", write(XOR))
    assert (run.status, "nnspec[fit]" in run.err) == (2, True)


def test_layers_that_wait_for_their_file_are_no_obstacle(write, cli):
    path = write(
        XOR + "layers: [theta: {file: w.npz, name: theta1}, theta: {file: w.npz, name: theta2}]"
    )
    for force in ([], ["--force"]):
        assert cli("fit", path, "--hidden", 2, "-o", "w.npz", *force).status == 0
    assert cli("check", path).status == 0


def test_an_array_of_outputs_gives_their_number_and_is_never_overwritten(write, cli):
    path = write("inputs: 1\ndata: [{file: rows.npz, input: X, output: Y}]")
    np.savez("rows.npz", X=[[0], [1], [2]], Y=[[0, 1], [1, 1], [1, 0]])
    assert cli("fit", path).out.count("[") == 3
    assert cli("fit", path, "-o", "rows.npz", "--force").status == 2
    with np.load("rows.npz") as kept:
        assert kept.files == ["X", "Y"]


def test_a_conflict_of_classes_names_them(write, cli):
    path = write(cases("class", {0: "cat", 1: "dog", 2: "cat"}) + "classes: [cat, dog]")
    assert "x1=1: class dog" in cli("fit", path).out


@pytest.mark.parametrize(
    "arrays",
    [
        {"X": np.ones((3, 2)), "Y": np.ones((3, 1))},
        {"theta1": np.ones((2, 3)), "rows": np.ones((1, 3))},
        {"theta1": np.ones((2, 3)), "theta2": np.ones((2, 2))},
        {"theta1": np.ones((2, 3), np.float32)},
        {"theta2": np.ones((2, 3))},
    ],
)
@pytest.mark.parametrize("layers", ["", "layers: [theta: {file: mine.npz, name: absent}]"])
def test_force_replaces_nothing_but_fitted_weights(write, cli, tmp_path, arrays, layers):
    np.savez("mine.npz", **arrays)
    before = (tmp_path / "mine.npz").read_bytes()
    assert cli("fit", write(XOR + layers), "--hidden", 2, "-o", "mine.npz", "--force").status == 2
    assert (tmp_path / "mine.npz").read_bytes() == before


def test_a_full_disk_leaves_the_old_weights(write, cli, tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    command = ["fit", write(XOR), "--hidden", 2, "-o", "w.npz"]
    cli(*command)
    before = (tmp_path / "w.npz").read_bytes()
    assert "--force" in cli(*command).err
    monkeypatch.setattr("os.fsync", full)
    run = cli(*command, "--force", "--seed", 1)
    assert (run.status, run.out, "free some space" in run.err) == (2, "", True)
    assert (tmp_path / "w.npz").read_bytes() == before


@pytest.mark.parametrize(
    ("false", "true", "status"),
    [("..0.5", "0.5..", 1), ("0..0.5", "0.5..1", 2), ("..0", "0..", 2), ("..0.6", "0.4..", 2)],
)
def test_one_unit_never_solves_xor(write, cli, false, true, status):
    rows = {"[0, 0]": false, "[0, 1]": true, "[1, 0]": true, "[1, 1]": false}
    run = cli("fit", write(cases("output", rows).replace("inputs: 1", "inputs: 2")))
    assert (run.status, "theta" in run.out) == (status, False)


def test_the_block_is_utf8_whatever_the_console(write):
    command = [sys.executable, "-m", "nnspec", "fit", write("inputs: 2\nlogic: {与: x1 and x2}")]
    run = subprocess.run(
        command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp949"}
    )
    assert "units: [与]" in run.stdout.decode()


def test_an_exercises_limit_on_hidden_units_is_kept(write, cli):
    path = write(XOR + "exercise: {hidden_units: 2}")
    assert [cli("fit", path, "--hidden", units).status for units in (2, 3)] == [0, 2]
