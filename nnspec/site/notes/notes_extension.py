"""The Markdown extension. It renders formulas, and lays a translation beside its original."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor
from pymdownx.superfences import SuperFencesCodeExtension, SuperFencesException

from nnspec.errors import SpecError
from nnspec.site.notes.answers import AnswersSwitch
from nnspec.site.notes.drift import find_drift
from nnspec.site.notes.glossary import read_glossary, render_glossary
from nnspec.site.notes.headings import Headings
from nnspec.site.notes.linebreaks import FixLineBreaks
from nnspec.site.notes.mathematics import add_formulas
from nnspec.site.notes.outline import Outline, PageText, SeparateFences
from nnspec.site.notes.side_by_side import interleave
from nnspec.site.unclosed import first_unclosed


@dataclass
class Job:
    """One page to render. Its faults collect here, each with file and line."""

    page: PageText
    original: PageText | None = None
    faults: list[str] = field(default_factory=list)


class NotesExtension(Extension):
    """List it after `pymdownx.superfences`. A plugin sets `next_job` before each page."""

    def __init__(self, **options: Any) -> None:
        self.config = {"glossary": ["docs/glossary.yaml", "The file that the glossary fence shows"]}
        self.next_job: Job | None = None
        super().__init__(**options)

    def extendMarkdown(self, md: Markdown) -> None:
        if "footnote" not in md.inlinePatterns:
            # Without it, a Chinese footnote has no spaces, and so is read as a link's address.
            md.registerExtensions(["footnotes"], {})
        # Each number is a priority. Python-Markdown runs the highest first.
        reader = _JobTaker(md, self)
        add_formulas(md, reader.complain)
        md.preprocessors.register(reader, "nnspec-notes", 100)
        md.preprocessors.register(SeparateFences(md), "nnspec-separate-fences", 24)  # after fences
        # Before inline markup, so that the original's links are resolved and checked too.
        md.treeprocessors.register(_Interleave(reader), "nnspec-columns", 60)
        answers = AnswersSwitch(md, lambda: reader.page.language)
        md.treeprocessors.register(answers, "nnspec-answers", 59)  # after the columns
        # After attr_list, and before toc.
        md.treeprocessors.register(Headings(md), "nnspec-headings", 7)
        md.postprocessors.register(FixLineBreaks(md), "nnspec-line-breaks", 35)
        for extension in md.registeredExtensions:
            if isinstance(extension, SuperFencesCodeExtension):
                extension.extend_super_fences("glossary", reader.glossary, lambda *_: True, None)


class _JobTaker(Preprocessor):
    """Takes the job, and holds the translation to its original before anything is rendered."""

    def __init__(self, md: Markdown, extension: NotesExtension) -> None:
        super().__init__(md)
        self.extension = extension
        self.job: Job | None = None
        self.original: Outline | None = None
        self.page = PageText("page", "")
        self.has_unclosed_fence = False

    def run(self, lines: list[str]) -> list[str]:
        # A job is used once, since mkdocstrings converts each docstring with this same extension.
        self.job = self.extension.next_job
        self.extension.next_job = None
        self.page = self.job.page if self.job else PageText("page", "\n".join(lines))
        self.original = None
        self.has_unclosed_fence = self._report_unclosed_fences()
        if self.job and self.job.original and not self.has_unclosed_fence:
            others = [each for each in self.md.preprocessors if each is not self]
            original = Outline(self.job.original, self.md, others)
            translation = Outline(self.page, self.md, others)
            drift = find_drift(translation, original)
            self.job.faults += drift
            if not drift:
                self.original = original
        return lines

    def _report_unclosed_fences(self) -> bool:
        """Whether the page or its original has one. Then the rest of it is not what it seems."""
        if self.job is None:
            return False
        pages = [page for page in (self.job.page, self.job.original) if page]
        found = False
        for page in pages:
            if unclosed := first_unclosed(page.text):
                found = True
                is_reported = page is self.job.page and "nnspec" in self.md.preprocessors
                if not is_reported:
                    self.report(f"{page.name}:{unclosed.line}: {unclosed.message}")
        return found

    def glossary(self, src: str, **_: object) -> str:
        """Renders the `glossary` fence, whose body is `src`."""
        language = self.page.language
        original = language
        if self.job and self.job.original:
            original = self.job.original.language
        if src.strip():
            cause = "a glossary fence is empty; its terms go in the YAML file"
            self.complain(f"glossary {src}", 0, cause)
        path = Path(self.extension.getConfig("glossary"))
        try:
            entries = read_glossary(path, [original, language])
            return render_glossary(entries, language, original)
        except SpecError as error:
            self.report(str(error))
            return ""
        except Exception as error:  # superfences would swallow it, and print the fence as code
            raise SuperFencesException(repr(error)) from error

    def complain(self, typed: str, line: int, cause: str) -> None:
        if self.has_unclosed_fence:
            return
        self.report(f"{self.page.place_of(typed, line)}: {cause}")

    def report(self, fault: str) -> None:
        if self.job is None:
            raise SuperFencesException(fault)  # the only kind that a fence does not swallow
        if fault not in self.job.faults:  # Both columns hold the same formulas.
            self.job.faults.append(fault)


class _Interleave(Treeprocessor):
    def __init__(self, reader: _JobTaker) -> None:
        super().__init__(reader.md)
        self.reader = reader

    def run(self, root: Element) -> None:
        if original := self.reader.original:
            interleave(root, original.root, original.source.language)
