"""Other languages link to the English API page, which takes over half a second to build each time."""

from mkdocs.utils import get_relative_url


def on_page_markdown(markdown, page, config, files):
    language = config.plugins["i18n"].current_language
    if page.file.src_uri != "manual/api.md" or language == "en":
        return markdown
    english = get_relative_url(page.url.removeprefix(f"{language}/"), page.url)
    return f'# Python API\n\nThe API reference is on <a href="{english}">the English site</a>.\n'
