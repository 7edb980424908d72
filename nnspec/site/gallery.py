"""The generated pages: one for each spec, and their index."""

import json
import re
from collections.abc import Callable, Iterator
from html import escape
from typing import NamedTuple

from nnspec.errors import Place, SpecError
from nnspec.exercises.exercise_view import terms
from nnspec.present.labels import Labels
from nnspec.present.markup import Html, tag
from nnspec.present.table_html import badge
from nnspec.site.fence import MAY_SHOW_VALUES, FenceRequest
from nnspec.site.library import Checked, Library
from nnspec.site.render import suited, thumbnail
from nnspec.site.views.scene import Scene
from nnspec.site.views.verdicts import overall


class SpecPage(NamedTuple):
    name: str
    uri: str
    checked: Checked | None  # None if the spec is broken


class Gallery:
    def __init__(self, library: Library, folder: str, say: Labels, values: bool) -> None:
        """With `values`, the pages publish rows of the data files."""
        self.say, self.values = say, values
        folder = folder.replace("\\", "/").strip("/")
        self.index_uri = f"{folder}/index.md"
        self.entries: list[SpecPage] = []
        self.faults = [str(problem) for problem in library.search().problems]
        for name, page in _page_names(library.names()).items():
            checked = None
            try:
                checked = library.named(name, Place(library.folder))
                self.faults += checked.failures
            except SpecError as error:
                self.faults.append(str(error))
            self.entries.append(SpecPage(name, f"{folder}/{page}.md", checked))

    @property
    def uris(self) -> list[str]:
        return [self.index_uri, *(entry.uri for entry in self.entries)]

    def pages(self) -> dict[str, str]:
        """The Markdown of each. `cards` completes the index."""
        index = _page(self.say("gallery"), [self.say("gallery_intro")])
        pages = {entry.uri: _page(self._title(entry), list(self._blocks(entry))) for entry in self.entries}
        return {self.index_uri: index, **pages}

    def cards(self, url_of: Callable[[str], str]) -> Html:
        cards = (self._card(entry, url_of(entry.uri)) for entry in self.entries)
        return tag("figure", tag("ul", cards), cls="nn-view nn-gallery", data_search_exclude="true")

    def _title(self, entry: SpecPage) -> str:
        return self.say.text(entry.checked.spec.title) if entry.checked else entry.name

    def _scene(self, entry: SpecPage) -> Scene:
        assert entry.checked
        checked = entry.checked if self.values else entry.checked.without_rows
        return Scene.of(FenceRequest(entry.name), checked, None, self.say)

    def _blocks(self, entry: SpecPage) -> Iterator[str]:
        def fence(*views: str) -> str:
            name = json.dumps(entry.name, ensure_ascii=False)
            values = f"values: {self.values}\n" if set(views) & set(MAY_SHOW_VALUES) else ""
            return f"```nnspec\nspec: {name}\nshow: {list(views)}\n{values}```"

        if entry.checked is None:
            yield fence("source")  # which shows why it cannot be read
            return
        scene = self._scene(entry)
        if entry.checked.handout:
            yield fence("exercise")
            return
        if scene.spec.description:
            yield from map(_plain, re.split(r"\n\s*\n", self.say.text(scene.spec.description)))
        yield tag("p", overall(entry.checked.results, self.say), data_search_exclude="true")
        for section, views in suited(scene).items():
            yield f"## {self.say(section)} {{#{section}}}"
            yield fence(*views)

    def _card(self, entry: SpecPage, url: str) -> Html:
        link = tag("a", self._title(entry), href=url)
        if entry.checked is None:
            return tag("li", tag("div", link, tag("p", badge("fail", self.say("broken")))))
        spec = entry.checked.spec
        picture = entry.checked.remember(("thumbnail", self.values), lambda: thumbnail(self._scene(entry)))
        sizes = tag("span", "-".join(map(str, spec.model.sizes)), cls="nn-sizes") if spec.model else None
        description = spec.description and tag("p", self.say.text(spec.description), cls="nn-description")
        verdict = tag("p", overall(entry.checked.results, self.say), sizes)
        if entry.checked.handout:
            verdict = tag("p", tag("b", self.say("exercise")), " ", terms(self._scene(entry)))
        return tag("li", picture, tag("div", link, description, verdict))


def fault_box(faults: list[str], say: Labels) -> str:
    texts = (tag("pre", tag("code", fault), tabindex=0, lang="en") for fault in faults)
    return str(tag("div", tag("p", badge("fail", say("would_fail"))), texts, cls="nn-faults", role="alert"))


def _page_names(names: list[str]) -> dict[str, str]:
    """A page for each spec: its own name, unless MkDocs gives that a meaning or leaves it out as hidden."""
    pages = {name: name for name in names}
    taken = {name.casefold() for name in names}
    for name in names:
        page = re.sub(r"(?i)(^|/)(index|index\.html|readme)$", r"\g<0>-spec", name)
        page = re.sub(r"(^|/)\.", r"\1_", page)
        while page != name and page.casefold() in taken:
            page += "-spec"
        pages[name] = page
        taken.add(page.casefold())
    return pages


def _page(title: str, blocks: list[str]) -> str:
    # Themes write a page's title into their templates as it is, so it is escaped here.
    meta = json.dumps(escape(_one_line(title)), ensure_ascii=False)
    return "\n\n".join([f"---\ntitle: {meta}\n---", f"# {_plain(title)} {{#top}}", *blocks]) + "\n"


def _one_line(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def _plain(text: str) -> str:
    """Markdown that shows this text, whatever extensions the site has."""
    return re.sub(r"[!-/:-@\[-`{-~]", lambda sign: f"&#{ord(sign[0])};", _one_line(text))
