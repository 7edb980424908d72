"""An MkDocs hook for the `figure` fence, whose body names one of the notes' drawings.

A network's diagram and tables come from the `nnspec` fence instead.
"""

from functools import cache
from html import escape
from pathlib import Path

import figure_canvas
import figure_charts
import figure_list
import figure_planes
import figure_sketches
import yaml
from pymdownx.superfences import SuperFencesException

# Each of these uses only those before it.
MODULES = [figure_canvas, figure_charts, figure_planes, figure_sketches, figure_list]
WORDS_FILE = Path(__file__).with_name("words.yaml")


def render(name: str, language: str) -> str:
    figures = figure_list.FIGURES
    if name not in figures:
        names = ", ".join(figures)
        raise SuperFencesException(f"there is no figure `{name}`; choose one of {names}")
    panels = "".join(_panel(draw, language) for draw in figures[name])
    return f'<figure class="fig fig-{name}" data-search-exclude="true">{panels}</figure>'


def _panel(draw, language: str) -> str:
    entry = _parsed(WORDS_FILE.read_text(encoding="utf-8"))[draw.__name__]
    words = {key: texts[language] for key, texts in entry.items()}
    svg = draw(words).svg(words["alt"])
    return f"<div>{svg}<p>{escape(words['caption'])}</p></div>"


@cache
def _parsed(text: str) -> dict:
    return yaml.safe_load(text)


def on_pre_build(config):
    """`mkdocs serve` imports a hook only once, so an edited drawing would stay as it was."""
    for module in MODULES:
        module.__loader__.exec_module(module)


def on_config(config):
    """mkdocs-static-i18n calls this once for each language, with the same config."""

    def fence(source, *_, **__):
        return render(source.strip(), config.theme["language"])

    superfences = config.mdx_configs.setdefault("pymdownx.superfences", {})
    fences = superfences.setdefault("custom_fences", [])
    if not any(other["name"] == "figure" for other in fences):
        fences.append({"name": "figure", "class": "fig", "format": fence})
