"""A page's text and its parsed blocks, with the way back from a block to its line."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.preprocessors import Preprocessor
from markdown.util import HTML_PLACEHOLDER_RE
from mkdocs.utils.meta import get_data

from nnspec.site.notes.blocks import text_of
from nnspec.site.values.value_syntax import VALUE

_FENCE = re.compile(
    r"^(?P<indent>[> ]*+)(?P<mark>`{3,}+|~{3,}+)[^`\n]*\n"  # the opening line
    r"(?:.*\n)*?"
    r"(?P=indent)(?P=mark) *$",  # the closing line
    re.MULTILINE,
)
_LINE_WITH_VALUE = re.compile(rf"^.*{VALUE}.*", re.MULTILINE)
_STASHED_LINE = re.compile(rf"(?P<indent>[> ]*){HTML_PLACEHOLDER_RE.pattern}")


@dataclass(frozen=True)
class PageText:
    """A Markdown file: its name in messages, its text with any front matter, and its language."""

    name: str
    text: str
    language: str = "en"

    @property
    def body(self) -> str:
        """The text without its front matter."""
        return get_data(self.text)[0]

    def find(self, snippet: str, start: int = 0) -> re.Match[str] | None:
        """Python-Markdown keeps no positions, so look for the text, whatever its indentation.

        Letter case is ignored, since `!!! note` is parsed into the title "Note".
        """
        words = [re.escape(word) for word in snippet.split()]
        pattern = re.compile(r"[\s>]*?".join(words), re.IGNORECASE)
        return pattern.search(self.text, start)

    def place(self, offset: int, lines_below: int = 0) -> str:
        line = self.text.count("\n", 0, offset) + 1
        return f"{self.name}:{line + lines_below}"

    def place_of(self, snippet: str, lines_below: int = 0) -> str:
        found = self.find(snippet) or self._find_before_filling(snippet)
        return self.place(found.start(), lines_below) if found else self.name

    def _find_before_filling(self, snippet: str) -> re.Match[str] | None:
        """A snippet's values are filled in by now. So take the line with values most like it."""

        def shared_letters(line: re.Match[str]) -> int:
            matcher = SequenceMatcher(None, line[0], snippet, autojunk=False)
            return matcher.find_longest_match().size

        return max(_LINE_WITH_VALUE.finditer(self.text), key=shared_letters, default=None)


class Outline:
    """A page parsed into blocks. Its fences are set aside as typed, and are not rendered."""

    def __init__(self, source: PageText, md: Markdown, preprocessors: list[Preprocessor]) -> None:
        self.source = source
        self.fences: dict[str, list[str]] = {}  # the lines behind each placeholder
        self._md = md
        lines = source.body.split("\n")
        for preprocessor in preprocessors:
            if preprocessor is md.preprocessors["fenced_code_block"]:
                lines = self._set_fences_aside(lines)
            else:
                lines = preprocessor.run(lines)
        self.root = Element("div")
        md.parser.parseChunk(self.root, "\n".join(lines))

    def place(self, block: Element, lines_below: int = 0) -> str:
        """File and line of a block. Texts may repeat, so each one before it is found in turn."""
        start = end = len(self.source.text) - len(self.source.body)
        reached = False
        for element in self.root.iter():
            if element is block:
                reached = True
            typed = self._as_typed(element)
            found = self.source.find(typed, end) if typed else None
            if found is None:
                continue
            start, end = found.span()
            # A paragraph that `blocks_in` made is not in the tree, but its text is.
            if reached or element.text is block.text:
                break
        return self.source.place(start, lines_below)

    def fence(self, block: Element) -> list[str] | None:
        """The lines of the fence that this block stands for, if any."""
        return self.fences.get(text_of(block))

    def _as_typed(self, element: Element) -> str:
        """The start of its text, as the file has it."""
        text = (element.text or "").strip()
        if text in self.fences:
            text = "\n".join(self.fences[text])
        return HTML_PLACEHOLDER_RE.split(text)[0]

    def _set_fences_aside(self, lines: list[str]) -> list[str]:
        def stash(fence: re.Match[str]) -> str:
            indent = fence["indent"]
            placeholder = self._md.htmlStash.store("")
            fence_lines = fence[0].split("\n")
            self.fences[placeholder] = [line[len(indent) :].rstrip() for line in fence_lines]
            return indent + placeholder

        return _FENCE.sub(stash, "\n".join(lines)).split("\n")


class SeparateFences(Preprocessor):
    """Makes each fence a block of its own, even where no blank line parts it from a paragraph."""

    def run(self, lines: list[str]) -> list[str]:
        separated: list[str] = []
        for line in lines:
            if fence := _STASHED_LINE.fullmatch(line):
                blank = fence["indent"].rstrip()  # in a quotation, a blank line keeps its >
                separated += [blank, line, blank]
            else:
                separated.append(line)
        return separated
