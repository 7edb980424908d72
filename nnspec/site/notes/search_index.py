"""An index for each language, made from Material's. `assets/search.js` searches it."""

import json
import re
from collections.abc import Iterable, Iterator
from html import escape, unescape
from pathlib import Path
from xml.etree.ElementTree import ParseError

from mkdocs.structure.pages import Page
from mkdocs.structure.toc import AnchorLink

from nnspec.errors import SpecError
from nnspec.site.mathml import as_plain_text
from nnspec.site.notes.glossary import ANCHOR, read_glossary
from nnspec.site.notes.languages import Languages

_UNREADABLE = re.compile(r'<figure class="nn-view .*?</figure>|(<math.*?</math>)', re.DOTALL)
_SET_ASIDE = re.compile(r"<!--nn:(.*?):nn-->[^<]*<!--nn-->", re.DOTALL)


def set_aside(html: str) -> str:
    """The page for search to read: figures and formulas go into comments, and a formula leaves its text.

    Search would run a formula's signs together, and take seconds to parse figures that it then leaves out.
    """
    return _UNREADABLE.sub(lambda found: f"<!--nn:{found[0]}:nn-->{_readable(found[1])}<!--nn-->", html)


def put_back(html: str) -> str:
    return _SET_ASIDE.sub(r"\1", html)


def _readable(mathml: str | None) -> str:
    try:
        return escape(as_plain_text(mathml)) if mathml else ""
    except ParseError:  # an author's own MathML need not be XML
        return escape(_text(mathml or ""))


def write_index(folder: Path, pages: list[Page], languages: Languages, glossary: Path) -> None:
    """The index is a script, since a page that is opened from a folder cannot fetch data."""
    page_at = {page.url: page for page in pages}
    titles = {page.url + link.url: link.title for page in pages for link in _flat(page.toc)}
    terms = _terms(glossary, languages.current)
    sections = []
    for found in json.loads((folder / "search_index.json").read_text(encoding="utf-8"))["docs"]:
        address, _, anchor = found["location"].partition("#")
        if (page := page_at.get(address)) is None:
            continue
        title = _text(titles.get(found["location"], found["title"]) if anchor else page.title or "")
        is_secondary = page.file.generated_by or languages.is_untranslated(page.file)
        sections.append(
            {
                "address": found["location"],
                "page": _text(page.title or "") if anchor else "",
                "title": title,
                "text": " ".join([_text(found["text"]), *found.get("tags", [])]),
                "terms": terms.get(title, []) if anchor.startswith(ANCHOR) else [],
                "boost": found.get("boost", 0.5 if is_secondary else 1),
            }
        )
    script = f"window.nnspecSections = {json.dumps(sections, ensure_ascii=False)};\n"
    (folder / f"{languages.current}.js").write_text(script, encoding="utf-8")


def _terms(glossary: Path, language: str) -> dict[str, list[str]]:
    """Each term of this language, with its names in all."""
    try:
        return {
            entry.terms[language]: [*entry.terms.values()] for entry in read_glossary(glossary, [language])
        }
    except SpecError:  # There may be no glossary, and the fence reports a broken one.
        return {}


def _flat(links: Iterable[AnchorLink]) -> Iterator[AnchorLink]:
    for link in links:
        yield link
        yield from _flat(link.children)


def _text(html: str) -> str:
    """Material puts U+200B between Chinese words, if jieba is installed."""
    spaced = re.sub("</(?:p|li|pre)>", " ", html)
    return " ".join(unescape(re.sub("<[^>]*>|\u200b", "", spaced)).split())
