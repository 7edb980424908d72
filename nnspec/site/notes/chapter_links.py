"""The link from a glossary entry to its chapter. It needs every page's title, so it comes last."""

import re
from html import escape, unescape

from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page

from nnspec.site.notes.glossary import Headword

_EMPTY_LINK = re.compile(r'<a data-chapter="(?P<chapter>[^"]*)"></a>')  # as `glossary` leaves it


def missing_chapters(entries: list[Headword], files: Files) -> list[str]:
    """A fault for each entry whose page or section does not exist."""
    faults = []
    for entry in entries:
        if entry.chapter is None:
            continue
        name, _, anchor = entry.chapter.text.partition("#")
        page = _page_named(name, files)
        if page is None:
            cause = f"there is no page '{name}'; write its path under docs/, with .md"
            faults.append(str(entry.chapter.error(cause)))
        elif anchor and _lacks(page, anchor):
            cause = f"{page.file.src_uri} has no heading with {{#{anchor}}}; name one that it has"
            faults.append(str(entry.chapter.error(cause)))
    return faults


def link_chapters(glossary: Page, files: Files) -> str:
    """The page's HTML, with each link given its address and its chapter's title."""

    def link(empty: re.Match[str]) -> str:
        name, hash_sign, anchor = unescape(empty["chapter"]).partition("#")
        page = _page_named(name, files)
        if page is None:
            return ""
        address = page.file.url_relative_to(glossary.file) + hash_sign + anchor
        title = unescape(page.title or name)
        return f'<a href="{escape(address)}">{escape(title)}</a>'

    return _EMPTY_LINK.sub(link, glossary.content or "")


def chapter_address(entry: Headword, files: Files) -> str | None:
    """From the site's root, as search knows it."""
    if entry.chapter is None:
        return None
    name, hash_sign, anchor = entry.chapter.text.partition("#")
    page = _page_named(name, files)
    return page.url + hash_sign + anchor if page else None


def _page_named(name: str, files: Files) -> Page | None:
    file = files.get_file_from_path(name) if name.endswith(".md") else None
    return file.page if file else None


def _lacks(page: Page, anchor: str) -> bool:
    anchors = page.present_anchor_ids  # None if `serve --dirty` has not read the page
    return anchors is not None and anchor not in anchors
