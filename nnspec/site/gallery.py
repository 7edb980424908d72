"""The generated pages: one for each spec, and their index."""

import json
import re
from collections.abc import Callable, Iterator
from html import escape
from typing import NamedTuple

import numpy as np

from nnspec.claims.evidence import AllRows, Box, OneRow
from nnspec.engine.network import Network
from nnspec.errors import Place, SpecError
from nnspec.features import VIEWS
from nnspec.present.diagram import Drawing, closed_box
from nnspec.present.labels import Labels
from nnspec.present.markup import Html, tag
from nnspec.present.table_html import badge
from nnspec.site.fence import FenceRequest
from nnspec.site.library import Checked, Library
from nnspec.site.views import boundary, equations, playground
from nnspec.site.views.scene import Scene
from nnspec.site.views.verdicts import overall
from nnspec.words import dashed

_BLANK_LINE = re.compile(r"\n\s*\n")
_ASCII_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# MkDocs makes the first the page of its folder, and leaves the second out of the site.
_FOLDER_PAGE = re.compile(r"(^|/)(index|index\.html|readme)$", re.IGNORECASE)
_HIDDEN = re.compile(r"(^|/)\.")


class SpecPage(NamedTuple):
    name: str
    uri: str
    checked: Checked | None  # None if the spec is broken


class Gallery:
    def __init__(self, library: Library, folder: str, say: Labels, values: bool) -> None:
        """With `values`, the pages publish rows of the data files."""
        self.say = say
        self.values = values
        folder = folder.replace("\\", "/").strip("/")
        self.index_uri = f"{folder}/index.md"
        self.entries: list[SpecPage] = []
        self.faults = [str(problem) for problem in library.search().problems]
        # A misnamed spec keeps its card and its page, which say what is wrong.
        names = [*library.names(), *library.misnamed()]
        for name, page in _page_names(names).items():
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
        """The Markdown of each page, by its address. `cards` completes the index."""
        pages = {self.index_uri: _page(self.say("gallery"), [self.say("gallery_intro")])}
        for entry in self.entries:
            pages[entry.uri] = _page(self._title(entry), list(self._blocks(entry)))
        return pages

    def cards(self, url_of: Callable[[str], str]) -> Html:
        cards = tag("ul", [self._card(entry, url_of(entry.uri)) for entry in self.entries])
        return tag("figure", cards, cls="nn-view nn-gallery", data_search_exclude="true")

    def _title(self, entry: SpecPage) -> str:
        if entry.checked is None:
            return entry.name
        return self.say.text(entry.checked.spec.title)

    def _scene(self, entry: SpecPage) -> Scene:
        assert entry.checked
        checked = entry.checked if self.values else entry.checked.without_rows
        return Scene.of(FenceRequest(entry.name), checked, None, self.say)

    def _blocks(self, entry: SpecPage) -> Iterator[str]:
        """The Markdown of a spec's page, below its title."""
        if entry.checked is None:
            yield self._fence(entry, ["source"])  # which shows why it cannot be read
            return
        if entry.checked.handout:
            yield self._fence(entry, ["exercise"])
            return
        scene = self._scene(entry)
        if scene.spec.description:
            for paragraph in _BLANK_LINE.split(self.say.text(scene.spec.description)):
                yield _plain(paragraph)
        yield tag("p", overall(entry.checked.results, self.say), data_search_exclude="true")
        for section, views in _sections(scene):
            yield f"## {self.say(section)} {{#{section}}}"
            yield self._fence(entry, views)

    def _fence(self, entry: SpecPage, views: list[str]) -> str:
        quoted_name = json.dumps(entry.name, ensure_ascii=False)
        lines = [f"spec: {quoted_name}", f"show: {views}"]
        if any("values" in VIEWS[name].options for name in views):
            lines.append(f"values: {self.values}")
        return "\n".join(["```nnspec", *lines, "```"])

    def _card(self, entry: SpecPage, url: str) -> Html:
        say = self.say
        link = tag("a", self._title(entry), href=url)
        checked = entry.checked
        if checked is None:
            verdict = tag("p", badge("fail", say("broken")))
            return tag("li", tag("div", link, verdict))

        key = ("thumbnail", self.values)
        picture = checked.remember(key, lambda: _thumbnail(self._scene(entry)))
        description = None
        if checked.spec.description:
            description = tag("p", say.text(checked.spec.description), cls="nn-description")
        return tag("li", picture, tag("div", link, description, _last_line(checked, say)))


def _last_line(checked: Checked, say: Labels) -> Html:
    """A card ends with an exercise's terms, or else with the verdict and the layers' sizes."""
    if checked.handout:
        return tag("p", tag("b", say("exercise")), " ", checked.handout.terms(say))
    sizes = None
    if checked.spec.model:
        sizes = tag("span", dashed(checked.spec.model.sizes), cls="nn-sizes")
    return tag("p", overall(checked.results, say), sizes)


def _sections(scene: Scene) -> Iterator[tuple[str, list[str]]]:
    """The sections of a spec's page, each with the views that this spec can fill."""
    verdicts = []
    if scene.data_results:
        verdicts.append("scores")
    if len(scene.data_results) < len(scene.results):
        verdicts.append("table")
    if verdicts:
        yield "claims", verdicts

    model = scene.spec.model
    if not isinstance(model, Network):
        yield "source", ["source"]
        return
    if _has_map(scene):
        yield "boundary", ["boundary"]
    if playground.obstacle(scene) is None:
        yield "playground", ["playground"]
    yield "source", ["source"]
    if equations.is_short(model.sizes):
        yield "network", ["diagram", "equations", "weights"]
    else:
        yield "network", ["diagram", "weights"]


@np.errstate(all="ignore")  # an overflow is shown, not warned of
def _thumbnail(scene: Scene) -> Html:
    spec = scene.spec
    if not isinstance(spec.model, Network):
        picture = closed_box(len(spec.inputs), len(spec.outputs))
    elif _has_map(scene) and not scene.checked.handout:  # a starter's map is blank
        picture = boundary.thumbnail(scene)
    else:
        picture = Drawing(spec, scene.say).thumbnail()
    return tag("div", picture, cls="nn-thumbnail", aria_hidden="true")


def _has_map(scene: Scene) -> bool:
    """A map's axes come from its points, so private rows cannot give it any."""
    has_points = bool(scene.having(OneRow, AllRows, Box)) or not scene.lacks_rows
    return len(scene.spec.inputs) == 2 and has_points


def _page_names(names: list[str]) -> dict[str, str]:
    """A page for each spec. It has the spec's name, unless that name is special to MkDocs."""
    pages = {}
    taken = {name.casefold() for name in names}
    for name in names:
        page = f"{name}-spec" if _FOLDER_PAGE.search(name) else name
        page = _HIDDEN.sub(r"\1_", page)
        while page != name and page.casefold() in taken:
            page += "-spec"
        pages[name] = page
        taken.add(page.casefold())
    return pages


def _page(title: str, blocks: list[str]) -> str:
    # Themes write a page's title into their templates as it is, so it is escaped here.
    quoted_title = json.dumps(escape(_one_line(title)), ensure_ascii=False)
    front_matter = f"---\ntitle: {quoted_title}\n---"
    heading = f"# {_plain(title)} {{#top}}"
    return "\n\n".join([front_matter, heading, *blocks]) + "\n"


def _one_line(text: str) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return " ".join(printable.split())


def _plain(text: str) -> str:
    """Markdown that shows this text, whatever extensions the site has."""
    return _ASCII_PUNCTUATION.sub(lambda sign: f"&#{ord(sign[0])};", _one_line(text))
