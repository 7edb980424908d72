"""An MkDocs hook for the `figure` fence, whose body names one of the notes' drawings.

A network's diagram and tables come from the `nnspec` fence instead.
"""

from html import escape
from pathlib import Path

import figure_charts
import figure_planes
import figure_sketches
import yaml
from pymdownx.superfences import SuperFencesException

# Each figure is a row of panels. words.yaml has an entry under each panel's function name.
FIGURES = {
    "ring": [figure_planes.ring_with_line, figure_planes.ring_with_circle],
    "growth": [figure_charts.growth, figure_charts.growth_on_log_scales],
    "pixels": [figure_sketches.car, figure_sketches.car_as_numbers],
    "neuron": [figure_sketches.neuron, figure_sketches.logistic_unit],
    "sigmoid": [figure_charts.sigmoid],
    "corners": [figure_planes.and_corners, figure_planes.or_corners, figure_planes.xor_corners],
    "redescribed": [figure_planes.xnor_by_inputs, figure_planes.xnor_by_hidden_units],
}
WORDS = yaml.safe_load(Path(__file__).with_name("words.yaml").read_text(encoding="utf-8"))


def render(name: str, language: str) -> str:
    if name not in FIGURES:
        names = ", ".join(FIGURES)
        raise SuperFencesException(f"there is no figure `{name}`; choose one of {names}")
    panels = "".join(_panel(draw, language) for draw in FIGURES[name])
    return f'<figure class="fig fig-{name}" data-search-exclude="true">{panels}</figure>'


def _panel(draw, language: str) -> str:
    words = {key: texts[language] for key, texts in WORDS[draw.__name__].items()}
    svg = draw(words).svg(words["alt"])
    return f"<div>{svg}<p>{escape(words['caption'])}</p></div>"


def on_config(config):
    """mkdocs-static-i18n calls this once for each language, with the same config."""

    def fence(source, *_, **__):
        return render(source.strip(), config.theme["language"])

    superfences = config.mdx_configs.setdefault("pymdownx.superfences", {})
    fences = superfences.setdefault("custom_fences", [])
    if not any(other["name"] == "figure" for other in fences):
        fences.append({"name": "figure", "class": "fig", "format": fence})
