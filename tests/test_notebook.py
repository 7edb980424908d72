"""The public objects in a terminal, and in a real Jupyter kernel."""

import doctest
import re
from pathlib import Path

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient

import nnspec

AND = {"title": "AND", "inputs": 2, "layers": [{"theta": [-30, 20, 20]}], "logic": "x1 and x2"}
CELLS = {
    "start": """
import sys
for name in ("mkdocs", "markdown", "pymdownx", "material", "math_core"):
    sys.modules[name] = None  # as in a plain install
import nnspec, numpy as np
spec = nnspec.load({
    "title": "<b>T</b>",
    "inputs": ["<i>", "x2"],
    "layers": [{"theta": np.array([[20, 20, -30]])}],
    "cases": [{"name": "<script>", "input": np.array([1, 0]), "output": 0}],
    "logic": "<i> and x2",
})
""",
    "spec": "spec",
    "network": "spec.network",
    "trace": "spec.network.trace(np.eye(9, 2))",
    "results": "spec.check()",
    "result": "spec.check()[1]",
}


@pytest.fixture(scope="module")
def shown():
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, CELLS.values())])
    NotebookClient(notebook, kernel_name="python3", startup_timeout=180).execute()
    return {name: cell.outputs for name, cell in zip(CELLS, notebook.cells, strict=True)}


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("spec", ['class="nn-net"', "&lt;b&gt;T", "&lt;i&gt;"]),
        ("network", ['class="nn-net"', "−30"]),
        ("trace", ['class="nn-steps"', "<mn>40</mn>", "first 4 of 9 rows"]),
        ("results", ['class="nn-grid"', "0 passed, 2 failed", "&lt;script&gt;", "last column"]),
        ("result", ['class="nn-grid"', "it computes"]),
    ],
)
def test_a_kernel_shows_the_sites_views(shown, name, parts):
    (output,) = shown[name]
    html = output.data["text/html"]
    assert [part for part in parts if part not in html] == []
    assert not re.search(r"<(script|link|i|b>T)\b|url\(|@import", html)
    assert output.data["text/plain"].lower().startswith(f"<{name} ")


def test_each_prints_briefly():
    spec = nnspec.load(AND)
    assert repr(spec) == "<Spec AND: 2-1 (sigmoid), 1 test>"
    assert str(spec.network) == "2-1 (sigmoid)"
    assert repr(spec.network.trace([1, 1])) == "<Trace [1, 1] gives [0.99995]>"
    assert repr(spec.check()) == "<Results 1 passed, 0 failed>"
    assert repr(spec.check()[0]) == "<Result logic[y]: holds>"


def test_the_manuals_example():
    page = (Path(__file__).parents[1] / "docs/manual/api.md").read_text(encoding="utf-8")
    fence = page.split("```pycon\n")[1].split("```")[0]
    example = doctest.DocTestParser().get_doctest(fence, {}, "api.md", None, 0)
    assert doctest.DocTestRunner().run(example).failed == 0


def test_large_ones_print_briefly_too():
    cases = [{"input": np.full(50, i), "output": np.full(40, 0.25)} for i in range(100)]
    spec = nnspec.load({"inputs": 50, "layers": [{"theta": np.zeros((40, 51))}], "cases": cases})
    results = spec.check()
    for thing in (spec, spec.network.trace(np.zeros((999, 50))), results, results[0]):
        assert len(repr(thing)) < 200
    assert str(results).endswith("and 97 more")


def test_an_exercise_shows_neither_its_solution_nor_its_secrets():
    cases = [{"input": [0.125, 1], "output": 1, "secret": True}]
    spec = nnspec.load(AND | {"exercise": True, "logic": "x1 or x2", "cases": cases})
    results = spec.check()
    for thing in (spec, results, *results):
        assert thing._repr_html_() is None
        assert not re.search("125|30|computes", f"{thing} {thing!r}")


def test_what_has_no_weights_or_no_finite_numbers_still_shows():
    bare = nnspec.load({"inputs": 2, "logic": "x1 and x2"})
    assert repr(bare) == "<Spec untitled: 2 inputs, 1 output, 1 test>"
    assert bare._repr_html_() is None
    assert "nn-grid" in bare.check(model=lambda x: x[:, 0])._repr_html_()
    assert "ZeroDivisionError" in bare.check(model=lambda x: 1 / 0)._repr_html_()
    assert "nn-steps" in nnspec.load(AND).network.trace([np.nan, np.inf])._repr_html_()
