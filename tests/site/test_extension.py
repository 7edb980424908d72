"""The fence without MkDocs, as Zensical runs it."""

import re
import sys

import pytest
from markdown import markdown
from mkdocs.exceptions import BuildError
from pymdownx.superfences import SuperFencesException

from nnspec import SpecError

pytestmark = pytest.mark.usefixtures("and_gate")
FENCE = "```nnspec\nspec: and\n```\n"


def convert(text, extensions=("nnspec.site",)):
    return markdown(text, extensions=list(extensions))


@pytest.mark.parametrize(
    "extensions",
    [
        ["nnspec.site"],
        ["fenced_code", "nnspec.site"],
        ["pymdownx.superfences", "nnspec.site"],
        ["nnspec.site", "pymdownx.superfences"],
    ],
)
def test_it_renders_wherever_it_is_listed(extensions):
    assert "0.99995" in convert(FENCE, extensions)


def test_it_says_when_another_extension_would_hide_it():
    with pytest.raises(SuperFencesException, match="after fenced_code"):
        convert(FENCE, ["nnspec.site", "fenced_code"])


def test_a_page_carries_its_styles_once_and_a_script_only_for_a_playground():
    plain = convert(f"{FENCE}\n{FENCE}")
    assert (plain.count("<style>"), plain.count("<script")) == (1, 0)
    assert "url(" not in plain
    playing = convert("```nnspec\nspec: and\nshow: playground\n```\n\n" * 2)
    assert playing.count("<script") == 1


def test_a_fence_inside_a_code_block_is_left_alone():
    assert "<table" not in convert(f"````markdown\n{FENCE}````")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("spec: adn", "page:4:7: there is no spec 'adn' in specs; did you mean 'and'?"),
        ("spec: AND", "did you mean 'and'?"),
        ("spec: ../specs/and", "there is no spec"),
        ("show: table", "page:4:1: this fence names no spec"),
        ("", "this fence names no spec"),
        (
            "spec: and\nshwo: table",
            "page:5:1: an nnspec fence has no key 'shwo'; did you mean 'show'?",
        ),
        (
            "spec: and\nshow: [diagram, tabel]",
            "page:5:17: show cannot be 'tabel'; did you mean 'table'?",
        ),
        ("spec: and\nshow: diagram, table", "show needs brackets"),
        ("spec: and\nshow: [diagram，table]", "plain commas"),
        ("spec: and\nshow: []", "show is empty"),
        ("spec: and\nspec: and", "'spec' is given twice"),
        ("spec: and\nshow: [table", "this is not valid YAML"),
        ("spec: and\ngoal: and", "page:5:7: 'goal' goes with show: playground"),
        (
            "spec: and\nshow: trace\ninput: [1]",
            "page:6:8: input needs 2 values (x1, x2), but has 1",
        ),
        ("spec: and\nshow: trace\ninput: [1, one]", "'one' is not a number"),
        ("spec: and\nclaims: ranges", "and.yaml has no such claims"),
        ("spec: and\nshow: scores", "it needs a claim under 'data'"),
        ("spec: and\nshow: report", "all of its claims hold"),
        ("spec: and\nshow: features\npicture: 2", "picture needs a height and a width"),
        (
            "spec: and\nshow: features\npicture: 2x2",
            "the network has 2 inputs, but 2x2 is 4 pixels",
        ),
    ],
)
def test_a_wrong_fence_gets_its_place_and_a_remedy(body, message):
    with pytest.raises(SuperFencesException, match=re.escape(message)):
        convert(f"# Title\n\n```nnspec\n{body}\n```\n")


def test_the_place_allows_for_indentation_and_for_an_earlier_fence():
    text = f"{FENCE}\n!!! note\n\n    ```nnspec\n    spec: and\n    show: tabel\n    ```\n"
    with pytest.raises(SuperFencesException, match="page:9:11: "):
        convert(text, ["admonition", "nnspec.site"])


def test_options_beside_the_backticks_are_not_ignored():
    with pytest.raises(SuperFencesException, match="page:1:1: write options inside the fence"):
        convert('```nnspec show="diagram"\nspec: and\n```')


@pytest.mark.parametrize("name", ["and.yaml", "gates/and", "gates\\and", "논리곱"])
def test_a_name_may_have_a_suffix_a_folder_or_decomposed_hangul(name, write, and_gate):
    write(and_gate.read_bytes(), "specs/gates/and.yml")
    write(and_gate.read_bytes(), "specs/\u1102\u1169\u11ab\u1105\u1175\u1100\u1169\u11b8.yaml")
    assert "0.99995" in convert(f"```nnspec\nspec: {name}\n```")


def test_a_failing_spec_is_never_shown_as_if_it_passed(write, and_gate):
    write(and_gate.read_text(encoding="utf-8").replace("-30", "-10"), "specs/and.yaml")
    with pytest.raises(SuperFencesException, match=r"and\.yaml:7: AND gate, y = x1 and x2"):
        convert("```nnspec\nspec: and\nshow: diagram\n```")


def test_a_fault_in_a_view_is_not_swallowed(monkeypatch):
    def faulty_view(scene):
        return 1 / 0

    monkeypatch.setattr("nnspec.site.render.load", lambda address: faulty_view)
    with pytest.raises(SuperFencesException, match="ZeroDivisionError"):
        convert(FENCE)


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "pymdownx", None)
    with pytest.raises(SpecError, match=r"nnspec\[docs\]"):
        convert(FENCE)


@pytest.mark.parametrize(
    "fence",
    [
        "```nnspec\nspec: or\n",
        "````nnspec\nspec: or\n```",
        " ```nnspec\nspec: or\n```",
        "```NNSPEC\nspec: or\n```",
    ],
)
def test_a_malformed_fence_is_not_published_as_text(fence):
    with pytest.raises(BuildError, match=r"page:[34]:"):
        convert(f"# Title\n\n{fence}")
