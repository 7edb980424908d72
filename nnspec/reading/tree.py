"""YAML as a tree of text with positions. What a scalar means is left to the schema."""

import re
from pathlib import Path
from typing import Any, NamedTuple

import yaml
from yaml.events import (
    AliasEvent,
    CollectionEndEvent,
    CollectionStartEvent,
    MappingStartEvent,
    ScalarEvent,
)

from nnspec.errors import Place, Problem, SpecError
from nnspec.reading.syntax import explain

MAX_BYTES = 8 << 20
MAX_DEPTH = 32
MAPPING = Path("<mapping>")  # stands for the file of a spec that is given in Python
_USUAL_BYTES = 1 << 14  # asking for the limit at once would allocate it for every file
# Other people's YAML may nest deeper than ours, and is still read far enough to be recognised.
_HOPELESS_DEPTH = 256
_BLANK_WITH_TABS = re.compile(r"^ *\t[ \t]*(?=[\r#]|$)", re.MULTILINE)
_MAX_COUNTED = 4 * MAX_BYTES  # aliases of aliases would make the count itself a huge number


class Node:
    """A scalar has `text`. A list has `items`, and so has a mapping: keys and values in turn.

    Attributes:
        mark: Where it starts, as the YAML parser tells it. In `MAPPING`, the keys that lead to it.
        is_flow: Whether it is written between brackets or braces.
        is_quoted: Whether it is text in quotes, or a block of text after `|` or `>`.
    """

    __slots__ = ("file", "is_flow", "is_mapping", "is_quoted", "items", "mark", "text")

    def __init__(
        self, file: Path, mark: Any, text: str = "", items: list["Node"] | None = None
    ) -> None:
        self.file = file
        self.mark = mark
        self.text = text
        self.items = items
        self.is_mapping = False
        self.is_flow = False
        self.is_quoted = False

    @property
    def is_list(self) -> bool:
        return self.items is not None and not self.is_mapping

    @property
    def keys(self) -> list["Node"]:
        """The keys of a mapping. Any other node has none."""
        if self.is_mapping and self.items:
            return self.items[::2]
        return []

    @property
    def place(self) -> Place:
        return _place(self.file, self.mark)

    def exact_value(self) -> float | None:
        """The float that Python gave for it, if any."""
        return None

    def exact_array(self) -> Any:
        """The array that Python gave for it, in float64, if all its numbers are sound."""
        return None

    def with_text(self, text: str) -> "Node":
        """A scalar at the same place, for reading a part of this one."""
        return Node(self.file, self.mark, text)

    def error(self, message: str, offset: int = 0) -> SpecError:
        """An error at this node, or `offset` characters into it."""
        place = self.place
        if place.line:
            place = place._replace(column=place.column + offset)
        return SpecError.at(place, message)


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(_USUAL_BYTES)
            if len(content) == _USUAL_BYTES:
                content += file.read(MAX_BYTES)
    except OSError as error:
        message = f"cannot be read: {error.strerror}; check the path"
        raise SpecError.at(Place(path), message) from None
    if len(content) > MAX_BYTES:
        message = "a spec may hold 8 MB; move large arrays and tables to files"
        raise SpecError.at(Place(path), message)
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        place = _place_of_byte(path, error.object, error.start)
        raise SpecError.at(place, "this is not UTF-8 text; save the file as UTF-8") from None


def parse(text: str, path: Path) -> tuple[Node | None, list[Problem]]:
    """Like `parse_all`, for the first document. It is None where the text is empty."""
    documents, problems = parse_all(text, path)
    first = documents[0] if documents else None
    return first, problems


def parse_all(text: str, path: Path) -> tuple[list[Node], list[Problem]]:
    """The documents, and what they do that YAML allows but a spec may not."""
    if "\t" in text:  # YAML refuses a tab even in a line that is blank, or only a comment
        text = _BLANK_WITH_TABS.sub(lambda blank: " " * len(blank[0]), text)
    try:
        return _Builder(path).build(yaml.CBaseLoader(text))
    except yaml.MarkedYAMLError as error:
        raise explain(error, text, path) from None
    except yaml.reader.ReaderError as error:
        place = _place_of_byte(path, text.encode(), error.position)
        message = "a control character is here; delete it, and save as UTF-8"
        raise SpecError.at(place, message) from None


class _Open(NamedTuple):
    """A list or a mapping whose end has not come yet, with the builder's state at its start."""

    node: Node
    anchor: str | None
    siblings: list[Node]
    size_before: int


class _Builder:
    """Turns the events of a YAML parser into nodes.

    Attributes:
        siblings: The list that the next node joins.
        anchors: For each `&name`, its node and the size of that.
        size: Of all that is read, in characters, with every alias written out.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.problems: list[Problem] = []
        self.siblings: list[Node] = []
        self.open: list[_Open] = []
        self.anchors: dict[str, tuple[Node, int]] = {}
        self.size = 0

    def build(self, parser: Any) -> tuple[list[Node], list[Problem]]:
        roots = self.siblings
        for event in iter(parser.get_event, None):
            if isinstance(event, ScalarEvent):
                self.add_scalar(event)
            elif isinstance(event, CollectionStartEvent):
                self.start_collection(event)
            elif isinstance(event, CollectionEndEvent):
                self.end_collection()
            elif isinstance(event, AliasEvent):
                self.add_alias(event)
        documents = [root for root in roots if root.items or root.text]
        if len(documents) > 1:
            message = "a second YAML document starts here; delete the '---' above it"
            self.problems.append(Problem(documents[1].place, message))
        return documents, self.problems

    def add_scalar(self, event: Any) -> None:
        node = Node(self.path, event.start_mark, event.value)
        if event.style:
            node.is_quoted = True
        self.siblings.append(node)
        size = len(event.value) + 1  # with its separator, so that even empty text counts
        self.size += size
        if event.anchor:
            self.anchors[event.anchor] = node, size
        if event.tag:
            self.refuse_tag(event)

    def start_collection(self, event: Any) -> None:
        items: list[Node] = []
        node = Node(self.path, event.start_mark, "", items)
        node.is_mapping = isinstance(event, MappingStartEvent)
        node.is_flow = event.flow_style
        self.siblings.append(node)
        self.open.append(_Open(node, event.anchor, self.siblings, self.size))
        self.siblings = items
        if len(self.open) == MAX_DEPTH + 1:
            remedy = "look for a bracket that is not closed"
            self.refuse(event, f"this is nested more than {MAX_DEPTH} deep; {remedy}")
        if len(self.open) > _HOPELESS_DEPTH:
            raise SpecError(self.problems[-1])
        if event.tag:
            self.refuse_tag(event)

    def end_collection(self) -> None:
        ended = self.open.pop()
        self.siblings = ended.siblings
        if not ended.node.items:
            self.size += 1  # or else aliases of empty lists would cost nothing
        if ended.anchor:
            self.anchors[ended.anchor] = ended.node, self.size - ended.size_before

    def add_alias(self, event: Any) -> None:
        name = event.anchor
        if name not in self.anchors:
            self.refuse(event, f"*{name} needs a complete &{name} above it; text needs quotes")
            self.siblings.append(Node(self.path, event.start_mark))
            return
        node, size = self.anchors[name]
        self.siblings.append(node)
        passes_the_limit = self.size <= MAX_BYTES < self.size + size
        if passes_the_limit:
            self.refuse(event, "the aliases expand to more than 8 MB; move large arrays to files")
        self.size = min(self.size + size, _MAX_COUNTED)

    def refuse_tag(self, event: Any) -> None:
        remedy = "in a formula write 'not', and put other text in quotes"
        self.refuse(event, f"YAML reads '{event.tag}' as a tag; {remedy}")

    def refuse(self, event: Any, message: str) -> None:
        self.problems.append(Problem(_place(self.path, event.start_mark), message))


def _place(path: Path, mark: Any) -> Place:
    if isinstance(mark, str):
        return Place(Path(mark))
    return Place(path, mark.line + 1, mark.column + 1)


def _place_of_byte(path: Path, content: bytes, offset: int) -> Place:
    lines = content[:offset].decode(errors="replace").split("\n")
    return Place(path, len(lines), len(lines[-1]) + 1)
