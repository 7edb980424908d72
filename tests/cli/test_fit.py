import sys

import pytest

XOR = "inputs: 2\nlogic: x1 xor x2\n"


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (XOR, ["--hidden", "4,3"]),
        (XOR, ["--hidden", "2", "-o", "weights, 1.npz"]),
        (XOR + "ranges: [{input: [0..0.3, 0.7..1], output: 0.5..}]\n", ["--hidden", "4"]),
        ("inputs: 2\nlogic: {sum: x1 xor x2, 'no': x1 and x2}\n", ["--hidden", "3"]),
        (
            "inputs: 1\nstandardize: {mean: 1000, std: 3}\ncases: [{input: 999, output: 0}, {input: 1001, output: 1}]\n",
            [],
        ),
        (
            "inputs: 1\ncases: [{input: 1, output: 33.8}, {input: 10, output: 50}, {input: 100, output: 212}]\n",
            [],
        ),
        (
            "inputs: 1\ncases: [{input: 1, output: 0.7311}, {input: 0, output: 0.5000}, {input: 3, output: 0.9526}]\n",
            [],
        ),
        (
            "inputs: 1\nclasses: [a, b, c]\ncases: [{input: 1, class: a}, {input: 2, class: b}, {input: 3, class: c}]\n",
            [],
        ),
        ("inputs: 1\ncases: [{input: 0, output: 0, tolerance: 1e-9}, {input: 1, output: 1}]\n", []),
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
