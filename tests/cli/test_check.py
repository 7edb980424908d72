import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

AND = "inputs: 2\nlayers: [theta: [-30, 20, 20]]\nlogic: x1 and x2\n"
WRONG = AND.replace("-30", "-10")


@pytest.mark.parametrize(
    ("texts", "status"),
    [
        ([AND], 0),
        ([AND, "openapi: 3"], 0),
        ([WRONG, AND], 1),
        (["inputs: [", WRONG, AND], 2),
        (["a: 1"], 2),
    ],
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
        "inputs: 1\nlayers: [{theta: [0, 1e308], activation: linear}]\n"
        "cases: [{input: 9, output: 0}]",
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
    run = subprocess.run(
        command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": encoding}
    )
    assert (run.returncode, run.stderr) == (1, b"")
    assert "expected y ≈ 1".encode(encoding, "backslashreplace") in run.stdout
    assert b"\x1b" not in run.stdout


def test_a_near_miss_shows_enough_digits(write, cli):
    path = write(
        "inputs: 1\nlayers: [{theta: [0, 1], activation: linear}]\n"
        "cases: [{input: 1.0000001, output: ..1}]"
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


@pytest.mark.parametrize(
    "name",
    ["b.ymal", "b.yam", "b.YAMl.", "b", "b.txt", "b。yaml", "b,yml", "b.yaml (1)", "b.yaml.rtf"],
)
def test_a_misnamed_spec_is_bad_input_unless_it_is_named(write, cli, name):
    write(AND, "specs/right.yaml")
    path = write(f"\ufeff# mine\r\n\r\n{AND}", f"specs/{name}")
    run = cli("check")
    assert (run.status, "looks like a spec" in run.out) == (2, True)
    assert cli("check", path).status == 0


@pytest.mark.parametrize(
    ("name", "text", "status"),
    [
        ("b.ymal", "model: net.onnx\ndata: [{file: a.csv}]", 2),
        ("b.json", json.dumps({"inputs": 1, "layers": []}), 2),
        ("b.json", json.dumps({"model": "T", "data": []}), 0),
        ("README.md", f"---\ntitle: Specs\n---\n```\n{AND}```", 0),
        ("notes.txt", f"Try this:\n{AND}", 0),
        ("rows.csv", "inputs,data\n1,2", 0),
        *(
            (name, WRONG, 0)
            for name in ("a.yaml~", "#a.yaml#", ".#a.yaml", "~$a.yaml", "a.yaml.bak")
        ),
    ],
)
def test_other_files_beside_the_specs(write, cli, name, text, status):
    write(AND, "specs/right.yaml")
    write(text, f"specs/{name}")
    assert cli("check").status == status


@pytest.mark.parametrize(("name", "status"), [(".#right.yaml", 0), ("gone.yaml", 2), ("gone", 2)])
def test_links_that_lead_nowhere(write, cli, link, name, status):
    specs = write(AND, "specs/right.yaml").parent
    link(specs / name, specs / "absent")
    assert cli("check").status == status


def test_a_folder_that_cannot_be_listed_is_bad_input(write, cli, monkeypatch):
    def scandir(path, real=os.scandir):
        if Path(path).name == "locked":
            raise PermissionError(errno.EACCES, "Permission denied", path)
        return real(path)

    write(AND, "specs/right.yaml")
    write(AND, "specs/locked/right.yaml")
    monkeypatch.setattr(os, "scandir", scandir)
    run = cli("check")
    assert (run.status, "locked: cannot be read" in run.out, "1 passed" in run.out) == (
        2,
        True,
        True,
    )


def test_a_locked_folder_is_bad_input(write, cli):
    write(AND, "specs/right.yaml")
    locked = write(WRONG, "specs/locked/wrong.yaml").parent
    locked.chmod(0)
    if os.access(locked, os.R_OK):
        pytest.skip("permissions do not bind this user")
    runs = [cli("check"), cli("check", locked / "wrong.yaml"), cli("init", locked)]
    locked.chmod(0o700)
    assert [(run.status, "denied" in run.out + run.err) for run in runs] == [(2, True)] * 3


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="it needs Linux's full disk")
@pytest.mark.parametrize(
    ("redirection", "status", "said"),
    [
        (">/dev/full", 2, "No space"),
        (">&-", 2, "closed"),
        (">/dev/full 2>&1", 2, ""),
        ("2>&-", 0, ""),
    ],
)
def test_output_that_cannot_be_written(write, redirection, status, said):
    write(AND, "specs/right.yaml")
    command = ["sh", "-c", f'"$0" -m nnspec check {redirection}', sys.executable]
    run = subprocess.run(command, capture_output=True, text=True)
    assert (run.returncode, said in run.stderr, "Traceback" in run.stderr) == (status, True, False)


@pytest.mark.parametrize("newline", [r"\n", r"\r", r"\L", r"\N"])
@pytest.mark.parametrize(
    "text",
    [
        f"title: %s\n{WRONG}",
        f"fails: %s\n{WRONG}",
        f"fails: %s\n{AND}",
        f"%s: 1\n{AND}",
        AND + "cases: [{name: %s, input: [0, 0], output: 1}]",
        AND + "data: [{file: %s, output: y}]",
    ],
)
def test_a_users_text_starts_no_line(write, cli, text, newline):
    run = cli("check", write(text % f'"a{newline}ok forged"'))
    assert "forged" in run.out
    assert not any(line.lstrip().startswith("ok forged") for line in run.out.splitlines())


@pytest.mark.skipif(os.name == "nt", reason="Windows allows no such name")
@pytest.mark.parametrize("text", [AND, WRONG, "inputs: [", "a: 1"])
def test_a_files_name_starts_no_line(write, cli, text):
    write(text, "specs/a\nok forged.yaml")
    out = cli("check").out
    assert ("forged" in out, "\nok forged" in out) == (True, False)


@pytest.mark.parametrize(
    ("config", "is_advised"),
    [
        ("site_name: nnspec", True),
        ("plugins: [search, nnspec]", False),
        ("plugins:\n  - nnspec:\n", False),
    ],
)
def test_init_hides_no_file_and_asks_for_the_plugin(write, cli, tmp_path, config, is_advised):
    write(config, "mkdocs.yaml")
    write("# Mine", "docs/README.md")
    assert ("add nnspec to the plugins in mkdocs.yaml" in cli("init").out) == is_advised
    assert {path.name for path in tmp_path.rglob("*.*")} == {"mkdocs.yaml", "README.md", "and.yaml"}


@pytest.mark.parametrize(
    ("code", "status"),
    [
        ("def f(x): print('noise'); return x.min(axis=1)", 0),
        ("def f(x): return x.max(axis=1)", 1),
        ("def f(x): return 1 / 0", 1),
        ("f = 3", 2),
    ],
)
def test_a_function_in_place_of_the_network(write, cli, code, status):
    write(f"print('noise')\n{code}", "mine.py")
    run = cli("check", write("inputs: 2\nlogic: x1 and x2"), "--model", "mine.py:f", "--json")
    assert (run.status, json.loads(run.out)["passed"], "noise" in run.err) == (
        status,
        status == 0,
        True,
    )


def test_a_function_that_cannot_be_imported_is_bad_input(write, cli):
    write("1 / 0", "mine.py")
    run = cli("check", write(AND), "--model", "mine.py:f")
    assert (run.status, run.err.splitlines()[-1]) == (2, "ZeroDivisionError: division by zero")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.ymal", b"name: a\ninputs: 1\nlogic: x1"),
        ("a.txt", b"exercise: true\ninputs: 1\nlogic: x1"),
        ("a.txt", b"model: a.onnx\ncases: []"),
        ("a.ymal", "inputs: 1\nlogic: x1".encode("utf-16")),
    ],
)
def test_a_misnamed_spec_is_found_whatever_it_begins_with(cli, write, name, content):
    write(content, f"specs/{name}")
    assert "its name hides it" in cli("check").out


def test_a_named_folder_without_specs_is_not_passed_over(cli, write):
    write("", "empty/notes.md")
    run = cli("check", write("inputs: 1\nlayers: [theta: [-10, 20]]\nlogic: x1"), "empty")
    assert (run.status, "empty: no spec found" in run.out) == (2, True)
