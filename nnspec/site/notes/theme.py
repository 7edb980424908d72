"""What Material for MkDocs and mkdocs-static-i18n need to serve these languages well together."""

from html import escape

from jinja2 import BytecodeCache
from jinja2.bccache import Bucket
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page


class CompiledTemplates(BytecodeCache):
    """MkDocs would compile the theme again for each language and each rebuild. Jinja notices an edit."""

    def __init__(self) -> None:
        self._code: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(self._code.get(bucket.key, b""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key] = bucket.bytecode_to_string()


def link_languages(page: Page, config: MkDocsConfig) -> None:
    """On the home page, i18n leaves links from the server's root, which miss a site under a sub-path."""
    alternates = getattr(page.file, "alternates", {})
    for link in getattr(config.extra, "alternate", []):  # i18n sets an attribute, which hides the key
        if link["lang"] in alternates:
            link["link"] = alternates[link["lang"]].url


def mend(html: str) -> str:
    # Material takes each rel="alternate" for the root of a site, and asks it for a sitemap that is not
    # there. With a trailing space it means the same to all others, and escapes Material's selector.
    html = html.replace('<link rel="alternate" href', '<link rel="alternate " href')
    # Material opens the menu on Enter, but its button takes no focus.
    html = html.replace('md-icon" for="__drawer">', 'md-icon" for="__drawer" tabindex="0">', 1)
    # The search dialog has no name for screen readers; its field has one, in the page's language.
    html = html.replace('"search" role="dialog"', '"search" role="dialog" aria-labelledby="nn-query"', 1)
    return html.replace('class="md-search__input"', 'class="md-search__input" id="nn-query"', 1)


def fault_box(faults: list[str]) -> str:
    lines = "".join(f"<p><code>{escape(fault)}</code></p>" for fault in faults)
    title = '<p class="admonition-title">This page would fail the build</p>'
    return f'<div class="admonition failure" lang="en">{title}{lines}</div>'
