"""What mkdocs-static-i18n knows of a page, and the switch that hides the original."""

from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from importlib.resources import files
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

from nnspec.site.notes.notes_extension import Job
from nnspec.site.notes.outline import PageText

_SWITCH_LABELS = {("zh", "en"): "英文对照", ("ko", "en"): "영어 원문"}


@dataclass(frozen=True)
class Languages:
    """The site's languages, and the one being built. Without mkdocs-static-i18n there is one."""

    names: dict[str, str]
    original: str
    current: str

    @classmethod
    def of(cls, config: MkDocsConfig) -> "Languages":
        i18n = config.plugins.get("i18n")
        if i18n is None:
            only = str(config.theme.get("language", "en"))
            return cls({only: only}, only, only)
        names = {each.locale: each.name for each in i18n.config.languages if each.build}
        original = i18n.default_language
        return cls(names, original, i18n.current_language or original)

    def of_file(self, file: File) -> str:
        return getattr(file, "locale", self.original)

    def is_untranslated(self, file: File) -> bool:
        return not file.generated_by and self.of_file(file) != self.current

    def job(self, file: File, docs: Path) -> Job:
        """The page, and its original if it is a translation."""
        page = PageText(file.src_uri, file.content_string, self.of_file(file))
        if file.generated_by or page.language == self.original or self.is_untranslated(file):
            return Job(page)
        if not page.body.strip():  # Python-Markdown would run no extension on it.
            return Job(page, faults=[f"{page.name}:1: this translation is empty; write it"])
        plain = _plain_name(file)
        for name in (plain, _with_language(plain, self.original)):
            path = docs / name
            if path.is_file():
                text = path.read_text(encoding="utf-8-sig")
                return Job(page, PageText(name, text, self.original))
        cause = f"this translates {plain}, which does not exist; add it"
        return Job(page, faults=[f"{page.name}:1: {cause}"])

    def missing_translations(self, pages: Files, is_exempt: Callable[[str], bool]) -> list[str]:
        """A fault for each page that has no translation into the current language."""
        faults = []
        for file in pages.documentation_pages():
            if self.is_untranslated(file) and not is_exempt(file.src_uri):
                wanted = _with_language(_plain_name(file), self.current)
                faults.append(
                    f"{file.src_uri}:1: this page has no translation; write {wanted}, "
                    "or list the page under `untranslated` of nnspec-notes in mkdocs.yml"
                )
        return faults

    def switch(self) -> str:
        """The script is inline so that a hidden original is never painted."""
        label = _SWITCH_LABELS.get((self.current, self.original), self.names[self.original])
        script = (files(__package__) / "switch.js").read_text(encoding="utf-8")
        checkbox = '<input type="checkbox" role="switch" id="nn-show-original" checked>'
        switch = f'<label class="nn-switch">{checkbox}{escape(label)}</label>'
        return f"{switch}<script>{script}</script>\n"


def link_languages(page: Page, config: MkDocsConfig) -> None:
    """Makes the links to other languages relative, so that a site works under a sub-path.

    On the home page, i18n starts them at the server's root.
    """
    alternates = getattr(page.file, "alternates", {})
    links = getattr(config.extra, "alternate", [])  # i18n sets an attribute, and not the key
    for link in links:
        if link["lang"] in alternates:
            link["link"] = alternates[link["lang"]].url


def _plain_name(file: File) -> str:
    """`gates.md`, also for `gates.ko.md`."""
    return getattr(file, "norm_src_uri", file.src_uri)


def _with_language(name: str, language: str) -> str:
    stem, _, extension = name.rpartition(".")
    return f"{stem}.{language}.{extension}"
