"""The Markdown extension that gives the `nnspec` fence, and values in sentences."""

import re
import traceback
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor
from mkdocs.exceptions import BuildError
from pymdownx.superfences import SuperFencesBlockPreprocessor, SuperFencesException

from nnspec.errors import Place, Problem, SpecError
from nnspec.present.labels import Labels
from nnspec.present.markup import Html, tag
from nnspec.site.fence import FENCE, read_request
from nnspec.site.library import Checked, library_at
from nnspec.site.render import render
from nnspec.site.static import inline_assets
from nnspec.site.unclosed import first_unclosed
from nnspec.site.values.filling import add_values, offsets_of
from nnspec.site.values.value_syntax import IN_VALUE
from nnspec.site.without_plugin import builder_of, exposed_files, unwatched_files
from nnspec.words import quoted

# Python-Markdown runs preprocessors from the highest priority down. superfences has 25.
_BEFORE_ALL = 99
_AFTER_FENCES = 24
_SPELLINGS = ("nnspec", "Nnspec", "NNspec", "NNSpec", "NNSPEC")  # superfences minds letter case
_MARGIN = r"[> \t]*"  # a fence may be indented, or stand in a quotation
_TICKS = "(?:```|~~~)"
_OPENING = re.compile(_MARGIN + r"(`{3,}|~{3,})[ {.]*nnspec\b[^`]*", re.IGNORECASE)
_UNREAD = (
    "this fence cannot be read; write ```nnspec alone on a line, indent the body alike, "
    "and close it with the same ```"
)


class _Fault(SuperFencesException, BuildError):  # type: ignore[misc]
    """superfences lets the first kind through, and MkDocs prints the second with no traceback."""


@dataclass
class PageJob:
    """The page being converted. Its faults collect here, each with file and line.

    Attributes:
        faults: For the terminal.
        public_faults: The same without any private row, for the top of the page.
    """

    file: Path
    text: str
    language: str
    faults: list[str] = field(default_factory=list)
    public_faults: list[str] = field(default_factory=list)

    def locate(self, problem: Problem, body: str) -> Problem:
        """Python-Markdown keeps no positions, so a fence is found again by its text."""
        if problem.place.file != FENCE:
            return problem
        found = _fence_pattern(body).search(self.text)
        if not found:
            return Problem(Place(self.file), problem.message)
        opening_line = self.text.count("\n", 0, found.start()) + 1
        line = opening_line + problem.place.line
        column = len(found["margin"]) + problem.place.column
        return Problem(Place(self.file, line, column), problem.message)

    def locate_value(self, problem: Problem, typed: str) -> list[Problem]:
        """The problem at each place where the page has this value."""
        if problem.place != IN_VALUE:
            return [problem]
        message = f"in {quoted(' '.join(typed.split()))}: {problem.message}"
        places = []
        for offset in offsets_of(typed, self.text):
            line = self.text.count("\n", 0, offset) + 1
            column = offset - self.text.rfind("\n", 0, offset)
            places.append(Place(self.file, line, column))
        return [Problem(place, message) for place in places or [Place(self.file)]]

    def number_of(self, lines: list[str]) -> int:
        """The number of the line at which these lines first stand, or 0 if they stand nowhere."""
        wanted = [line.strip() for line in lines]
        typed = [line.strip() for line in self.text.splitlines()]
        for start in range(len(typed)):
            if typed[start : start + len(wanted)] == wanted:
                return start + 1
        return 0


def _fence_pattern(body: str) -> re.Pattern[str]:
    """It matches the fence with this body, however that is indented."""
    opening = rf"^(?P<margin>{_MARGIN}){_TICKS}.*nnspec.*\n"
    lines = [rf"{_MARGIN}{re.escape(line.strip())}[ \t]*\n" for line in body.splitlines()]
    closing = rf"[> \t\n]*{_TICKS}"
    return re.compile(opening + "".join(lines) + closing, re.MULTILINE | re.IGNORECASE)


class SpecExtension(Extension):
    """The MkDocs plugin sets `page` before each page, and reports its faults.

    Without the plugin, a fault raises, and each page carries its own styles and scripts.
    """

    def __init__(self, **options: Any) -> None:
        self.config = {
            "specs": ["specs", "The folder of the specs"],
            "language": ["en", "The language of the labels"],
        }
        self.page: PageJob | None = None
        super().__init__(**options)

    def extendMarkdown(self, md: Markdown) -> None:
        if not isinstance(_fences_of(md), SuperFencesBlockPreprocessor):
            md.registerExtensions(["pymdownx.superfences"], {})
        fence = _Fence(md, self)
        md.preprocessors.register(fence, "nnspec", _BEFORE_ALL)
        md.preprocessors.register(_Unread(md, fence), "nnspec_unread", _AFTER_FENCES)
        add_values(md, fence.checked, fence.report_value)


class _Fence(Preprocessor):
    """Has superfences call `format` for each of our fences. It changes no line by itself."""

    def __init__(self, md: Markdown, extension: SpecExtension) -> None:
        super().__init__(md)
        self.extension = extension
        self.library = library_at(Path(extension.getConfig("specs")).absolute())

    @property
    def has_plugin(self) -> bool:
        return self.extension.page is not None

    def run(self, lines: list[str]) -> list[str]:
        language = self.extension.getConfig("language")
        self.page = self.extension.page or PageJob(Path("page"), "\n".join(lines), language)
        self.inlined: set[str] = set()
        if not self.has_plugin:
            self.report(exposed_files(builder_of(self.md), self.library))
        self.unclosed = first_unclosed(self.page.text)
        if self.unclosed:
            place = Place(self.page.file, self.unclosed.line)
            self.report([f"{place}: {self.unclosed.message}"])
        self._join_superfences()
        return lines

    def _join_superfences(self) -> None:
        """Only now is it certain which superfences is in use: one listed later replaces ours."""
        superfences = getattr(_fences_of(self.md), "extension", None)
        if superfences is None:
            message = "nnspec: list it after fenced_code, which would hide its fence"
            raise SuperFencesException(message)
        if any(fence["name"] == "nnspec" for fence in superfences.superfences):
            return
        for name in _SPELLINGS:
            superfences.extend_super_fences(name, self.format, _accept_header, None)

    def format(self, src: str, options: dict[str, str], **_: object) -> str:
        if self.unclosed:  # This body may be two fences and the text between them.
            return tag("div")
        try:
            html = self._render(src, options)
        except SpecError as error:
            html = Html()
            located = [self.page.locate(problem, src) for problem in error.problems]
            self.report(["\n".join(map(str, located))])
        except _Fault:
            raise
        except Exception as error:  # superfences would swallow it, and print the fence as code
            raise SuperFencesException(traceback.format_exc()) from error
        if self.has_plugin:
            return html or tag("div")
        return tag("div", inline_assets(html, self.inlined), html)

    def report(self, faults: list[str], public: list[str] | None = None) -> None:
        """`public` is what a page may say of them, if that is less."""
        if faults and not self.has_plugin:
            raise _Fault("\n".join(faults))
        self.page.faults += faults
        self.page.public_faults += faults if public is None else public

    def report_value(self, typed: str, error: SpecError) -> None:
        located = []
        for problem in error.problems:
            located += self.page.locate_value(problem, typed)
        self.report(["\n".join(map(str, located))])

    def _render(self, body: str, header: dict[str, str]) -> Html:
        if header:
            opening_line = Place(FENCE, 0, 1)
            raise SpecError.at(opening_line, "write options inside the fence, as in 'spec: xor'")
        request = read_request(body)
        checked = self.checked(request.spec, request.place("spec"))
        if checked.handout and "show" not in request.places:
            request = replace(request, show=("exercise",))
        goal = self.checked(request.goal, request.place("goal")) if request.goal else None
        say = Labels(self.page.language)
        return checked.remember((request, goal, say), lambda: render(request, checked, goal, say))

    def checked(self, name: str, place: Place) -> Checked:
        """The spec of that name, once its failures are reported."""
        checked = self.library.named(name, place)
        self.report(checked.failures, public=checked.without_rows.failures)
        if not self.has_plugin:
            self.report(unwatched_files(builder_of(self.md), checked.stamps))
        return checked


class _Unread(Preprocessor):
    """Finds what was meant as our fence but is none, and would be published as text."""

    def __init__(self, md: Markdown, fence: _Fence) -> None:
        super().__init__(md)
        self.fence = fence

    def run(self, lines: list[str]) -> list[str]:
        if self.fence.unclosed:
            return lines
        page = self.fence.page
        for i, line in enumerate(lines):
            if _OPENING.fullmatch(line):
                # Sound fences open with the same line, so the next one helps to find it again.
                number = page.number_of(lines[i : i + 2])
                self.fence.report([f"{Place(page.file, number)}: {_UNREAD}"])
        return lines


def _fences_of(md: Markdown) -> Preprocessor | None:
    if "fenced_code_block" not in md.preprocessors:
        return None
    return md.preprocessors["fenced_code_block"]


def _accept_header(
    language: str, given: dict[str, str], options: dict[str, str], *_: object
) -> bool:
    """Passes any options on the opening line to `format`, which can say what is wrong with them."""
    options.update(given)
    return True
