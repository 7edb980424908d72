"""A page's text, and the way back from parsed Markdown to a line of it."""

import re
from dataclasses import dataclass

from mkdocs.utils.meta import get_data


@dataclass(frozen=True)
class PageText:
    """A Markdown file: its name in messages, its text with any front matter, and its language."""

    name: str
    text: str
    language: str = "en"

    @property
    def body(self) -> str:
        return get_data(self.text)[0]

    def find(self, snippet: str, start: int = 0) -> re.Match[str] | None:
        """Python-Markdown keeps no positions, so look for the text, whatever its indentation.

        Letter case is free, since `!!! note` is parsed into the title "Note".
        """
        words = map(re.escape, snippet.split())
        return re.compile(r"[\s>]*?".join(words), re.IGNORECASE).search(self.text, start)

    def place(self, offset: int, lines_below: int = 0) -> str:
        line = self.text.count("\n", 0, offset) + 1
        return f"{self.name}:{line + lines_below}"

    def place_of(self, snippet: str, lines_below: int = 0) -> str:
        found = self.find(snippet)
        return self.place(found.start(), lines_below) if found else self.name
