"""The `glossary` fence: every term in every language, from one YAML file."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path

import yaml
from markdown import Markdown
from markdown.extensions.toc import slugify_unicode, unique

from nnspec.site.notes.formulas import add_formulas
from nnspec.site.notes.linebreaks import MendLineBreaks
from nnspec.site.notes.source import NotesError

_SHAPE = "- {en: bias, zh: 偏置, meaning: {en: …, zh: …}}"


@dataclass(frozen=True)
class Entry:
    place: str
    terms: dict[str, str]
    meanings: dict[str, str]


def read_glossary(path: Path, languages: Sequence[str]) -> list[Entry]:
    """Each entry must have its term and its meaning in these languages."""
    try:
        # Nodes keep their lines, and their text: a term such as "no" stays a word.
        root = yaml.compose(path.read_text(encoding="utf-8-sig"), yaml.CBaseLoader)
    except OSError as error:
        raise NotesError(f"{path}: {error.strerror}; the glossary fence reads a list of {_SHAPE}") from None
    except UnicodeDecodeError:
        raise NotesError(f"{path.name}: this is not UTF-8; save it as UTF-8") from None
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", error)
        raise NotesError(f"{path.name}:{mark.line + 1 if mark else 1}: bad YAML: {cause}") from None
    if not isinstance(root, yaml.SequenceNode):
        raise NotesError(f"{path.name}:1: a glossary is a list of {_SHAPE}")
    return [_entry(node, f"{path.name}:{node.start_mark.line + 1}", languages) for node in root.value]


def _entry(node: yaml.Node, place: str, languages: Sequence[str]) -> Entry:
    fields = _mapping(node, place)
    meanings = _mapping(fields.pop("meaning", None), place)
    return Entry(
        place, _texts(fields, "term", place, languages), _texts(meanings, "meaning", place, languages)
    )


def _mapping(node: yaml.Node | None, place: str) -> dict[str, yaml.Node]:
    if not isinstance(node, yaml.MappingNode):
        raise NotesError(f"{place}: write each entry as {_SHAPE}")
    fields = {str(key.value): value for key, value in node.value}
    if len(fields) < len(node.value):
        raise NotesError(f"{place}: this entry has a key twice; remove one")
    return fields


def _texts(nodes: dict[str, yaml.Node], what: str, place: str, languages: Sequence[str]) -> dict[str, str]:
    for key in [*languages, *nodes]:
        node = nodes.get(key)
        if not isinstance(node, yaml.ScalarNode) or not node.value.strip():
            remedy = "add it" if key in languages else "put quotes around a text that holds a comma"
            raise NotesError(f"{place}: this entry has no {what} under `{key}`; {remedy}")
    return {key: node.value.strip() for key, node in nodes.items()}


def render_glossary(entries: list[Entry], language: str, original: str) -> str:
    """Each term is a heading, so that search leads to it. Its id is the same in every language."""
    causes: list[str] = []
    md = Markdown()
    add_formulas(md, lambda _typed, _line, cause: causes.append(cause))
    md.postprocessors.register(MendLineBreaks(md), "nnspec-line-breaks", 35)
    anchors: set[str] = set()
    sections = []
    for entry in entries:
        anchor = unique("term-" + slugify_unicode(entry.terms[original], "-"), anchors)
        others = " · ".join(
            f'<span lang="{escape(other)}">{escape(term)}</span>'
            for other, term in entry.terms.items()
            if other != language
        )
        meaning = md.reset().convert(entry.meanings[language])
        if language != original:
            beside = md.reset().convert(entry.meanings[original])
            meaning += (
                f'<aside class="nn-original" lang="{original}" data-search-exclude="true">{beside}</aside>'
            )
        if causes:
            raise NotesError(f"{entry.place}: {causes[0]}")
        sections.append(
            f'<section><h2 id="{anchor}">{escape(entry.terms[language])}</h2>'
            f'<p class="nn-terms">{others}</p><div class="nn-meaning">{meaning}</div></section>'
        )
    return f'<div class="nn-glossary">{"".join(sections)}</div>'
