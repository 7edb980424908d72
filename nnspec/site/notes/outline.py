"""A page parsed into blocks, with its fences set aside unrendered and a line for each block."""

import re
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.preprocessors import Preprocessor
from markdown.util import HTML_PLACEHOLDER_RE

from nnspec.site.notes.blocks import text_of
from nnspec.site.notes.source import PageText

_FENCE = re.compile(
    r"^(?P<indent>[> ]*+)(?P<mark>`{3,}+|~{3,}+)[^`\n]*\n(?:.*\n)*?(?P=indent)(?P=mark) *$", re.MULTILINE
)


class Outline:
    def __init__(self, source: PageText, md: Markdown, preprocessors: list[Preprocessor]) -> None:
        self.source = source
        self.fences: dict[str, list[str]] = {}  # the lines behind each placeholder
        self._md = md
        lines = source.body.split("\n")
        for preprocessor in preprocessors:
            renders_fences = preprocessor is md.preprocessors["fenced_code_block"]
            lines = self._set_fences_aside(lines) if renders_fences else preprocessor.run(lines)
        self.root = Element("div")
        md.parser.parseChunk(self.root, "\n".join(lines))

    def place(self, block: Element, lines_below: int = 0) -> str:
        """File and line of a block: each text before it is found in turn, as texts may repeat."""
        start = end = len(self.source.text) - len(self.source.body)
        reached = False
        for element in self.root.iter():
            reached = reached or element is block
            text = (element.text or "").strip()
            typed = "\n".join(self.fences.get(text, [text]))
            typed = HTML_PLACEHOLDER_RE.split(typed)[0]
            if typed and (found := self.source.find(typed, end)):
                start, end = found.span()
                # A paragraph that `blocks_in` made is not in the tree, but its text is.
                if reached or element.text is block.text:
                    break
        return self.source.place(start, lines_below)

    def fence(self, block: Element) -> list[str] | None:
        return self.fences.get(text_of(block))

    def _set_fences_aside(self, lines: list[str]) -> list[str]:
        def stash(fence: re.Match[str]) -> str:
            indent, placeholder = fence["indent"], self._md.htmlStash.store("")
            self.fences[placeholder] = [line[len(indent) :].rstrip() for line in fence[0].split("\n")]
            return indent + placeholder

        return _FENCE.sub(stash, "\n".join(lines)).split("\n")


class SeparateFences(Preprocessor):
    """Make each fence a block of its own, even where no blank line separates it from a paragraph."""

    def run(self, lines: list[str]) -> list[str]:
        separated: list[str] = []
        for line in lines:
            fence = re.fullmatch(rf"([> ]*){HTML_PLACEHOLDER_RE.pattern}", line)
            separated += [fence[1].rstrip(), line, fence[1].rstrip()] if fence else [line]
        return separated
