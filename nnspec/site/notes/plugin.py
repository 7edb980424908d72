"""The `nnspec-notes` plugin: it hands each page to the extension, and publishes the assets."""

from pathlib import Path
from typing import Any, Literal

from jinja2 import Environment
from mkdocs.config import Config, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority, get_plugin_logger
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

from nnspec.site.notes import theme
from nnspec.site.notes.extension import NotesExtension
from nnspec.site.notes.languages import Languages
from nnspec.site.notes.search import set_up_search
from nnspec.site.notes.standins import Originals, pause_idle_mkdocstrings

log = get_plugin_logger("nnspec-notes")

_HERE = Path(__file__).parent
_LAST = -200  # after mkdocs-static-i18n
_NEEDED = ("admonition", "attr_list", "pymdownx.details", "pymdownx.superfences")


class Options(Config):  # type: ignore[no-untyped-call]
    glossary = config_options.Type(str, default="glossary.yaml")
    untranslated = config_options.Optional(config_options.PathSpec())


class Plugin(BasePlugin[Options]):  # type: ignore[no-untyped-call]
    serving = False
    templates = theme.CompiledTemplates()

    def on_startup(self, *, command: Literal["build", "gh-deploy", "serve"], dirty: bool) -> None:
        self.serving = command == "serve"

    @event_priority(50)  # before the search plugin settles on its default separator
    def on_config(self, config: MkDocsConfig) -> None:
        """mkdocs-static-i18n calls this once for each language, with the same config."""
        self.languages = Languages.of(config)
        self.faults: list[str] = []
        self.paired: set[str] = set()
        extensions: list[Any] = config.markdown_extensions
        if not any(isinstance(extension, NotesExtension) for extension in extensions):
            glossary = Path(config.docs_dir, self.config.glossary)
            self.extension = NotesExtension(glossary=str(glossary))
            extensions += [name for name in _NEEDED if name not in extensions]
            extensions.append(self.extension)
            set_up_search(config, glossary)
        if self.languages.current == self.languages.original:
            self.originals = Originals(Files([]))
        else:
            config.theme.static_templates.discard("404.html")  # or the last language would overwrite it

    @event_priority(_LAST)
    def on_files(self, files: Files, config: MkDocsConfig) -> None:
        exempt = self.config.untranslated
        self.faults += self.languages.missing_translations(
            files, exempt.match_file if exempt else lambda _: False
        )
        assets = sorted((_HERE / "assets").iterdir())
        if "nnspec" not in config.plugins:  # which publishes these itself
            assets += sorted((_HERE.parent / "assets").glob("*math*"))
        for asset in assets:
            uri = f"assets/nnspec-notes/{asset.name}"
            files.append(File.generated(config, uri, abs_src_path=str(asset)))
            if asset.suffix == ".css" and uri not in config.extra_css:
                config.extra_css.insert(0, uri)  # so that the site's own style sheets win
            if asset.suffix == ".js" and uri not in config.extra_javascript:
                config.extra_javascript.append(uri)

    @event_priority(_LAST)
    def on_page_markdown(self, markdown: str, page: Page, config: MkDocsConfig, files: Files) -> str:
        self.job = self.extension.next_job = self.languages.job(page.file, Path(config.docs_dir))
        return "" if page in self.originals else markdown

    @event_priority(_LAST)
    def on_page_content(self, html: str, page: Page, config: MkDocsConfig, files: Files) -> str:
        self.faults += self.job.faults
        if self.job.faults:
            return theme.fault_box(self.job.faults) + html
        if self.job.original:
            self.paired.add(page.file.src_uri)
        return self.originals.copy_into(page, self.job.page.language) if page in self.originals else html

    def _report(self, env: Environment, config: MkDocsConfig, files: Files) -> None:
        """Every page has been read, so all of a language's faults are reported together."""
        if self.faults and not self.serving:
            raise PluginError("\n".join(self.faults))
        for fault in self.faults:
            log.warning(fault)

    def _prepare(self, env: Environment, config: MkDocsConfig, files: Files) -> None:
        env.bytecode_cache = self.templates
        self.paused = pause_idle_mkdocstrings(config)

    @event_priority(_LAST)  # once cross-references are resolved
    def _keep_originals(self, env: Environment, config: MkDocsConfig, files: Files) -> None:
        for name in self.paused:
            config.plugins[name].config.enabled = True
        if self.languages.current == self.languages.original:
            self.originals = Originals(files)

    on_env = CombinedEvent(_report, _prepare, _keep_originals)

    @event_priority(_LAST)
    def on_page_context(self, context: Any, page: Page, config: MkDocsConfig, nav: Any) -> None:
        theme.link_languages(page, config)
        if page.file.src_uri in self.paired:  # only now that search has read the page
            page.content = f"{self.languages.switch()}{page.content}"

    def on_post_page(self, output: str, page: Page, config: MkDocsConfig) -> str:
        return theme.mend(output)
