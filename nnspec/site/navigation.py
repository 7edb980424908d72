"""Generated pages among a site's own: their addresses in each language, and their place in the nav."""

from collections.abc import Iterator
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files


def language_of(config: MkDocsConfig) -> str:
    """The language being built."""
    i18n = config.plugins.get("i18n")
    return str(i18n.current_language if i18n else config.theme.get("language") or config.theme.locale)


def add_page(files: Files, config: MkDocsConfig, uri: str, text: str) -> None:
    """A page that the site already has at that place is kept."""
    if files.get_file_from_path(uri):
        return
    i18n = config.plugins.get("i18n")
    if i18n is None:
        files.append(File.generated(config, uri, content=text))
        return
    alternates = {}
    for language in i18n.build_languages:
        file = alternates[language] = File.generated(config, uri, content=text)
        if language != i18n.default_language:
            file.dest_uri = f"{language}/{file.dest_uri}"
        # What the language switcher and the sitemap read.
        vars(file).update(locale=language, locale_alternate_of=language, alternates=alternates)
    files.append(alternates[i18n.current_language])
    i18n.i18n_files_per_language[i18n.current_language].append(alternates[i18n.current_language])


def with_section(nav: Any, title: str, uris: list[str]) -> Any:
    """A hand-written nav with these pages, where it names the first of them or else at its end."""
    if nav is None:
        return None
    nav = _as_list(nav)
    listed = set(_pages_in(nav))
    index, *others = uris
    section = [index, *(uri for uri in others if uri not in listed)]

    def expanded(items: list[Any], nested: bool) -> Iterator[Any]:
        for item in items:
            if item == index:
                yield from section if nested else [{title: section}]
            elif isinstance(item, dict):
                yield {name: below(target) for name, target in item.items()}
            else:
                yield item

    def below(target: Any) -> Any:
        if isinstance(target, str):
            return section if target == index else target
        return list(expanded(_as_list(target), nested=True))

    return list(expanded(nav if index in listed else [*nav, index], nested=False))


def _as_list(items: Any) -> list[Any]:
    return [{name: target} for name, target in items.items()] if isinstance(items, dict) else items or []


def _pages_in(item: Any) -> Iterator[str]:
    if isinstance(item, str):
        yield item
    elif item:
        for child in item.values() if isinstance(item, dict) else item:
            yield from _pages_in(child)
