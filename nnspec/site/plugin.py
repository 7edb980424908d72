"""The `nnspec` plugin for MkDocs: it sets up the fence, and adds the gallery and the assets."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from jinja2 import Environment
from mkdocs.config import Config, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import clean_directory, get_relative_url

from nnspec.errors import SpecError, shown
from nnspec.present.labels import Labels
from nnspec.present.markup import tag
from nnspec.present.table_html import badge
from nnspec.site import makeExtension, navigation, static
from nnspec.site.gallery import Gallery
from nnspec.site.library import library_at
from nnspec.site.plugin_base import Reporter, add_extensions, add_style, log, override_material
from nnspec.site.private_files import private_files
from nnspec.site.watching import Watcher

if TYPE_CHECKING:
    from nnspec.site.extension import SpecExtension

_AFTER_I18N = -150  # mkdocs-static-i18n sorts the files by language at priority -100
_ASSETS_URI = "assets/nnspec"
_MATERIAL_FONT = {"text": "Roboto", "code": "Roboto Mono"}


class Options(Config):  # type: ignore[no-untyped-call]
    specs = config_options.Type(str, default="specs")
    gallery = config_options.Type((str, bool), default="gallery")
    gallery_values = config_options.Type(bool, default=False)
    outside_requests = config_options.Type(bool, default=False)


class Plugin(Reporter, BasePlugin[Options]):  # type: ignore[no-untyped-call]
    watcher: Watcher | None = None
    extension: "SpecExtension | None" = None
    last_config: MkDocsConfig | None = None

    def on_config(self, config: MkDocsConfig) -> None:
        """mkdocs-static-i18n calls this once for each language, with the same config."""
        project = Path(config.config_file_path).parent
        self.library = library_at((project / self.config.specs).absolute())
        self.faults: list[str] = []
        extensions: list[Any] = config.markdown_extensions
        if self.extension not in extensions:
            try:
                self.extension = makeExtension(specs=str(self.library.folder))
            except SpecError as error:
                raise PluginError(str(error)) from None
            add_extensions(config, "attr_list", "pymdownx.superfences", self.extension)
        if not self.config.outside_requests:
            _stop_outside_requests(config)

    def on_pre_build(self, config: MkDocsConfig) -> None:
        """After a crash in a translation, i18n stops MkDocs from emptying the site's folder.

        `mkdocs serve` would then go on serving pages that are deleted, or have become private.
        """
        is_first_language = config is not self.last_config
        self.last_config = config
        if is_first_language and self.serving and not self.dirty:
            clean_directory(config.site_dir)

    @event_priority(_AFTER_I18N)
    def on_files(self, files: Files, config: MkDocsConfig) -> None:
        for path in static.FONT_FILES:
            uri = f"{_ASSETS_URI}/{path.name}"
            files.append(File.generated(config, uri, abs_src_path=str(path)))
        add_style(config, _publish(static.STYLE, files, config))
        self.say = Labels(navigation.language_of(config))
        self.gallery = self._gallery()
        self._leave_out_private(files)
        self.written_nav = config.nav
        if self.gallery:
            self._add_pages(self.gallery, files, config)

    def _gallery(self) -> Gallery | None:
        """The option `gallery` is a folder, or true for the usual one, or false."""
        option = self.config.gallery
        if not option:
            return None
        folder = "gallery" if option is True else str(option)
        return Gallery(self.library, folder, self.say, self.config.gallery_values)

    def _add_pages(self, gallery: Gallery, files: Files, config: MkDocsConfig) -> None:
        self.faults += gallery.faults
        if not gallery.entries:
            folder = shown(self.library.folder)
            log.warning(f"{folder} holds no spec; add one, or set the option 'specs'")
        for uri, text in gallery.pages().items():
            navigation.add_page(files, config, uri, text)
        config.nav = navigation.with_section(config.nav, self.say("gallery"), gallery.uris)

    def _leave_out_private(self, files: Files) -> None:
        copied = [(file, Path(file.abs_src_path)) for file in files if file.abs_src_path]
        private = set(private_files([path for _, path in copied], self.library))
        for file, path in copied:
            if path in private:
                log.info(f"{shown(path)} belongs to a spec, and is left out of the site")
                files.remove(file)

    def on_nav(self, nav: Navigation, config: MkDocsConfig, files: Files) -> None:
        config.nav = self.written_nav  # for the next language
        if config.nav is not None or not self.gallery:
            return
        # Without a written nav, MkDocs names the section after its folder, in every language.
        index = files.get_file_from_path(self.gallery.index_uri)
        if index and index.page and index.page.parent:
            index.page.parent.title = self.say("gallery")

    def on_page_markdown(
        self, markdown: str, page: Page, config: MkDocsConfig, files: Files
    ) -> None:
        from nnspec.site.extension import PageJob

        file = page.file
        language = getattr(file, "locale", self.say.language)
        path = Path(file.abs_src_path or file.src_uri)  # a generated page has only the second
        self.job = PageJob(path, file.content_string, language)
        assert self.extension
        self.extension.page = self.job

    def on_page_content(self, html: str, page: Page, config: MkDocsConfig, files: Files) -> str:
        if self.gallery and page.file.src_uri == self.gallery.index_uri:
            html += self.gallery.cards(lambda uri: files.src_uris[uri].url_relative_to(page.file))
        for name in static.needed_by(html):
            uri = _publish(name, files, config)
            html += static.link(get_relative_url(uri, page.url))
        self.faults += self.job.faults
        public_faults = list(dict.fromkeys(self.job.public_faults))
        if public_faults:
            return _fault_box(public_faults, self.say) + html
        return html

    def on_env(self, env: Environment, config: MkDocsConfig, files: Files) -> None:
        self.report(self.faults)
        if self.watcher:
            self.watcher.folder = self.library.folder
            self.watcher.files = self.library.files

    def on_serve(self, server: LiveReloadServer, config: MkDocsConfig, builder: Any) -> None:
        self.watcher = Watcher(self.library.folder, self.library.files)
        server.watch(str(self.watcher.signal))

    def on_shutdown(self) -> None:
        if self.watcher:
            self.watcher.stop()


def _stop_outside_requests(config: MkDocsConfig) -> None:
    """By default, themes have a reader's browser fetch fonts and scripts from other sites."""
    override_material(config, Path(__file__).with_name("templates"))
    if config.theme.get("font") == _MATERIAL_FONT:
        config.theme["font"] = False
    if config.theme.get("highlightjs"):
        config.theme["highlightjs"] = False


def _fault_box(faults: list[str], say: Labels) -> str:
    heading = tag("p", badge("fail", say("would_fail")))
    texts = [tag("pre", tag("code", fault), tabindex=0, lang="en") for fault in faults]
    return str(tag("div", heading, texts, cls="nn-faults", role="alert"))


def _publish(name: str, files: Files, config: MkDocsConfig) -> str:
    """Adds a style sheet or a script to the site, once, and gives its address."""
    uri = f"{_ASSETS_URI}/{name}"
    if uri not in files.src_uris:
        files.append(File.generated(config, uri, content=static.text_of(name)))
    return uri
