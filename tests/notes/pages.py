"""The notes as text, and the numbers typed in them."""

import re
from functools import cache
from pathlib import Path

from nnspec.site.library import library_at
from nnspec.site.values.filling import text_of_value
from nnspec.site.values.value_syntax import VALUE

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
LANGUAGES = ("en", "zh", "ko")
CHAPTERS = sorted(path.stem for path in (DOCS / "notes").glob("[0-9]*.md") if "." not in path.stem)

FORMULA = re.compile(r"\$\$?([^$]+)\$\$?")
_FENCE = re.compile(r"^( *)```(\w+)\n(.*?)^\1```$", re.DOTALL | re.MULTILINE)
_NOT_PROSE = re.compile(r"\]\([^)]*\)|\{#[\w-]+\}")  # link targets and heading ids
_INDEX = re.compile(r"_\{[^{}]*\}|_\d|\^\{\(\w\)\}")
_NUMBER = re.compile(r"\d+(?:,\d{3}(?!\d))*(?:\.\d+)?")


def source(chapter, language="en"):
    suffix = ".md" if language == "en" else f".{language}.md"
    return (DOCS / "notes" / f"{chapter}{suffix}").read_text(encoding="utf-8")


def fences(chapter, kind):
    return [body for _, its_kind, body in _FENCE.findall(source(chapter)) if its_kind == kind]


@cache
def filled_in(value):
    """A value of a spec, as an author would have typed it."""
    latex = text_of_value(value, library_at(ROOT / "specs").named, in_formula=True)
    return latex.replace("−", "-").replace("{,}", ",").replace(r"\%", "%")


def paragraphs(chapter, language="en", fill=filled_in):
    """Each on one line, without the fences. `fill` gives the text of each value of a spec."""
    text = _NOT_PROSE.sub("", _FENCE.sub("", source(chapter, language))).replace("{,}", ",")
    text = re.sub(VALUE, lambda value: fill(value[0]), text)
    return [" ".join(block.split()) for block in re.split(r"\n\s*\n", text) if block.strip()]


def prose(chapter, language="en", fill=filled_in):
    return " ".join(paragraphs(chapter, language, fill))


def numbers(text):
    return set(_NUMBER.findall(_INDEX.sub("", text)))
