"""Why a file is not YAML, in terms of what its author typed."""

import re
from pathlib import Path

import yaml

from nnspec.errors import Place, SpecError
from nnspec.reading import keys
from nnspec.reading.keyboard import keyboard_hint

_KEYS = "|".join(keys.SPEC | keys.LAYER | keys.CASE)
# Full-width punctuation is at home in a comment, and in prose up to the next key.
_HARMLESS = rf"#.*|\b(title|description|fails|name|zh|ko|ja): ((?!，\s*({_KEYS})[:：]).)*"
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
    found, began = error.problem_mark, error.context_mark or error.problem_mark
    assert found is not None
    assert began is not None
    lines = re.split("\r\n|[\r\n\x85\u2028\u2029]", text)
    # YAML often notices a slip a line late, so the line where the construct began is a suspect too.
    for suspect in dict.fromkeys([found.line, found.line - 1, began.line]):
        line = lines[suspect][:2000] if 0 <= suspect < len(lines) else ""
        line = re.sub(_HARMLESS, lambda harmless: "_" * len(harmless[0]), line)
        for pattern, message in _SLIPS.items():
            if slip := re.search(pattern, line):
                return SpecError.at(Place(path, suspect + 1, slip.start(1) + 1), message)
        if hint := keyboard_hint(line):
            return SpecError.at(Place(path, suspect + 1, hint.column), hint.message)
    context = f" {error.context} from line {began.line + 1}" if error.context else ""
    remedy = "check the brackets and the indentation, and put text that holds ': ' in quotes"
    place = Place(path, found.line + 1, found.column + 1)
    return SpecError.at(place, f"this is not valid YAML: {error.problem}{context}; {remedy}")
