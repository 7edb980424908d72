"""Why a file is not YAML, in terms of what its author typed."""

import re
from pathlib import Path

import yaml

from nnspec.errors import Place, SpecError
from nnspec.reading import keys
from nnspec.reading.keyboard import Hint, keyboard_hint

_KEYS = "|".join(keys.SPEC | keys.LAYER | keys.CASE)
# Full-width punctuation is at home in a comment, and in prose up to the next key.
_HARMLESS = rf"#.*|\b(title|description|fails|name|zh|ko|ja): ((?!，\s*({_KEYS})[:：]).)*"
_LINE_BREAK = "\r\n|[\r\n\x85\u2028\u2029]"  # as YAML counts lines
_CHARACTERS_SEARCHED = 2000  # of a line: some of the patterns are slow on a very long one
# The first group of each pattern is the place of the slip.
_SLIPS = {
    r"^ *(\t)": "YAML does not indent with tabs; use spaces",
    r"^(```)": "this is a Markdown fence; delete the ``` lines",
    r"^\s*(＃|//|%(?!YAML))": "a comment starts with a plain '#'",
    r"^\s*([－–—])\s": "an entry starts with a plain '- '",
    rf"^[\s-]*(?:{_KEYS})(:)\S": "this colon needs a space after it",
    r": +(>=? *[-\d])": "write an interval with two dots, as in 0.5.. or ..0.5",
    r'"[^"]*(\\)[^"]*\.\w+"': "in double quotes a backslash is special; write the path with '/'",
}


def explain(error: yaml.MarkedYAMLError, text: str, path: Path) -> SpecError:
    """A common slip near the error, if there is one, or else what the YAML parser says."""
    noticed = error.problem_mark
    assert noticed is not None
    began = error.context_mark or noticed

    # YAML often notices a slip late. So we also search the line before, and where the part began.
    lines = re.split(_LINE_BREAK, text)
    for suspect in (noticed.line, noticed.line - 1, began.line):
        if not 0 <= suspect < len(lines):
            continue
        slip = _slip_in(lines[suspect])
        if slip is not None:
            return SpecError.at(Place(path, suspect + 1, slip.column), slip.message)

    cause = f"this is not valid YAML: {error.problem}"
    if error.context:
        cause += f" {error.context} from line {began.line + 1}"
    remedy = "check the brackets and the indentation, and put text that holds ': ' in quotes"
    place = Place(path, noticed.line + 1, noticed.column + 1)
    return SpecError.at(place, f"{cause}; {remedy}")


def _slip_in(line: str) -> Hint | None:
    # What is harmless is covered, not cut, so that the columns stay right.
    searched = re.sub(_HARMLESS, lambda found: "_" * len(found[0]), line[:_CHARACTERS_SEARCHED])
    for pattern, message in _SLIPS.items():
        if slip := re.search(pattern, searched):
            return Hint(slip.start(1) + 1, message)
    return keyboard_hint(searched)
