"""Which YAML files are specs. This imports no NumPy, since most projects have none."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from nnspec.errors import Place, Problem, SpecError, shown
from nnspec.reading.keys import TELLING_KEYS
from nnspec.reading.tree import Node, parse_all, read_text
from nnspec.reading.values import entry_of, one_or_list, pairs
from nnspec.words import command_line, is_yaml

NOT_A_SPEC = f"it has none of the keys {', '.join(TELLING_KEYS)}"

# With a full-width colon, or no space after the colon, YAML reads a key and its value as one text.
_OUR_KEY = re.compile(rf"\s*({'|'.join(TELLING_KEYS)})\s*($|[:：])", re.IGNORECASE)
# With one of these keys, a file says that it belongs to another program.
_DECLARATIONS = {
    "$schema",
    "openapi",
    "swagger",
    "asyncapi",
    "arazzo",
    "openrpc",
    "apiVersion",  # Kubernetes
    "AWSTemplateFormatVersion",
    "cwlVersion",
    "site_name",  # MkDocs
}


class Document(NamedTuple):
    """A parsed spec, not yet validated."""

    path: Path
    root: Node
    problems: list[Problem]

    @property
    def tests_a_function_by_itself(self) -> bool:
        """Whether a function must agree with its network, which is a test without any claim."""
        has_network = any(entry_of(self.root, key) for key in ("layers", "model"))
        return has_network and entry_of(self.root, "exercise") is None


def read_document(path: Path) -> Document | None:
    """None means that the file is someone else's YAML."""
    refuse_model_file(path)
    text = read_text(path)
    roots, problems = parse_all(text, path)
    if not any(_is_ours(root, text) for root in roots):
        return None
    return Document(path, roots[0], problems)


def refuse_model_file(path: Path) -> None:
    """A model file where a spec belongs gets the command that makes one."""
    if is_yaml(path.name) or not os.path.isfile(path):  # noqa: PTH113 (it never raises)
        return
    from nnspec.formats.recognize import MODEL_FORMATS, format_of

    try:
        found = format_of(path, Place(path))
    except SpecError:
        return  # it is then reported as any file that is no spec
    if found in MODEL_FORMATS:
        remedy = f"draft one with: {command_line(['nnspec', 'new', shown(path)])}"
        raise SpecError.at(Place(path), f"this looks like a model file, not a spec; {remedy}")


def declares_another_format(root: Node) -> bool:
    if not root.is_mapping:
        return False
    for key, value in pairs(root, "a file"):
        is_our_schema = key.text == "$schema" and "nnspec" in value.text
        if key.text in _DECLARATIONS and not is_our_schema:
            return True
    return False


def _is_ours(root: Node, text: str) -> bool:
    """A spec is a mapping, but a slip may turn it into a list, or into plain text."""
    if root.is_mapping:
        our_keys = sum(bool(_OUR_KEY.match(key.text)) for key in root.keys)
        could_be_chance = our_keys == 1 and entry_of(root, "inputs") is None
        if could_be_chance and declares_another_format(root):  # a ConfigMap has `data`
            return False
        return our_keys > 0
    if root.is_list:
        return any(entry_of(item, "layers") for item in one_or_list(root))
    return any(_OUR_KEY.match(line) for line in text.splitlines())
