"""YAML as a tree of text with positions. What a scalar means is left to the schema."""

import re
from pathlib import Path
from typing import Any

import yaml
from yaml.events import AliasEvent, DocumentStartEvent, MappingStartEvent, ScalarEvent, SequenceStartEvent

from nnspec.errors import Place, Problem, SpecError
from nnspec.reading.keyboard import keyboard_hint

MOST_BYTES = 8 << 20
MOST_DEPTH = 32
_USUAL_BYTES = 1 << 14  # asking for the limit at once would allocate it for every file
# Other people's YAML may nest deeper than ours, and is still read far enough to be recognised.
_HOPELESS_DEPTH = 256
_ENDS = (yaml.events.MappingEndEvent, yaml.events.SequenceEndEvent)


class Node:
    """A scalar has `text`. A list has `items`, and so has a mapping: keys and values in turn."""

    __slots__ = ("file", "is_mapping", "items", "mark", "text")

    def __init__(self, file: Path, mark: Any, text: str = "", items: list["Node"] | None = None) -> None:
        self.file, self.mark, self.text, self.items = file, mark, text, items
        self.is_mapping = False

    @property
    def is_list(self) -> bool:
        return self.items is not None and not self.is_mapping

    @property
    def place(self) -> Place:
        return _place(self.file, self.mark)

    def error(self, message: str) -> SpecError:
        return SpecError.at(self.place, message)


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(_USUAL_BYTES)
            if len(content) == _USUAL_BYTES:
                content += file.read(MOST_BYTES)
    except OSError as error:
        raise SpecError.at(Place(path), f"cannot be read: {error.strerror}; check the path") from None
    if len(content) > MOST_BYTES:
        raise SpecError.at(Place(path), "a spec may hold 8 MB; move large arrays and tables to files")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        place = _place_of_byte(path, error.object, error.start)
        raise SpecError.at(place, "this is not UTF-8 text; save the file as UTF-8") from None


def parse(text: str, path: Path) -> tuple[Node | None, list[Problem]]:
    """The first document, and what it does that YAML allows but a spec may not."""
    try:
        return _build(yaml.CBaseLoader(text), path)
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, text, path) from None
    except yaml.reader.ReaderError as error:
        place = _place_of_byte(path, text.encode(), error.position)
        raise SpecError.at(place, "a control character is here; delete it, and save as UTF-8") from None


def _build(parser: Any, path: Path) -> tuple[Node | None, list[Problem]]:
    problems: list[Problem] = []
    documents: list[Node] = []
    siblings = documents
    open_nodes: list[tuple[list[Node], str | None, int]] = []
    anchors: dict[str, tuple[Node, int]] = {}
    size = 0  # in characters, with every alias written out

    def refuse(message: str) -> None:
        problems.append(Problem(_place(path, event.start_mark), message))

    for event in iter(parser.get_event, None):
        kind = type(event)
        if kind is ScalarEvent:
            siblings.append(Node(path, event.start_mark, event.value))
            size += len(event.value) + 1
            if event.anchor:
                anchors[event.anchor] = siblings[-1], len(event.value) + 1
        elif kind is MappingStartEvent or kind is SequenceStartEvent:
            children: list[Node] = []
            node = Node(path, event.start_mark, "", children)
            node.is_mapping = kind is MappingStartEvent
            siblings.append(node)
            open_nodes.append((siblings, event.anchor, size))
            siblings = children
            if len(open_nodes) == MOST_DEPTH + 1:
                refuse(f"this is nested more than {MOST_DEPTH} deep; look for a bracket that is not closed")
            if len(open_nodes) > _HOPELESS_DEPTH:
                raise SpecError(problems[-1])
        elif kind in _ENDS:
            siblings, anchor, size_before = open_nodes.pop()
            size += not siblings[-1].items
            if anchor:
                anchors[anchor] = siblings[-1], size - size_before
            continue
        else:
            if kind is AliasEvent:
                if event.anchor not in anchors:
                    refuse(f"*{event.anchor} needs a complete &{event.anchor} above it; text needs quotes")
                node, extra = anchors.get(event.anchor) or (Node(path, event.start_mark), 0)
                siblings.append(node)
                if size <= MOST_BYTES < size + extra:
                    refuse("the aliases expand to more than 8 MB; move large arrays to files")
                size = min(size + extra, 4 * MOST_BYTES)
            elif kind is DocumentStartEvent and documents:
                refuse("a second YAML document starts here; give each spec a file of its own")
            continue
        if event.tag:
            refuse(
                f"YAML reads '{event.tag}' as a tag; in a formula write 'not', and put other text in quotes"
            )
    return next((node for node in documents if node.items or node.text), None), problems


def _syntax_error(error: yaml.MarkedYAMLError, text: str, path: Path) -> SpecError:
    found, began = error.problem_mark, error.context_mark or error.problem_mark
    assert found is not None
    assert began is not None
    lines = re.split("\r\n|[\r\n\x85\u2028\u2029]", text)
    # YAML often notices a slip a line late, so the line where the construct began is a suspect too.
    for suspect in dict.fromkeys([found.line, found.line - 1, began.line]):
        line = lines[suspect].partition(" #")[0] if 0 <= suspect < len(lines) else ""
        if line.lstrip(" ").startswith("\t"):
            return SpecError.at(Place(path, suspect + 1, 1), "YAML does not indent with tabs; use spaces")
        if line.startswith("```"):
            return SpecError.at(Place(path, suspect + 1, 1), "this is a Markdown fence; delete the ``` lines")
        prose = re.match(r"\s*(#|(title|description|fails|name|zh|ko|ja): )", line)
        if not prose and (hint := keyboard_hint(line)):
            return SpecError.at(Place(path, suspect + 1, hint.column), hint.message)
    context = f" {error.context} from line {began.line + 1}" if error.context else ""
    remedy = "check the brackets and the indentation, and put text that holds ': ' in quotes"
    return SpecError.at(_place(path, found), f"this is not valid YAML: {error.problem}{context}; {remedy}")


def _place(path: Path, mark: Any) -> Place:
    return Place(path, mark.line + 1, mark.column + 1)


def _place_of_byte(path: Path, content: bytes, offset: int) -> Place:
    lines = content[:offset].decode(errors="replace").split("\n")
    return Place(path, len(lines), len(lines[-1]) + 1)
