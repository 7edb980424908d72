"""The `nnspec` plugin for MkDocs: the fence's set-up, the generated pages, the assets and watching."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from jinja2 import Environment
from mkdocs.config import Config, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority, get_plugin_logger
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from nnspec.errors import SpecError, shown
from nnspec.site import makeExtension, navigation, static
from nnspec.site.gallery import Gallery, fault_box
from nnspec.site.labels import Labels
from nnspec.site.library import library_at

if TYPE_CHECKING:
    from nnspec.site.extension import SpecExtension

log = get_plugin_logger("nnspec")

_AFTER_I18N = -150
_ASSETS_URI = "assets/nnspec"
_MATERIAL_FONT = {"text": "Roboto", "code": "Roboto Mono"}
_VIEW = re.compile(r'<figure class="nn-view .*?</figure>', re.DOTALL)
_HIDDEN_VIEW = "<!--nnspec view-->"


class Options(Config):  # type: ignore[no-untyped-call]
    specs = config_options.Type(str, default="specs")
    gallery = config_options.Type((str, bool), default="gallery")
    outside_requests = config_options.Type(bool, default=False)


class Plugin(BasePlugin[Options]):  # type: ignore[no-untyped-call]
    serving = False
    server: LiveReloadServer | None = None
    extension: "SpecExtension | None" = None

    def on_startup(self, *, command: Literal["build", "gh-deploy", "serve"], dirty: bool) -> None:
        self.serving = command == "serve"

    def on_config(self, config: MkDocsConfig) -> None:
        """mkdocs-static-i18n calls this once for each language, with the same config."""
        self.library = library_at((Path(config.config_file_path).parent / self.config.specs).absolute())
        self.faults: list[str] = []
        extensions: list[Any] = config.markdown_extensions
        if self.extension not in extensions:
            try:
                self.extension = makeExtension(specs=str(self.library.folder))
            except SpecError as error:
                raise PluginError(str(error)) from None
            extensions += [name for name in ("attr_list", "pymdownx.superfences") if name not in extensions]
            extensions.append(self.extension)
        if not self.config.outside_requests:
            if config.theme.get("font") == _MATERIAL_FONT:
                config.theme["font"] = False
            if config.theme.get("highlightjs"):
                config.theme["highlightjs"] = False

    @event_priority(_AFTER_I18N)
    def on_files(self, files: Files, config: MkDocsConfig) -> None:
        self._add_assets(files, config)
        self.say = Labels(navigation.language_of(config))
        folder = "gallery" if self.config.gallery is True else self.config.gallery
        self.gallery = Gallery(self.library, str(folder), self.say) if folder else None
        self.written_nav = config.nav
        if self.gallery:
            self.faults += self.gallery.faults
            if not self.gallery.entries:
                log.warning(f"{shown(self.library.folder)} holds no spec; add one, or set the option 'specs'")
            for uri, text in self.gallery.pages().items():
                navigation.add_page(files, config, uri, text)
            config.nav = navigation.with_section(config.nav, self.say("gallery"), self.gallery.uris)

    def on_nav(self, nav: Navigation, config: MkDocsConfig, files: Files) -> None:
        config.nav = self.written_nav  # for the next language
        index = self.gallery and files.get_file_from_path(self.gallery.index_uri)
        if config.nav is None and index and index.page and index.page.parent:
            index.page.parent.title = self.say("gallery")

    def on_page_markdown(self, markdown: str, page: Page, config: MkDocsConfig, files: Files) -> None:
        from nnspec.site.extension import Page as Job

        file = page.file
        language = getattr(file, "locale", self.say.language)
        self.job = Job(Path(file.abs_src_path or file.src_uri), file.content_string, language)
        assert self.extension
        self.extension.page = self.job

    def on_page_content(self, html: str, page: Page, config: MkDocsConfig, files: Files) -> str:
        faults = self.job.faults
        if self.gallery and page.file.src_uri == self.gallery.index_uri:
            html += self.gallery.cards(lambda uri: files.src_uris[uri].url_relative_to(page.file))
        self.faults += faults
        return fault_box(list(dict.fromkeys(faults)), self.say) + html if faults else html

    def on_env(self, env: Environment, config: MkDocsConfig, files: Files) -> None:
        """Every page has been read, so all faults are reported together."""
        faults = list(dict.fromkeys(self.faults))
        if faults and not self.serving:
            raise PluginError("\n".join(faults))
        for fault in faults:
            log.warning(fault)
        self._watch()

    @event_priority(1)
    def _hide_views(self, context: Any, page: Page, config: MkDocsConfig, nav: Navigation) -> None:
        """Search would index their numbers, or take most of the build's time to skip them."""
        self.hidden = iter(_VIEW.findall(page.content or ""))
        page.content = _VIEW.sub(_HIDDEN_VIEW, page.content or "")

    @event_priority(-1)
    def _restore_views(self, context: Any, page: Page, config: MkDocsConfig, nav: Navigation) -> None:
        page.content = re.sub(_HIDDEN_VIEW, lambda _: next(self.hidden, ""), page.content or "")

    on_page_context = CombinedEvent(_hide_views, _restore_views)

    def on_post_page(self, output: str, page: Page, config: MkDocsConfig) -> str:
        return self._without_requests(output)

    def on_post_template(self, output_content: str, template_name: str, config: MkDocsConfig) -> str:
        return self._without_requests(output_content)

    def on_serve(self, server: LiveReloadServer, config: MkDocsConfig, builder: Any) -> None:
        self.server = server
        self._watch()

    def _without_requests(self, html: str) -> str:
        # With this mark on the link to `repo_url`, Material asks GitHub for the count of stars.
        return html if self.config.outside_requests else html.replace(' data-md-component="source">', ">")

    def _watch(self) -> None:
        folder = self.library.folder
        elsewhere = [path for path in self.library.files if not path.is_relative_to(folder.resolve())]
        for path in [folder, *elsewhere]:
            if self.server and path.exists():
                self.server.watch(str(path))
            elif self.server and path.parent.exists():
                self.server.watch(str(path.parent), recursive=False)

    def _add_assets(self, files: Files, config: MkDocsConfig) -> None:
        for path in static.published():
            uri = f"{_ASSETS_URI}/{path.relative_to(static.ASSETS).as_posix()}"
            files.append(File.generated(config, uri, abs_src_path=str(path)))
        style = f"{_ASSETS_URI}/{static.STYLE}"
        files.append(File.generated(config, style, content=static.style_sheet()))
        if style not in config.extra_css:
            config.extra_css.insert(0, style)  # so that the site's own style sheets win
        script = config_options.ExtraScriptValue(f"{_ASSETS_URI}/{static.SCRIPT}")
        script.type = "module"
        if str(script) not in map(str, config.extra_javascript):
            config.extra_javascript.append(script)
