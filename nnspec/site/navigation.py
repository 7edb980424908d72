"""Generated pages among a site's own: their address in each language, and their place in nav."""

from collections.abc import Iterator
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files


def language_of(config: MkDocsConfig) -> str:
    """The language being built."""
    i18n = config.plugins.get("i18n")
    if i18n:
        return str(i18n.current_language)
    return str(config.theme.get("language") or config.theme.locale)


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
        file = File.generated(config, uri, content=text)
        alternates[language] = file
        if language != i18n.default_language:
            file.dest_uri = f"{language}/{file.dest_uri}"
        # What the language switcher and the sitemap read.
        vars(file).update(locale=language, locale_alternate_of=language, alternates=alternates)
    current = alternates[i18n.current_language]
    files.append(current)
    i18n.i18n_files_per_language[i18n.current_language].append(current)


def with_section(nav: Any, title: str, uris: list[str]) -> Any:
    """A written nav with these pages added: where it names the first of them, or else at its end.

    An item of a nav is a page's address, or a mapping from a title to an address or to more items.
    """
    if nav is None:
        return None
    nav = _as_list(nav)
    listed = set(_pages_in(nav))
    index, *others = uris
    section = [index, *(uri for uri in others if uri not in listed)]
    if index not in listed:
        return [*nav, {title: section}]
    # At the top the pages need a title of their own. Further down they have that of their parent.
    return _expanded(nav, section, in_place_of_index=[{title: section}])


def _expanded(items: list[Any], section: list[str], in_place_of_index: list[Any]) -> list[Any]:
    """These items, with the whole section wherever they name its index."""
    expanded = []
    for item in items:
        if item == section[0]:
            expanded += in_place_of_index
        elif isinstance(item, dict):
            expanded.append({title: _below(target, section) for title, target in item.items()})
        else:
            expanded.append(item)
    return expanded


def _below(target: Any, section: list[str]) -> Any:
    """What stands under a title, expanded."""
    if isinstance(target, str):
        return section if target == section[0] else target
    return _expanded(_as_list(target), section, in_place_of_index=section)


def _as_list(items: Any) -> list[Any]:
    """MkDocs also takes one mapping in place of a list of them."""
    if isinstance(items, dict):
        return [{title: target} for title, target in items.items()]
    return items or []


def _pages_in(item: Any) -> Iterator[str]:
    if isinstance(item, str):
        yield item
    elif item:
        children = item.values() if isinstance(item, dict) else item
        for child in children:
            yield from _pages_in(child)
