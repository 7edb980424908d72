"""YAML as a tree of text with positions. What a scalar means is left to the schema."""

import re
from pathlib import Path
from typing import Any

import yaml
from yaml.events import AliasEvent, MappingStartEvent, ScalarEvent, SequenceStartEvent

from nnspec.errors import Place, Problem, SpecError
from nnspec.reading.syntax import explain

MAX_BYTES = 8 << 20
MAX_DEPTH = 32
_USUAL_BYTES = 1 << 14  # asking for the limit at once would allocate it for every file
# Other people's YAML may nest deeper than ours, and is still read far enough to be recognised.
_HOPELESS_DEPTH = 256
_BLANK_WITH_TABS = re.compile(r"^ *\t[ \t]*(?=[\r#]|$)", re.MULTILINE)
_ENDS = (yaml.events.MappingEndEvent, yaml.events.SequenceEndEvent)


class Node:
    """A scalar has `text`. A list has `items`, and so has a mapping: keys and values in turn."""

    __slots__ = ("file", "is_flow", "is_mapping", "is_quoted", "items", "mark", "text")

    def __init__(self, file: Path, mark: Any, text: str = "", items: list["Node"] | None = None) -> None:
        self.file, self.mark, self.text, self.items = file, mark, text, items
        self.is_mapping = self.is_flow = self.is_quoted = False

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
                content += file.read(MAX_BYTES)
    except OSError as error:
        raise SpecError.at(Place(path), f"cannot be read: {error.strerror}; check the path") from None
    if len(content) > MAX_BYTES:
        raise SpecError.at(Place(path), "a spec may hold 8 MB; move large arrays and tables to files")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        place = _place_of_byte(path, error.object, error.start)
        raise SpecError.at(place, "this is not UTF-8 text; save the file as UTF-8") from None


def parse(text: str, path: Path) -> tuple[Node | None, list[Problem]]:
    documents, problems = parse_all(text, path)
    return next(iter(documents), None), problems


def parse_all(text: str, path: Path) -> tuple[list[Node], list[Problem]]:
    """The documents, and what they do that YAML allows but a spec may not."""
    if "\t" in text:  # YAML refuses a tab even in a line that is blank, or only a comment
        text = _BLANK_WITH_TABS.sub(lambda blank: " " * len(blank[0]), text)
    try:
        return _build(yaml.CBaseLoader(text), path)
    except yaml.MarkedYAMLError as error:
        raise explain(error, text, path) from None
    except yaml.reader.ReaderError as error:
        place = _place_of_byte(path, text.encode(), error.position)
        raise SpecError.at(place, "a control character is here; delete it, and save as UTF-8") from None


def _build(parser: Any, path: Path) -> tuple[list[Node], list[Problem]]:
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
            if event.style:
                siblings[-1].is_quoted = True
            if event.anchor:
                anchors[event.anchor] = siblings[-1], len(event.value) + 1
        elif kind is MappingStartEvent or kind is SequenceStartEvent:
            children: list[Node] = []
            node = Node(path, event.start_mark, "", children)
            node.is_mapping, node.is_flow = kind is MappingStartEvent, event.flow_style
            siblings.append(node)
            open_nodes.append((siblings, event.anchor, size))
            siblings = children
            if len(open_nodes) == MAX_DEPTH + 1:
                refuse(f"this is nested more than {MAX_DEPTH} deep; look for a bracket that is not closed")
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
                if size <= MAX_BYTES < size + extra:
                    refuse("the aliases expand to more than 8 MB; move large arrays to files")
                size = min(size + extra, 4 * MAX_BYTES)
            continue
        if event.tag:
            remedy = "in a formula write 'not', and put other text in quotes"
            refuse(f"YAML reads '{event.tag}' as a tag; {remedy}")
    documents = [node for node in documents if node.items or node.text]
    for node in documents[1:2]:
        problems.append(Problem(node.place, "a second YAML document starts here; delete the '---' above it"))
    return documents, problems


def _place(path: Path, mark: Any) -> Place:
    return Place(path, mark.line + 1, mark.column + 1)


def _place_of_byte(path: Path, content: bytes, offset: int) -> Place:
    lines = content[:offset].decode(errors="replace").split("\n")
    return Place(path, len(lines), len(lines[-1]) + 1)
