import re
from importlib import import_module
from xml.etree import ElementTree

import pytest
from pymdownx.superfences import SuperFencesException

from tests.notes.pages import CHAPTERS, DOCS, LANGUAGES, fences

USED = sorted({body.strip() for chapter in CHAPTERS for body in fences(chapter, "figure")})


@pytest.fixture
def hook(monkeypatch):
    monkeypatch.syspath_prepend(DOCS / "figures")  # as MkDocs does
    return import_module("hook")


def labels(hook, name):
    return {text.text for text in ElementTree.fromstring(hook.render(name, "en")).iter("text")}


def test_every_figure_is_used(hook):
    assert sorted(hook.figure_list.FIGURES) == USED


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", USED)
def test_each_panel_is_described_in_the_language_of_the_page(hook, name, language):
    script = {"en": "[a-z]", "zh": "[一-鿿]", "ko": "[가-힣]"}[language]
    drawings = list(ElementTree.fromstring(hook.render(name, language)).iter("svg"))
    assert drawings
    assert all(re.search(script, drawing.get("aria-label")) for drawing in drawings)


def test_the_charts_mark_the_right_values(hook):
    assert {"5,050", "171,700", "3,126,250", f"{2500 * 2501 * 2502 // 6:,}"} <= labels(
        hook, "growth"
    )
    assert {"g(−4.6) ≈ 0.01", "g(0) = 0.5", "g(2) ≈ 0.88", "g(4.6) ≈ 0.99"} <= labels(
        hook, "sigmoid"
    )


def test_an_unknown_figure_stops_the_build_and_lists_the_known_ones(hook):
    with pytest.raises(SuperFencesException, match=r"no figure `sigmod`.*sigmoid"):
        hook.render("sigmod", "en")
