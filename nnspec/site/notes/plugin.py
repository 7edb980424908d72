"""The `nnspec-notes` plugin: it hands each page to the extension, and publishes the assets."""

from html import escape
from pathlib import Path
from typing import Any

from jinja2 import Environment
from mkdocs.config import Config, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

from nnspec.errors import SpecError
from nnspec.site import static
from nnspec.site.notes.chapter_links import link_chapters, missing_chapters
from nnspec.site.notes.glossary import Headword, read_glossary
from nnspec.site.notes.languages import Languages, link_languages
from nnspec.site.notes.notes_extension import Job, NotesExtension
from nnspec.site.notes.raw_links import Addresses, RawLinks
from nnspec.site.notes.search_index import put_back, set_aside, write_index
from nnspec.site.plugin_base import Reporter, add_extensions, add_style, log, override_material

_HERE = Path(__file__).parent
_ASSETS_URI = "assets/nnspec-notes"
# MkDocs runs the handlers of an event from the highest priority down. The default is 0.
_BEFORE_SEARCH = 1
_AFTER_SEARCH = -1
_BEFORE_NEXT_LANGUAGE = -50  # after search has written its index, and before i18n builds again
_LAST = -200  # after mkdocs-static-i18n
_NEEDED = ("admonition", "attr_list", "pymdownx.details", "pymdownx.superfences")


class Options(Config):  # type: ignore[no-untyped-call]
    glossary = config_options.Type(str, default="glossary.yaml")
    untranslated = config_options.Optional(config_options.PathSpec())


class Plugin(Reporter, BasePlugin[Options]):  # type: ignore[no-untyped-call]
    def on_config(self, config: MkDocsConfig) -> None:
        """mkdocs-static-i18n calls this once for each language, with the same config."""
        self.languages = Languages.of(config)
        self.faults: list[str] = []
        self.jobs: dict[str, Job] = {}  # under the name of each page's file
        self.paired: set[str] = set()  # the pages that show their original too
        self.glossary = Path(config.docs_dir, self.config.glossary)
        if not any(isinstance(each, NotesExtension) for each in config.markdown_extensions):
            self._install(config)
        if self.languages.current != self.languages.original:
            # The site has one such page, and the last language would overwrite it.
            config.theme.static_templates.discard("404.html")

    def _install(self, config: MkDocsConfig) -> None:
        self.extension = NotesExtension(glossary=str(self.glossary))
        add_extensions(config, *_NEEDED, self.extension)
        override_material(config, _HERE / "templates")
        # Material loads its polyfills before its own script.
        polyfills = config.extra.get("polyfills", [])
        config.extra["polyfills"] = [*polyfills, f"{_ASSETS_URI}/notes.js"]

    def _may_stay_untranslated(self, uri: str) -> bool:
        patterns = self.config.untranslated
        return patterns is not None and patterns.match_file(uri)

    @event_priority(_LAST)
    def on_files(self, files: Files, config: MkDocsConfig) -> None:
        self.faults += self.languages.missing_translations(files, self._may_stay_untranslated)
        assets = sorted((_HERE / "assets").iterdir())
        if "nnspec" not in config.plugins:  # which publishes these itself
            assets += [static.ASSETS / "math.css", *static.FONT_FILES]
        for asset in assets:
            uri = f"{_ASSETS_URI}/{asset.name}"
            files.append(File.generated(config, uri, abs_src_path=str(asset)))
            if asset.suffix == ".css":
                add_style(config, uri)
        search = static.script_of(_HERE / "search" / "dialog.js")
        files.append(File.generated(config, f"{_ASSETS_URI}/search.js", content=search))

    def on_page_markdown(
        self, markdown: str, page: Page, config: MkDocsConfig, files: Files
    ) -> None:
        self.job = self.languages.job(page.file, Path(config.docs_dir))
        self.jobs[page.file.src_uri] = self.job
        self.extension.next_job = self.job

    def on_page_content(self, html: str, page: Page, config: MkDocsConfig, files: Files) -> str:
        self.faults += self.job.faults
        if self.job.faults:
            return _fault_box(self.job.faults) + html
        if self.job.original:
            self.paired.add(page.file.src_uri)
        heading = next(iter(page.toc), None)
        has_formula_in_title = "<math" in html.partition("</h1>")[0]
        if heading and heading.level == 1 and has_formula_in_title:
            # MkDocs would run the formula's signs together.
            page.meta.setdefault("title", heading.title)
        return html

    def on_env(self, env: Environment, config: MkDocsConfig, files: Files) -> None:
        self.files = files
        self.pages = [file.page for file in files.documentation_pages() if file.page]
        self.entries = self._glossary_entries()
        self._link_chapters(files)
        self._mend_raw_links(files, config.validation.links.not_found)
        self.report(self.faults)
        env.globals["search_index"] = f"search/{self.languages.current}.js"

    def _glossary_entries(self) -> list[Headword]:
        try:
            return read_glossary(self.glossary, [self.languages.current])
        except SpecError:  # There may be no glossary, and the fence reports a broken one.
            return []

    def _link_chapters(self, files: Files) -> None:
        for page in self.pages:
            if '<div class="nn-glossary">' not in (page.content or ""):
                continue
            faults = missing_chapters(self.entries, files)
            self.faults += faults
            page.content = link_chapters(page, files)
            if faults:
                page.content = _fault_box(faults) + page.content

    def _mend_raw_links(self, files: Files, level: int) -> None:
        """A broken one is logged at the level that the site gives a broken Markdown link."""
        addresses = Addresses(files, self.languages)
        for page in self.pages:
            job = self.jobs.get(page.file.src_uri)
            if job is None or page.file.generated_by:
                continue
            links = RawLinks(page.file, addresses)
            page.content = links.mend(page.content or "")
            for fault in links.faults(job.page):
                log.log(level, fault)

    @event_priority(_BEFORE_SEARCH)
    def _before_search(self, context: Any, page: Page, config: MkDocsConfig, nav: Any) -> None:
        page.content = set_aside(page.content or "")

    @event_priority(_AFTER_SEARCH)
    def _after_search(self, context: Any, page: Page, config: MkDocsConfig, nav: Any) -> None:
        page.content = put_back(page.content or "")

    @event_priority(_LAST)
    def _mark_languages(self, context: Any, page: Page, config: MkDocsConfig, nav: Any) -> None:
        link_languages(page, config)
        if page.file.src_uri in self.paired:
            page.content = f"{self.languages.switch()}{page.content}"
        elif self.languages.is_untranslated(page.file):
            page.content = f'<div lang="{self.languages.of_file(page.file)}">{page.content}</div>'

    on_page_context = CombinedEvent(_before_search, _after_search, _mark_languages)

    @event_priority(_BEFORE_NEXT_LANGUAGE)
    def on_post_build(self, config: MkDocsConfig) -> None:
        search = config.plugins.get("material/search")
        if search and search.config["enabled"]:
            write_index(Path(config.site_dir, "search"), self.files, self.languages, self.entries)


def _fault_box(faults: list[str]) -> str:
    lines = "".join(f"<p><code>{escape(fault)}</code></p>" for fault in faults)
    title = '<p class="admonition-title">This page would fail the build</p>'
    return f'<div class="admonition failure" lang="en">{title}{lines}</div>'
