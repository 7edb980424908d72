"""An MkDocs hook that builds the API page once, since each build of it takes half a second.

The other languages get a link to that page.
"""

from mkdocs.utils import get_relative_url


def on_page_markdown(markdown, page, config, files):
    i18n = config.plugins.get("i18n")
    if i18n is None or page.file.src_uri != "manual/api.md":
        return markdown
    if i18n.current_language == i18n.default_language:
        return markdown
    original_url = page.url.removeprefix(f"{i18n.current_language}/")
    link = get_relative_url(original_url, page.url)
    return f'# Python API\n\nThe API reference is on <a href="{link}">the English site</a>.\n'
