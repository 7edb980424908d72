"""The notes as text, and the numbers typed in them."""

import re
from pathlib import Path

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


def paragraphs(chapter, language="en"):
    """Each on one line, without the fences."""
    text = _NOT_PROSE.sub("", _FENCE.sub("", source(chapter, language))).replace("{,}", ",")
    return [" ".join(block.split()) for block in re.split(r"\n\s*\n", text) if block.strip()]


def prose(chapter, language="en"):
    return " ".join(paragraphs(chapter, language))


def numbers(text):
    return set(_NUMBER.findall(_INDEX.sub("", text)))
