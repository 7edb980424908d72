"""An untranslated page stands in for itself in every language, and is converted only once."""

import re
from urllib.parse import urljoin, urlsplit

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

_LINK = re.compile(r'(<(?:a|img|source|video|audio|iframe)\s(?:[^>]*?\s)?(?:href|src)=")([^"#][^"]*)')


class Originals:
    """The pages of the first language, as they were converted."""

    def __init__(self, files: Files) -> None:
        written = [file for file in files.documentation_pages() if not file.generated_by]
        self._pages = {file.src_uri: file.page for file in written if file.page and file.page.content}
        self._html = {name: page.content or "" for name, page in self._pages.items()}
        self._addresses = {urljoin("/", file.url) for file in files.documentation_pages()}

    def __contains__(self, page: Page) -> bool:
        return page.file.src_uri in self._pages

    def copy_into(self, page: Page, language: str) -> str:
        """Give the page its original's title, contents and anchors, and return its HTML."""
        original = self._pages[page.file.src_uri]
        page.toc, page.present_anchor_ids = original.toc, original.present_anchor_ids
        page.meta = {"title": original.title, **page.meta, "search": {"exclude": True}}

        def rebase(link: re.Match[str]) -> str:
            """Each language has its own copy of every page, but all share one of each picture."""
            target = urlsplit(urljoin("/" + original.url, link[2]))
            if target.scheme or link[2].startswith("/") or target.path in self._addresses:
                return link[0]
            return link[1] + target._replace(path=get_relative_url(target.path[1:], page.url)).geturl()

        return f'<div lang="{language}">{_LINK.sub(rebase, self._html[page.file.src_uri])}</div>'


def pause_idle_mkdocstrings(config: MkDocsConfig) -> list[str]:
    """With all its pages copied, it would write an empty style sheet over the first language's."""
    plugin = config.plugins.get("mkdocstrings")
    if plugin and plugin.config.enabled and not list(plugin.handlers.seen_handlers):
        plugin.config.enabled = False
        return ["mkdocstrings"]
    return []
