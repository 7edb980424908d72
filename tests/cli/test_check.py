import json
import os
import subprocess
import sys

import pytest

AND = "inputs: 2\nlayers: [theta: [-30, 20, 20]]\nlogic: x1 and x2\n"
WRONG = AND.replace("-30", "-10")


@pytest.mark.parametrize(
    ("texts", "status"),
    [([AND], 0), ([AND, "name: other"], 0), ([WRONG, AND], 1), (["inputs: [", WRONG, AND], 2), (["a: 1"], 2)],
)
def test_exit_status_and_that_every_file_is_named(write, cli, texts, status):
    for i, text in enumerate(texts):
        write(text, f"specs/{i}.yml")
    run = cli("check")
    assert run.status == status
    assert all(f"{i}.yml" in run.out for i in range(len(texts)))
    assert "\x1b" not in run.out


def test_a_missing_path_is_bad_input(write, cli):
    run = cli("check", write(AND), "absent.yaml")
    assert (run.status, "absent.yaml: cannot be read" in run.out) == (2, True)


def test_wildcards_work_without_a_shell(write, cli):
    write(AND)
    assert cli("check", "*.yaml").status == 0


def test_json(write, cli):
    write(WRONG, "specs/a.yaml")
    write("inputs: 0", "specs/b.yaml")
    write(
        "inputs: 1\nlayers: [{theta: [0, 1e308], activation: linear}]\ncases: [{input: 9, output: 0}]",
        "specs/c.yaml",
    )
    report = json.loads(cli("check", "--json").out, parse_constant=pytest.fail)
    wrong, broken, overflow = report["files"]
    assert (report["passed"], wrong["status"], broken["status"]) == (False, "failed", "error")
    assert [row["input"] for row in wrong["tests"][0]["examples"]] == [[0, 1], [1, 0]]
    assert (1, 9) in [(error["line"], error["column"]) for error in broken["errors"]]
    assert overflow["tests"][0]["verdict"] == "overflow"


@pytest.mark.parametrize("encoding", ["ascii", "cp949", "gbk", "cp1252"])
def test_output_survives_any_encoding_and_titles_stay_text(write, encoding):
    path = write(f'title: "与门 논리곱 \\e[2J"\n{AND}cases: [{{input: [0, 0], output: 1}}]')
    command = [sys.executable, "-m", "nnspec", "check", path]
    run = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": encoding})
    assert (run.returncode, run.stderr) == (1, b"")
    assert b"expected y ~ 1" in run.stdout
    assert b"\x1b" not in run.stdout


def test_a_near_miss_shows_enough_digits(write, cli):
    path = write(
        "inputs: 1\nlayers: [{theta: [0, 1], activation: linear}]\ncases: [{input: 1.0000001, output: ..1}]"
    )
    assert "expected y <= 1, got 1.0000001" in cli("check", path).out


def test_init_makes_a_working_project_and_never_overwrites(write, cli):
    mine = write("site_name: Mine", "new/mkdocs.yml")
    assert cli("init", "new").status == 0
    assert mine.read_text(encoding="utf-8") == "site_name: Mine"
    assert cli("check", "new/specs").status == 0


@pytest.mark.parametrize(
    ("name", "text", "status"),
    [
        ("a.yaml.txt", WRONG, 1),
        ("a.yaml", f"title: A\n---\n{WRONG}", 2),
        ("a.yaml", "- inputs: 2\n- layers: []", 2),
    ],
)
def test_a_spec_does_not_vanish(write, cli, name, text, status):
    write(AND, "specs/right.yaml")
    write(text, f"specs/{name}")
    assert cli("check").status == status


def test_linked_folders_are_followed_once(write, cli, link):
    specs = write(AND, "specs/right.yaml").parent
    link(specs / "more", write(WRONG, "other/wrong.yaml").parent)
    link(specs / "loop", specs)
    assert "1 passed, 1 failed in 2 specs" in cli("check").out
