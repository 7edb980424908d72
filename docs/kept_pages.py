"""An MkDocs hook that spares `mkdocs serve` the work on pages that have not changed.

Every build still starts from an empty folder, and every plugin still sees every page.

- A page's Markdown is converted again if its text, its original or a spec that it shows changed.
- The theme and search work on a page again if its content changed, or the title of any page did.
- After any other change, nothing is kept.
"""

import json
import logging
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path

from jinja2 import BytecodeCache
from mkdocs.plugins import CombinedEvent, event_priority
from mkdocs.structure.toc import TableOfContents
from mkdocs.utils import CountHandler
from surroundings import obstacle, stamps_of

from nnspec.site.library import Checked
from nnspec.site.navigation import language_of
from nnspec.site.plugin_base import log

# MkDocs runs the handlers of an event from the highest priority down.
FIRST = 1000
LAST = -1000
AFTER_SEARCH = -25  # and before nnspec-notes reads the index


@dataclass
class Converted:
    """What a page's Markdown gave, and what that was made from."""

    texts: tuple
    specs: list[Checked]
    html: str
    toc: TableOfContents
    anchors: set[str]
    links: dict[str, dict[str, str]]  # to anchors, by the source of the page that has them
    title: str = ""

    @classmethod
    def of(cls, page, html, texts, specs):
        links = {file.src_uri: found for file, found in (page.links_to_anchors or {}).items()}
        return cls(texts, specs, html, page.toc, page.present_anchor_ids, links)

    def complete(self, page):
        """Adds what plugins settle later: the title, and the API page's links to itself."""
        self.title = page.title
        if "<autoref " in self.html:
            self.html = page.content

    def still_holds(self, texts) -> bool:
        return texts == self.texts and all(spec.is_fresh for spec in self.specs)

    def restore(self, page, files):
        page.title = self.title
        page.toc = self.toc
        page.present_anchor_ids = self.anchors
        page.links_to_anchors = {files.src_uris[uri]: found for uri, found in self.links.items()}


@dataclass
class Finished:
    """What the theme and search made of a page's content."""

    content: str
    output: str = ""
    sections: list[dict] = field(default_factory=list)


@dataclass
class Build:
    """One build of one language. Its pages are listed by their source."""

    surroundings: tuple = ()  # what any page may depend on
    outline: list = field(default_factory=list)  # what the navigation shows of each page
    converted: dict[str, Converted] = field(default_factory=dict)
    finished: dict[str, Finished] = field(default_factory=dict)


class CompiledTemplates(BytecodeCache):
    """Jinja itself notices a template whose source has changed."""

    def __init__(self):
        self.code = {}

    def load_bytecode(self, bucket):
        if bucket.key in self.code:
            bucket.bytecode_from_string(self.code[bucket.key])

    def dump_bytecode(self, bucket):
        self.code[bucket.key] = bucket.bytecode_to_string()


class Keeper:
    """The hook's events, in the order in which MkDocs calls them."""

    def __init__(self):
        self.is_serving = False
        self.is_on = False
        self.config = None
        self.stamps = {}
        self.builds: dict[str, Build] = {}  # by language, the last that ran to its end
        self.templates = CompiledTemplates()
        self.warnings = CountHandler(level=logging.WARNING)

    def on_startup(self, command, dirty):
        self.is_serving = command == "serve" and not dirty
        if self.is_serving:
            logging.getLogger("mkdocs").addHandler(self.warnings)

    @event_priority(FIRST)
    def on_config(self, config):
        """Stamps are taken before files are read, so that a save during a build is noticed."""
        is_next_language = config is self.config
        if is_next_language or not self.is_serving:
            return
        self.config = config
        self.all_sections = []
        reason = obstacle(config)
        self.is_on = reason is None
        if reason:
            log.info(f"Every page is built again, since {reason}")
            return
        stamps = stamps_of(config)
        # mkdocs.yml alone has been read already, so a new stamp of it counts for two builds.
        settings = Path(config.config_file_path)
        earlier_stamp = self.stamps.get(settings, stamps.get(settings))
        self.disk = (stamps, earlier_stamp)
        self.stamps = stamps

    @event_priority(LAST)
    def on_files(self, files, config):
        if not self.is_on:
            return
        self.library = config.plugins["nnspec"].library
        self.specs = {path: self.library.if_fresh(path) for path in self.library.search().files}
        addresses = [(file.src_uri, file.dest_uri) for file in files]
        self.now = Build(surroundings=(self.disk, list(self.specs), addresses))
        self.before = self.builds.get(language_of(config), Build())
        if self.before.surroundings != self.now.surroundings:
            self.before = Build()
        self.pages = []

    @event_priority(LAST)
    def on_page_markdown(self, markdown, page, config, files):
        """A kept page gives Markdown nothing to convert."""
        if not self.is_on:
            return markdown
        self.pages.append(page)
        self.library.asked.clear()
        self.warnings.counts.clear()
        self.markdown = markdown
        self.texts = (markdown, deepcopy(page.meta), config.plugins["nnspec-notes"].job.original)
        self.kept = self.before.converted.get(page.file.src_uri)
        if self.kept and self.kept.still_holds(self.texts):
            self.extensions = config.markdown_extensions
            config.markdown_extensions = []  # setting them up is most of what would be left
            return ""
        self.kept = None
        return markdown

    @event_priority(FIRST)
    def on_page_content(self, html, page, config, files):
        if not self.is_on:
            return html
        if self.kept:
            config.markdown_extensions = self.extensions
            page.markdown = self.markdown
            self.kept.restore(page, files)
            self.now.converted[page.file.src_uri] = self.kept
            return self.kept.html
        specs = [self.specs.get(path) for path in self.library.asked]
        if all(specs) and self._may_keep_page(config):
            self.now.converted[page.file.src_uri] = Converted.of(page, html, self.texts, specs)
        return html

    def _may_keep_page(self, config):
        """A page with a fault is converted every time, so that the fault is told every time."""
        jobs = [config.plugins[name].job for name in ("nnspec", "nnspec-notes")]
        return not self.warnings.counts and not any(job.faults for job in jobs)

    @event_priority(LAST)
    def on_env(self, env, config, files):
        """A kept page is emptied, gets an empty template, and is passed over by search."""
        env.bytecode_cache = self.templates
        if not self.is_on:
            return
        self.now.outline = [(page.url, page.title, deepcopy(page.meta)) for page in self.pages]
        has_same_outline = self.now.outline == self.before.outline
        empty_template = env.from_string("")
        kept_count = 0
        for page in self.pages:
            source = page.file.src_uri
            if source in self.now.converted:
                self.now.converted[source].complete(page)
            kept = self.before.finished.get(source)
            if has_same_outline and kept and kept.content == page.content:
                self.now.finished[source] = kept
                page.content = ""
                page.meta["template"] = empty_template
                page.meta["search"] = {"exclude": True}
                kept_count += 1
            else:
                self.now.finished[source] = Finished(page.content)
        log.info(f"Kept {kept_count} of {len(self.pages)} pages from the last build")

    @event_priority(LAST)
    def on_post_page(self, output, page, config):
        if not self.is_on:
            return output
        finished = self.now.finished[page.file.src_uri]
        if not finished.output:
            finished.output = output
        return finished.output

    @event_priority(AFTER_SEARCH)
    def _mend_index(self, config):
        """Search's index gets back the sections of the pages that it passed over."""
        if not self.is_on or not _index_file(config).exists():
            return
        index = _read_index(config)
        finished_at = {page.url: self.now.finished[page.file.src_uri] for page in self.pages}
        for section in index["docs"]:
            address = section["location"].partition("#")[0]
            finished_at[address].sections.append(section)
        sections = [section for page in finished_at.values() for section in page.sections]
        _write_index(config, index | {"docs": sections})
        self.all_sections += sections
        self.builds[language_of(config)] = self.now

    @event_priority(LAST)
    def _mend_joint_index(self, config):
        """mkdocs-static-i18n ends by having search write the sections of all languages."""
        if self.is_on and _index_file(config).exists():
            _write_index(config, _read_index(config) | {"docs": self.all_sections})

    on_post_build = CombinedEvent(_mend_index, _mend_joint_index)

    def on_shutdown(self):
        logging.getLogger("mkdocs").removeHandler(self.warnings)


def _index_file(config) -> Path:
    return Path(config.site_dir, "search", "search_index.json")


def _read_index(config) -> dict:
    return json.loads(_index_file(config).read_text(encoding="utf-8"))


def _write_index(config, index: dict) -> None:
    text = json.dumps(index, separators=(",", ":"))
    _index_file(config).write_text(text, encoding="utf-8")


# MkDocs looks for a hook's events among the names of its module.
_keeper = Keeper()
on_startup = _keeper.on_startup
on_config = _keeper.on_config
on_files = _keeper.on_files
on_page_markdown = _keeper.on_page_markdown
on_page_content = _keeper.on_page_content
on_env = _keeper.on_env
on_post_page = _keeper.on_post_page
on_post_build = _keeper.on_post_build
on_shutdown = _keeper.on_shutdown
