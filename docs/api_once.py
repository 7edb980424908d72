"""An MkDocs hook that reads the API's docstrings once, since that takes half a second.

The other languages get the rest of the page, and a link.
"""

import re

from mkdocs.utils import get_relative_url

DOCSTRING_BLOCK = re.compile(r"^::: .*\n?(?: .*\n?)*", re.MULTILINE)  # with its indented options


def on_page_markdown(markdown, page, config, files):
    i18n = config.plugins.get("i18n")
    if i18n is None or page.file.src_uri != "manual/api.md":
        return markdown
    if i18n.current_language == i18n.default_language:
        return markdown
    original_url = page.url.removeprefix(f"{i18n.current_language}/")
    link = get_relative_url(original_url, page.url)
    rest = DOCSTRING_BLOCK.sub("", markdown)
    return f'{rest}\n\nEach name is described on <a href="{link}">the English site</a>.\n'
