"""The `glossary` fence: every term in every language, from one YAML file."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from itertools import chain
from pathlib import Path

from markdown import Markdown
from markdown.extensions.toc import slugify_unicode, unique

from nnspec.errors import Place, SpecError
from nnspec.reading.tree import Node, parse, read_text
from nnspec.site.notes.linebreaks import FixLineBreaks
from nnspec.site.notes.mathematics import add_formulas

ANCHOR = "term-"
_SHAPE = "- {en: bias, zh: 偏置, meaning: {en: …, zh: …}}"
_ALSO_SHAPE = "also: {en: [intercept, offset], zh: [截距]}"
_ALSO_LABELS = {"en": "Also: ", "zh": "也叫：", "ko": "다른 이름: "}


@dataclass(frozen=True)
class Headword:
    """One entry of the glossary, with its term and its meaning in each language.

    Attributes:
        other_names: Under each language that has any.
        chapter: The page that teaches it, such as notes/gates.md#and.
    """

    place: Place
    terms: dict[str, str]
    meanings: dict[str, str]
    other_names: dict[str, list[str]]
    chapter: Node | None

    @property
    def names(self) -> list[str]:
        """All of them, in every language."""
        return [*self.terms.values(), *chain(*self.other_names.values())]


def read_glossary(path: Path, languages: Sequence[str]) -> list[Headword]:
    """Each entry must have its term and its meaning in these languages."""
    root, problems = parse(read_text(path), path)
    if problems:
        raise SpecError(*problems)
    if root is None or not root.is_list:
        raise SpecError.at(Place(path, 1, 1), f"a glossary is a list of {_SHAPE}")
    return [_entry(node, languages) for node in root.items or []]


def _entry(node: Node, languages: Sequence[str]) -> Headword:
    fields = _fields(node)
    meaning_fields = _fields(fields.pop("meaning")) if "meaning" in fields else {}
    also = fields.pop("also", None)
    chapter = fields.pop("chapter", None)
    if chapter and not chapter.text:
        raise chapter.error("name one page, as in chapter: notes/gates.md#and")
    terms = _texts(fields, "term", node, languages)
    meanings = _texts(meaning_fields, "meaning", node, languages)
    other_names = _other_names(also, terms) if also else {}
    return Headword(node.place, terms, meanings, other_names, chapter)


def _other_names(also: Node, terms: dict[str, str]) -> dict[str, list[str]]:
    if not also.is_mapping or not also.items:
        raise also.error(f"write other names as {_ALSO_SHAPE}")
    other_names = {}
    for language, value in _fields(also).items():
        if language not in terms:
            cause = f"this entry has no term under `{language}`"
            raise value.error(f"{cause}; write other names as {_ALSO_SHAPE}")
        nodes = value.items if value.is_list else [value]
        names = [node.text.strip() for node in nodes or []]
        if not all(names):
            raise value.error(f"write other names as {_ALSO_SHAPE}")
        other_names[language] = names
    return other_names


def _fields(node: Node) -> dict[str, Node]:
    if not node.is_mapping or not node.items:
        raise node.error(f"write each entry as {_SHAPE}")
    keys, values = node.items[::2], node.items[1::2]
    fields = {key.text: value for key, value in zip(keys, values, strict=True)}
    if len(fields) < len(keys):
        raise node.error("this entry has a key twice; remove one")
    return fields


def _texts(
    fields: dict[str, Node], what: str, entry: Node, languages: Sequence[str]
) -> dict[str, str]:
    texts = {key: node.text.strip() for key, node in fields.items()}
    for key in [*languages, *texts]:
        if texts.get(key):
            continue
        cause = f"this entry has no {what} under `{key}`"
        if key in languages:
            raise entry.error(f"{cause}; add it")
        raise entry.error(f"{cause}; put quotes around a text that holds a comma")
    return texts


def render_glossary(entries: list[Headword], language: str, original: str) -> str:
    """Each term is a heading, so that search leads to it. Its id is the same in all languages."""
    causes: list[str] = []
    md = Markdown()
    add_formulas(md, lambda _typed, _line, cause: causes.append(cause))
    md.postprocessors.register(FixLineBreaks(md), "nnspec-line-breaks", 35)
    anchors: set[str] = set()
    sections = []
    for entry in entries:
        anchor = unique(ANCHOR + slugify_unicode(entry.terms[original], "-"), anchors)
        sections.append(_section(entry, anchor, md, language, original))
        if causes:
            raise SpecError.at(entry.place, causes[0])
    return f'<div class="nn-glossary">{"".join(sections)}</div>'


def _section(entry: Headword, anchor: str, md: Markdown, language: str, original: str) -> str:
    other_terms = " · ".join(
        f'<span lang="{escape(other)}">{escape(term)}</span>'
        for other, term in entry.terms.items()
        if other not in {language, original}
    )
    heading = f'<h2 id="{anchor}">{escape(entry.terms[language])}</h2>'
    meaning = md.reset().convert(entry.meanings[language]) + _also(entry, language)
    if language != original:
        heading += f'<p class="nn-headword" lang="{original}">{escape(entry.terms[original])}</p>'
        beside = md.reset().convert(entry.meanings[original])
        attributes = f'class="nn-original" lang="{original}" data-search-exclude="true"'
        meaning += f"<aside {attributes}>{beside}{_also(entry, original)}</aside>"
    if entry.chapter:
        link = f'<a data-chapter="{escape(entry.chapter.text)}"></a>'  # `chapter_links` fills it
        meaning += f'<p class="nn-chapter" data-search-exclude="true">{link}</p>'
    return (
        f"<section>{heading}"
        f'<p class="nn-terms" data-search-exclude="true">{other_terms}</p>'
        f'<div class="nn-meaning">{meaning}</div></section>'
    )


def _also(entry: Headword, language: str) -> str:
    names = entry.other_names.get(language)
    if not names:
        return ""
    label = _ALSO_LABELS.get(language, "= ")
    comma = "、" if language == "zh" else ", "
    return f'<p class="nn-also">{label}{escape(comma.join(names))}</p>'
