"""The manual's examples, run in order in an empty folder.

A fence with a `title` writes that file, and a `console` fence runs its commands.
A `pycon` fence is a doctest.
A command must exit with 0, unless `$ echo $?` after it shows another status.
"""

import doctest
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import nnspec

ROOT = Path(__file__).parents[1]
FENCE = re.compile(r'^(`{3,})(\w+)(?: title="([^"]+)")?\n(.*?)^\1$', re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ (.*)\n((?:[^$\n].*\n|\n)*)(?:\$ echo \$\?\n(\d+)\n)?", re.MULTILINE)
PAGES = [
    p
    for p in sorted(ROOT.glob("docs/manual/*.md"))
    if "." not in p.stem and "```console" in p.read_text(encoding="utf-8")
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_examples(page, write):
    for _, language, title, body in FENCE.findall(page.read_text(encoding="utf-8")):
        if title:
            write(body, title)
        elif language == "pycon":
            example = doctest.DocTestParser().get_doctest(body, {}, page.name, None, 0)
            assert doctest.DocTestRunner().run(example).failed == 0
        elif language == "console":
            for command, shown, status in COMMAND.findall(body):
                run_and_compare(command, shown, int(status or 0))


def run_and_compare(command, shown, status):
    run = subprocess.run(
        [sys.executable, "-m", *shlex.split(command)],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PYTHONIOENCODING": "utf-8"},
    )
    assert run.returncode == status, f"{command}\n{run.stdout}{run.stderr}"
    output = (run.stdout + run.stderr).replace(os.sep, "/")
    assert doctest.OutputChecker().check_output(f"...{shown}...", output, doctest.ELLIPSIS), output


NUMBERS = re.compile(r"^\| ([\d.]+) \| `(output: .*)` \| \*\*(Passes|Fails)", re.MULTILINE)


def test_the_table_of_numbers_gives_the_real_outcomes(write):
    rows = NUMBERS.findall((ROOT / "docs/manual/spec.md").read_text(encoding="utf-8"))
    assert {outcome for _, _, outcome in rows} == {"Passes", "Fails"}
    identity = "inputs: 1\nlayers: [{theta: [0, 1], activation: linear}]\n"
    for value, expected, outcome in rows:
        spec = nnspec.load(write(f"{identity}cases: [{{input: {value}, {expected}}}]"))
        assert spec.check().passed == (outcome == "Passes"), expected


def test_the_api_page_lists_the_public_names():
    page = (ROOT / "docs/manual/api.md").read_text(encoding="utf-8")
    assert sorted(re.findall(r"^::: nnspec\.(\w+)", page, re.MULTILINE)) == sorted(nnspec.__all__)
    assert all(getattr(nnspec, name).__doc__ for name in nnspec.__all__)


def test_the_readmes_spec_passes(write):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    (spec,) = [body for _, language, _, body in FENCE.findall(readme) if language == "yaml"]
    assert nnspec.load(write(spec)).check()
