"""What Material for MkDocs and mkdocs-static-i18n need to serve these languages well together."""

from html import escape

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page

_PARTICLES = "에서는|에서|으로|에는|까지|부터|보다|처럼|[은는이가을를의에와과로도만]"
# Material has jieba put U+200B between Chinese words.
SEPARATOR = "|".join(
    [
        r"[\s\u200b\u3000,:;!?()\[\]\"/·“”‘、。，．？！；：（）《》-]+",
        r"\.(?!\d)",
        rf"(?<=[가-힣A-Za-z0-9]{{2}})(?:{_PARTICLES})(?![가-힣])",  # so that 편향은 finds 편향을
    ]
)


def split_words_for_search(config: MkDocsConfig) -> None:
    search = config.plugins.get("material/search")
    if search and not search.config["separator"]:
        search.config["separator"] = SEPARATOR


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
    # The search dialog has no name for screen readers; its field has one, in the page's language.
    html = html.replace('"search" role="dialog"', '"search" role="dialog" aria-labelledby="nn-query"', 1)
    return html.replace('class="md-search__input"', 'class="md-search__input" id="nn-query"', 1)


def fault_box(faults: list[str]) -> str:
    lines = "".join(f"<p><code>{escape(fault)}</code></p>" for fault in faults)
    title = '<p class="admonition-title">This page would fail the build</p>'
    return f'<div class="admonition failure" lang="en">{title}{lines}</div>'
