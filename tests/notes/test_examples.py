"""What the chapters tell a reader to type does what they say."""

import shlex
import subprocess
import sys
from textwrap import dedent

import pytest

import nnspec
from nnspec.diagnosis.explainer import words
from tests.notes.pages import DOCS, LANGUAGES, ROOT, fences
from tests.notes.working import thetas

ANSWER_SHEET = dedent(fences("05-gates", "yaml")[0])
UNIT = "  - theta: [[0, 0, 0]]\n"


def test_the_forward_function_agrees_with_the_engine():
    names = {}
    exec(fences("04-forward-propagation", "python")[0], names)
    network = nnspec.load(ROOT / "specs" / "three-three-one.yaml").network
    for x in ([2, 1, 3], [0.5, -1.5, 0]):
        assert names["forward"](thetas("three-three-one"), x) == pytest.approx(network(x))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_starter_is_unfinished_and_the_answer_finishes_it(write, cli, language):
    (command,) = fences("04-forward-propagation", "console")
    starter = DOCS / "notes" / f"predict.{language}.py".replace(".en", "")
    write(starter.read_bytes(), "predict.py")
    unfinished = cli(*command.split()[1:], "--language", language)
    assert unfinished.status == 1
    assert words()["unfinished"][language] in unfinished.out
    for code in fences("04-forward-propagation", "python"):  # `forward`, then the answer
        write(b"import numpy as np\n" + dedent(code).encode(), "predict.py")
        assert cli(*command.split()[1:]).status == 0


@pytest.mark.parametrize(
    ("chapter", "layers", "status"),
    [
        ("05-gates", [[[0, 0, 0]]], 1),
        ("05-gates", [[[3, -2, -2]]], 0),  # small weights give the same line
        ("05-gates", [[[30, -20, -20]]], 0),
        ("06-xor", [[[-10, 20, 20]]], 1),
        ("06-xor", [[[30, -20, -20], [-10, 20, 20]], [[-30, 20, 20]]], 0),
        ("06-xor", [[[-30, 20, 20], [10, -20, -20]], [[10, -20, -20]]], 0),
    ],
)
def test_the_command_marks_a_readers_answer(tmp_path, chapter, layers, status):
    program, command, answer, option, exercise = shlex.split(fences(chapter, "console")[0])
    assert UNIT in ANSWER_SHEET
    filled_in = ANSWER_SHEET.replace(UNIT, "".join(f"  - theta: {theta}\n" for theta in layers))
    (tmp_path / answer).write_text(filled_in, encoding="utf-8")
    arguments = [sys.executable, "-m", program, command, answer, option, ROOT / exercise]
    assert subprocess.run(arguments, cwd=tmp_path, capture_output=True).returncode == status


def test_the_training_command_is_the_one_that_made_the_weights():
    (command,) = fences("09-digits", "console")
    assert command in (ROOT / "specs" / "digits-training.yaml").read_text(encoding="utf-8")
