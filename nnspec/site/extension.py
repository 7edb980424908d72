"""The Markdown extension that gives the `nnspec` fence."""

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
from nnspec.site.without_plugin import builder_of, exposed_files, unwatched_files

_AFTER_FENCES = 24
_OPENING = re.compile(r"[> \t]*(`{3,}|~{3,})[ {.]*nnspec\b[^`]*", re.IGNORECASE)


class _Fault(SuperFencesException, BuildError):  # type: ignore[misc]
    """superfences lets the first kind through, and MkDocs prints the second without a traceback."""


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
        lines = (rf"[> \t]*{re.escape(line.strip())}[ \t]*\n" for line in body.splitlines())
        pattern = rf"^([> \t]*)(?:```|~~~).*nnspec.*\n{''.join(lines)}[> \t\n]*(?:```|~~~)"
        found = re.search(pattern, self.text, re.MULTILINE | re.IGNORECASE)
        if not found:
            return Problem(Place(self.file), problem.message)
        line = self.text.count("\n", 0, found.start()) + 1 + problem.place.line
        return Problem(Place(self.file, line, len(found[1]) + problem.place.column), problem.message)


class SpecExtension(Extension):
    """The MkDocs plugin sets `page` before each page, and reports its faults.

    Without the plugin, a fault raises, and each page carries the styles and the script that it needs.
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
        md.preprocessors.register(fence := _Fence(md, self), "nnspec", 99)
        md.preprocessors.register(_Unread(md, fence), "nnspec_unread", _AFTER_FENCES)


class _Fence(Preprocessor):
    def __init__(self, md: Markdown, extension: SpecExtension) -> None:
        super().__init__(md)
        self.extension = extension
        self.library = library_at(Path(extension.getConfig("specs")).absolute())

    def run(self, lines: list[str]) -> list[str]:
        self.page = self.extension.page or PageJob(
            Path("page"), "\n".join(lines), self.extension.getConfig("language")
        )
        self.inlined: set[str] = set()
        if not self.extension.page:
            self.report(exposed_files(builder_of(self.md), self.library))
        # Only now is it certain which superfences is in use: one listed after us replaces ours.
        superfences = getattr(_fences_of(self.md), "extension", None)
        if superfences is None:
            raise SuperFencesException("nnspec: list it after fenced_code, which would hide its fence")
        if not any(fence["name"] == "nnspec" for fence in superfences.superfences):
            for name in ("nnspec", "Nnspec", "NNspec", "NNSpec", "NNSPEC"):
                superfences.extend_super_fences(name, self.format, _accept_header, None)
        return lines

    def format(self, src: str, options: dict[str, str], **_: object) -> str:
        try:
            html = self._render(src, options)
        except SpecError as error:
            html = Html()
            self.report(["\n".join(str(self.page.locate(p, src)) for p in error.problems)])
        except _Fault:
            raise
        except Exception as error:  # superfences would swallow it, and print the fence as code
            raise SuperFencesException(traceback.format_exc()) from error
        if self.extension.page:
            return html or tag("div")
        return tag("div", inline_assets(html, self.inlined), html)

    def report(self, faults: list[str], public: list[str] | None = None) -> None:
        """`public` is what a page may say of them, if that is less."""
        if faults and not self.extension.page:
            raise _Fault("\n".join(faults))
        self.page.faults += faults
        self.page.public_faults += faults if public is None else public

    def _render(self, body: str, header: dict[str, str]) -> Html:
        if header:
            raise SpecError.at(Place(FENCE, 0, 1), "write options inside the fence, as in 'spec: xor'")
        request = read_request(body)
        checked = self._checked(request.spec, request.place("spec"))
        if checked.handout and "show" not in request.places:
            request = replace(request, show=("exercise",))
        goal = self._checked(request.goal, request.place("goal")) if request.goal else None
        say = Labels(self.page.language)
        return checked.remember((request, goal, say), lambda: render(request, checked, goal, say))

    def _checked(self, name: str, place: Place) -> Checked:
        """The spec of that name, once its failures are reported."""
        checked = self.library.named(name, place)
        self.report(checked.failures, public=checked.without_rows.failures)
        if not self.extension.page:
            self.report(unwatched_files(builder_of(self.md), checked.stamps))
        return checked


class _Unread(Preprocessor):
    """Finds what was meant as our fence but is none, and would be published as text."""

    def __init__(self, md: Markdown, fence: _Fence) -> None:
        super().__init__(md)
        self.fence = fence

    def run(self, lines: list[str]) -> list[str]:
        page = self.fence.page
        typed = [line.strip() for line in page.text.splitlines()]
        for i in (i for i, line in enumerate(lines) if _OPENING.fullmatch(line)):
            # Sound fences open with the same line, so the next one helps to find it again.
            start = [line.strip() for line in lines[i : i + 2]]
            number = next((n + 1 for n in range(len(typed)) if typed[n : n + 2] == start), 0)
            remedy = "write ```nnspec alone on a line, indent the body alike, and close it with the same ```"
            self.fence.report([f"{Place(page.file, number)}: this fence cannot be read; {remedy}"])
        return lines


def _fences_of(md: Markdown) -> Preprocessor | None:
    return md.preprocessors["fenced_code_block"] if "fenced_code_block" in md.preprocessors else None  # noqa: SIM401


def _accept_header(language: str, given: dict[str, str], options: dict[str, str], *_: object) -> bool:
    options.update(given)
    return True
