"""Files as students write them, and the words that they get back."""

import builtins
import re
import sys
import threading
from pathlib import Path

import pytest

from nnspec.diagnosis.diagnose import check_code
from nnspec.diagnosis.explainer import words
from nnspec.mistakes import catalogue
from nnspec.words import LANGUAGES
from tests.diagnosis.solutions import Convention

RIGHT = Convention().source()
CALL = "predict(G1, G2, np.ones((2, 3)))\n"
SCRIPT = """
import argparse, sys
argparse.ArgumentParser().parse_args()
print("Loading", open("data.txt").read())
input("Press enter")
sys.exit()
"""


@pytest.mark.parametrize(
    "code",
    [
        RIGHT + SCRIPT,
        RIGHT + "import os\nos._exit(0)",
        "\ufeff# 预测\n" + RIGHT.replace("\n", "\r\n"),
        RIGHT.replace("def predict", "def feed_forward"),
        RIGHT.replace("def predict", "def mine"),
        Convention().source(before="from sibling import sigmoid; print('Loading'); input()"),
        Convention().source(z2="a1 * T1.T", z3="a2 * T2.T") + "# call it with np.matrix",
    ],
)
def test_a_right_file_passes_in_silence(write, cli, code):
    write(code.encode(), "work/ex3.py")
    write("digits", "work/data.txt")
    write("import numpy as np\ndef sigmoid(z): return 1 / (1 + np.exp(-z))", "work/sibling.py")
    before = sys.stdout, sys.stdin, builtins.input, list(sys.path), Path.cwd()
    run = cli("check-code", "work/ex3.py")
    assert (run.status, run.err) == (0, "")
    assert "Loading" not in run.out
    assert (sys.stdout, sys.stdin, builtins.input, sys.path, Path.cwd()) == before


@pytest.mark.parametrize(
    ("code", "argument", "message"),
    [
        (RIGHT, "absent.py", "no Python file"),
        (RIGHT, "notes.ipynb", "no Python file|notebook"),
        (RIGHT, "ex3.py:guess", "no function `guess`.*predict"),
        ("", "ex3.py", "no function `predict`"),
        ("def predict(X): ...", "ex3.py", "add a line that calls `predict`"),
        ("def predict(W1, b1, W2, b2, X): ...", "ex3.py", "biases in its first column"),
        ("x = 1\nprint 'x'", "ex3.py", "ex3.py:2: print 'x'.*Python 2"),
        ("import absent", "ex3.py", "ex3.py:1: import absent.*beside it"),
        ("raise SystemExit('no data')", "ex3.py", "SystemExit: no data"),
        (RIGHT.encode("utf-16"), "ex3.py", "cannot be imported"),
    ],
)
def test_code_that_cannot_be_tested(write, cli, code, argument, message):
    write(code, "ex3.py")
    run = cli("check-code", argument)
    assert run.status == 2
    assert re.search(message, run.err, re.DOTALL)


@pytest.mark.parametrize(
    ("code", "status"),
    [
        (RIGHT + "data = np.load('absent.npy')\nprint(data)", 0),
        ("import absent\n" + RIGHT, 0),
        (RIGHT + "open('absent')\n" + Convention().source(z2="-a1 @ T1.T"), 1),
        (RIGHT + "sigmoid = np.load('absent.npy')", 2),
        (RIGHT + "from absent import sigmoid", 2),
        (RIGHT + "open('absent')\npredict = print(predict)", 2),
    ],
    ids=range(6),
)
def test_a_script_is_tested_without_what_it_lacks(write, cli, code, status):
    results = write("kept", "results.txt")
    write(code + "\nfile = open('results.txt', 'w')", "ex3.py")
    run = cli("check-code", "ex3.py")
    assert run.status == status
    assert re.search(r"ex3.py:\d+: .*absent", run.out + run.err)
    assert results.read_text() == "kept"


def test_an_exception_shows_the_students_line_and_no_other(write, cli):
    write(Convention().source(z3="np.hstack([a2, T2[0]])") + CALL, "ex3.py")
    run = cli("check-code", "ex3.py")
    assert run.status == 1
    assert re.findall(r"\S+\.py:\d+.*", run.out) == ["ex3.py:22: z3 = np.hstack([a2, T2[0]])"]
    assert "a2.shape = (2, 6), T2.shape = (4, 6)" in run.out


@pytest.mark.parametrize(
    ("code", "status"),
    [(Convention().source(before="while True: pass"), 1), ("while True: pass", 2)],
)
def test_an_endless_loop_is_shown_and_stopped(write, cli, code, status):
    write(code, "ex3.py")
    threads = set(threading.enumerate())
    run = cli("check-code", "ex3.py", "--timeout", 0.2)
    assert run.status == status
    assert re.search(r"ex3.py:\d+: while True: pass", run.out + run.err)
    for thread in set(threading.enumerate()) - threads:
        thread.join(10)
        assert not thread.is_alive()


@pytest.mark.parametrize("line", ["raise SystemExit", "import os; os._exit(0)"])
def test_leaving_the_program_is_no_pass(line):
    assert check_code(Convention().function(before=line)).status == 2


def test_a_result_in_place_of_the_function():
    assert "without calling it" in repr(check_code([1, 2]))


def test_the_students_text_stays_text_in_a_notebook():
    page = check_code(Convention().function(before="raise ValueError('<img src=x>')"))._repr_html_()
    assert "<img" not in page
    assert "&lt;img src=x&gt;" in page


@pytest.mark.parametrize(("language", "script"), [("zh", "[一-鿿]"), ("ko", "[가-힣]")])
def test_every_text_is_translated(language, script):
    for key, texts in words().items():
        if key in ("sections", "then"):  # a table, and an arrow
            continue
        assert re.search(script, texts[language]), key
        assert set(re.findall(r"{\w+}", texts[language])) == set(
            re.findall(r"{\w+}", texts["en"])
        ), key
    text = repr(check_code(Convention().function(a2="sigmoid(front(z2))"), language=language))
    assert catalogue.words()["bias_through_sigmoid"]["long"][language] in text


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_section_to_reread_is_in_the_notes(language):
    for section in {*words()["sections"].values(), "04-forward-propagation#rule"}:
        page, anchor = section.split("#")
        file = (
            Path(__file__).parents[2]
            / "docs"
            / "notes"
            / f"{page}.{language}.md".replace(".en.", ".")
        )
        title = re.search(rf"^## (.*) {{#{anchor}}}", file.read_text(encoding="utf-8"), re.M)[1]
        assert title in words()[section][language]
        assert str(int(page[:2])) in words()[section][language]
