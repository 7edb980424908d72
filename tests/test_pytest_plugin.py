"""Real pytest, on sample projects that have no conftest."""

import os
import sys
from xml.etree import ElementTree

import pytest
from onnx.parser import parse_model  # here, since pytester unloads whatever a test imports

GATE = """\
title: AND gate
inputs: [x1, x2]
layers:
  - theta: [[%d, 20, 20]]
cases:
  - {input: [0, 0], output: 0}
  - {input: [0, 1], output: 0}
  - {input: [0, 1], output: ..1}
  - {name: "both, on::甲", input: [1, 1], output: 1}
logic: x1 and x2
"""
RIGHT, WRONG = GATE % -30, GATE % -10
FOREIGN = "openapi: 3.0.0\npaths: !Ref {a: 1, a: 2}\n---\nmore: 1\n"


@pytest.fixture
def project(pytester):
    def project(**files):
        for name, text in files.items():
            path = pytester.path / f"{name.replace('__', '/')}.yaml"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        return pytester.runpytest_subprocess

    return project


def test_ids_are_readable_unique_and_selectable(project):
    run = project(specs__and=RIGHT)
    names = ["case[0_0]", "case[0_1]", "case[0_1]-2", "case[both_on_甲]", "logic[y]"]
    assert run("--collect-only", "-q").outlines[:5] == [f"specs/and.yaml::{name}" for name in names]
    run("-k", "case[0_1] or logic").assert_outcomes(passed=3, deselected=2)
    run("specs/and.yaml::case[both_on_甲]").assert_outcomes(passed=1)


def test_a_failure_shows_the_spec_and_no_python(project, pytester):
    run = project(specs__and=WRONG)
    result = run("--junitxml=report.xml")
    result.assert_outcomes(passed=3, failed=2)
    result.stdout.fnmatch_lines(
        [
            "specs?and.yaml:7: AND gate, input x1=0 x2=1",
            "  expected y ≈ 0 (within 0.01), got 0.99995",
            "  z = -10 + 20·0 + 20·1 = 10",
            "  tolerance: the default for a number typed as 0",
            "specs?and.yaml:10: AND gate, y = x1 and x2",
            "  2 of 4 rows are wrong",
        ]
    )
    result.stdout.no_fnmatch_line("*.py*")
    assert len(ElementTree.parse(pytester.path / "report.xml").findall(".//failure")) == 2
    run("-x").assert_outcomes(passed=1, failed=1)


@pytest.mark.parametrize("workers", ["0", "2"])
def test_broken_specs_fail_and_foreign_files_are_listed(project, workers):
    run = project(
        specs__and=RIGHT,
        specs__misspelt=RIGHT.replace("logic", "logik"),
        specs__deep__colons="inputs：2\nlogic：x1",
        specs__syntax="[",
        specs__api=FOREIGN,
        elsewhere=WRONG,
    )
    result = run("-n", workers)
    result.assert_outcomes(passed=5, failed=3)
    result.stdout.fnmatch_lines_random(
        ["*misspelt.yaml:10:1: *'logic'*", "nnspec skipped specs?api.yaml*"]
    )


def test_other_folders_by_option_or_by_name(project, pytester):
    run = project(tests__nets__and=RIGHT, loose=RIGHT)
    for folder in ("NETS", "./tests/nets", r"tests\nets", pytester.path / "tests", 'nets, "tests"'):
        pytester.makeini(f"[pytest]\nnnspec_folders = {folder}")
        run().assert_outcomes(passed=5)
    run("loose.yaml").assert_outcomes(passed=5)


def test_a_project_that_lives_under_a_folder_named_specs_is_left_alone(project, pytester):
    run = project(specs__project__config="data: 1")
    (pytester.path / "specs/project/pytest.ini").touch()
    assert run("specs/project").ret == pytest.ExitCode.NO_TESTS_COLLECTED


def test_specs_that_the_settings_hide_are_named(project, pytester):
    run = project(specs__build__and=WRONG)
    pytester.makepyfile(**{"tests/test_it": "def test_it(): pass"})
    for paths in ([], ["specs"]):
        run(*paths).stdout.fnmatch_lines(["*specs?build did not run; norecursedirs*"])
    run("-o", "testpaths=tests").stdout.fnmatch_lines(
        ["*specs did not run; add that folder to testpaths"]
    )


def test_a_project_without_specs_imports_no_numpy(project, pytester):
    pytester.makepyfile("import sys\ndef test_it(): assert 'numpy' not in sys.modules")
    project(specs__api=FOREIGN)().assert_outcomes(passed=1)


def test_collection_judges_nothing_and_opens_no_data(project, pytester):
    (pytester.path / "rows.csv").write_bytes(b"\xff")
    run = project(specs__and=RIGHT + "data: [{file: ../rows.csv, output: y}]")
    assert "data[" in run("--collect-only", "-q").outlines[5]
    run().assert_outcomes(passed=5, failed=1)


@pytest.mark.parametrize("workers", ["0", "1"])
def test_a_failure_stays_readable_on_an_ascii_console(project, monkeypatch, workers):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    result = project(specs__and=WRONG)("-n", workers)
    assert r"  expected y \u2248 0 (within 0.01), got 0.99995" in result.outlines


def test_the_process_is_left_as_it_was(project, pytester):
    project(specs__and=RIGHT)
    state = "gc.get_freeze_count(), sys.stdout.errors"
    script = (
        f"import gc, sys, pytest; before = {state}; "
        f"assert not pytest.main([]) and before == ({state})"
    )
    assert pytester.runpython_c(script).ret == 0


@pytest.mark.parametrize("python_test", ["a_test", "tests/test_it"])
def test_last_failed_reruns_specs_beside_python_tests(project, pytester, python_test):
    run = project(specs__and=WRONG, specs__broken="inputs: [")
    pytester.makepyfile(**{python_test: "def test_it(): assert False"})
    run().assert_outcomes(passed=3, failed=4)
    for _ in range(2):
        run("--lf").assert_outcomes(failed=4)


def test_a_configured_folder_must_exist(project, pytester):
    run = project(**{"a__b__c__my nets__and": RIGHT})
    pytester.makepyprojecttoml('[tool.pytest.ini_options]\nnnspec_folders = ["my nets"]')
    run().assert_outcomes(passed=5)
    result = run("-o", "nnspec_folders=a networks")
    assert (result.ret, "'networks'" in result.stderr.str()) == (pytest.ExitCode.USAGE_ERROR, True)


def test_misnamed_specs_and_dead_links_fail_but_lock_files_do_not(project, pytester, link):
    run, specs = project(specs__and=RIGHT, **{"specs__~$and": "\0"}), pytester.path / "specs"
    (specs / "b.ymal").write_text(RIGHT, encoding="utf-8")
    for name in (".#and.yaml", "gone.yaml", "gone"):
        link(specs / name, specs / "absent")
    run().assert_outcomes(passed=5, failed=3)
    run("specs/and.yaml").assert_outcomes(passed=5)


def test_a_locked_folder_fails_and_the_rest_run(project, pytester):
    run, locked = (
        project(specs__and=RIGHT, specs__locked__and=RIGHT),
        pytester.path / "specs/locked",
    )
    locked.chmod(0)
    if os.access(locked, os.R_OK):
        pytest.skip("permissions do not bind this user")
    result = run()
    locked.chmod(0o700)
    result.assert_outcomes(passed=5, failed=1)
    result.stdout.fnmatch_lines(["specs?locked: cannot be read*"])


@pytest.mark.parametrize(("more", "passed"), [("", 0), ("cases: [{input: 1, output: 1}]", 1)])
def test_a_skipped_claim_is_no_pass_here_or_on_the_command_line(project, pytester, more, passed):
    graph = (
        '<ir_version: 8, opset_import: ["": 17]> '
        "same (float[N, 1] x) => (float[N, 1] y) {y = Relu(x)}"
    )
    (pytester.path / "same.onnx").write_bytes(parse_model(graph).SerializeToString())
    spec = "model: ../same.onnx\nruntime: onnxruntime\nranges: [{input: 0..1, output: -1..2}]\n"
    result = project(specs__same=spec + more)()
    result.assert_outcomes(passed=passed, failed=1 - passed, skipped=1)
    run = pytester.run(sys.executable, "-m", "nnspec", "check")
    assert (result.ret, run.ret) == (1 - passed, 1 - passed)
    assert f"{passed} passed, 0 failed, 1 skipped" in run.stdout.str()
