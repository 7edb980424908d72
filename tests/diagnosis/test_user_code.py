import sys
from pathlib import Path
from types import ModuleType

import numpy as np
import pytest

from nnspec.errors import SpecError
from nnspec.user_code import describe_error, imported, split_name


@pytest.mark.parametrize(
    ("text", "file", "name"),
    [
        ("model.py:net.predict", "model.py", "net.predict"),
        ("model.py", "model.py", None),
        ("模型.py：预测", "模型.py", "预测"),
        (r"C:\work\model.py", r"C:\work\model.py", None),
        (r"C:\work\model.py:f", r"C:\work\model.py", "f"),
        ("C:model.py", "C:model.py", None),
    ],
)
def test_the_name_follows_the_last_colon(text, file, name):
    assert split_name(text) == (Path(file), name)


def test_each_file_has_its_own_siblings_and_leaves_no_trace(write, monkeypatch):
    monkeypatch.setitem(sys.modules, "early", ours := ModuleType("early"))
    path, argv = list(sys.path), list(sys.argv)
    code = "import sys, early\nsys.path.append('{}/more')\n"
    code += "def f():\n    import late, far, space.inner\n"
    code += "    return early.N + late.N + far.N + space.inner.N\n"
    for folder, number in [("a", 1), ("b", 10)]:
        write(code.format(folder), f"{folder}/model.py")
        for sibling in ("early", "late", "more/far", "space/inner"):
            write(f"N = {number}", f"{folder}/{sibling}.py")
    for folder, total in [("a", 4), ("b", 40), ("a", 4)]:
        with imported(f"{folder}/model.py:f") as function:
            assert function() == total
    assert (sys.path, sys.argv, sys.modules["early"]) == (path, argv, ours)
    assert not {"model", "late", "far", "space", "space.inner"} & set(sys.modules)


@pytest.mark.parametrize(
    ("code", "name", "message"),
    [
        ("def predict(x): ...", ":predcit", "did you mean 'predict'"),
        ("", ":f", "nothing named 'f'"),
        ("def f(x): ...", "", "name the function too"),
        ("\nprint 'a'", ":f", "model.py:2: print 'a'\nSyntaxError"),
        ("import absent", ":f", "model.py:1: import absent\nModuleNotFoundError"),
        ("raise SystemExit(3)", ":f", "SystemExit: 3"),
    ],
)
def test_bad_input(write, code, name, message):
    write(code, "model.py")
    with pytest.raises(SpecError, match=message), imported(f"model.py{name}"):
        pass


def test_an_exception_shows_only_the_users_lines_and_their_shapes(write):
    write(
        "import numpy as np\ndef f(x):\n    w = np.ones((4, 5))\n    return np.hstack([x, w])",
        "model.py",
    )
    with pytest.raises(ValueError, match="dimension") as caught, imported("model.py:f") as function:
        function(np.ones((2, 3)))
    lines = describe_error(caught.value.with_traceback(caught.tb.tb_next)).splitlines()
    assert lines[:2] == [
        "model.py:4: return np.hstack([x, w])",
        "  x.shape = (2, 3), w.shape = (4, 5)",
    ]
    assert [line.split(":")[0] for line in lines[2:]] == ["ValueError"]
