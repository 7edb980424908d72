"""An index for each language, made from Material's. The scripts in `search/` read it."""

import json
import re
from collections.abc import Iterable, Iterator
from html import escape, unescape
from pathlib import Path
from xml.etree.ElementTree import ParseError

from mkdocs.structure.files import Files
from mkdocs.structure.toc import AnchorLink

from nnspec.site.mathml import as_plain_text
from nnspec.site.notes.chapter_links import chapter_address
from nnspec.site.notes.glossary import ANCHOR, Headword
from nnspec.site.notes.languages import Languages

_UNREADABLE = re.compile(r'<figure class="nn-view .*?</figure>|(<math.*?</math>)', re.DOTALL)
_SET_ASIDE = re.compile(r"<!--nn:(.*?):nn-->[^<]*<!--nn-->", re.DOTALL)
_SECONDARY_BOOST = 0.5  # generated and untranslated pages rank below the notes


def set_aside(html: str) -> str:
    """The page as search should read it: figures and formulas are hidden in comments.

    Search would take seconds to parse the figures, and would run a formula's signs together.
    """
    return _UNREADABLE.sub(_hidden, html)


def put_back(html: str) -> str:
    return _SET_ASIDE.sub(r"\1", html)


def _hidden(found: re.Match[str]) -> str:
    """A formula leaves its text behind, and a figure leaves nothing."""
    mathml = found[1]
    text = _formula_text(mathml) if mathml else ""
    return f"<!--nn:{found[0]}:nn-->{escape(text)}<!--nn-->"


def _formula_text(mathml: str) -> str:
    try:
        return as_plain_text(mathml)
    except ParseError:  # an author's own MathML need not be XML
        return _text(mathml)


def write_index(folder: Path, files: Files, languages: Languages, glossary: list[Headword]) -> None:
    """The index is a script, since a page that is opened from a folder cannot fetch data."""
    pages = [file.page for file in files.documentation_pages() if file.page]
    page_at = {page.url: page for page in pages}
    headings = {page.url + link.url: link.title for page in pages for link in _flat(page.toc)}
    entries = {entry.terms[languages.current]: entry for entry in glossary}
    materials_index = json.loads((folder / "search_index.json").read_text(encoding="utf-8"))
    sections = []
    for found in materials_index["docs"]:
        location = found["location"]
        address, _, anchor = location.partition("#")
        page = page_at.get(address)
        if page is None:
            continue
        page_title = _text(page.title or "")
        title = _text(headings.get(location, found["title"])) if anchor else page_title
        is_secondary = page.file.generated_by or languages.is_untranslated(page.file)
        default_boost = _SECONDARY_BOOST if is_secondary else 1
        entry = entries.get(title) if anchor.startswith(ANCHOR) else None
        sections.append(
            {
                "address": location,
                "page": page_title if anchor else "",
                "title": title,
                "text": " ".join([_text(found["text"]), *found.get("tags", [])]),
                "terms": entry.names if entry else [],
                "chapter": chapter_address(entry, files) if entry else None,
                "boost": found.get("boost", default_boost),
            }
        )
    script = f"window.nnspecSections = {json.dumps(sections, ensure_ascii=False)};\n"
    (folder / f"{languages.current}.js").write_text(script, encoding="utf-8")


def _flat(links: Iterable[AnchorLink]) -> Iterator[AnchorLink]:
    for link in links:
        yield link
        yield from _flat(link.children)


def _text(html: str) -> str:
    """Material puts U+200B between Chinese words, if jieba is installed."""
    spaced = re.sub("</(?:p|li|pre)>", " ", html)
    without_tags = re.sub("<[^>]*>|\u200b", "", spaced)
    return " ".join(unescape(without_tags).split())
