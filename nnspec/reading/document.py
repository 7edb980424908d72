"""Which YAML files are specs. This imports no NumPy, since most projects have none."""

import re
from pathlib import Path
from typing import NamedTuple

from nnspec.errors import Problem
from nnspec.reading.keys import CLAIM_KEYS, NETWORK_KEYS
from nnspec.reading.tree import Node, parse_all, read_text
from nnspec.reading.values import entry_of

NOT_A_SPEC = f"it has none of the keys {', '.join(NETWORK_KEYS + CLAIM_KEYS)}"

# With a full-width colon or no space after the colon, a key and its value become one piece of text.
_OUR_KEY = re.compile(rf"\s*({'|'.join(NETWORK_KEYS + CLAIM_KEYS)})\s*($|[:：])", re.IGNORECASE)


class Document(NamedTuple):
    """A parsed spec, not yet validated."""

    path: Path
    root: Node
    problems: list[Problem]


def read_document(path: Path) -> Document | None:
    """None means that the file is someone else's YAML."""
    text = read_text(path)
    roots, problems = parse_all(text, path)
    return Document(path, roots[0], problems) if any(_is_ours(root, text) for root in roots) else None


def _is_ours(root: Node, text: str) -> bool:
    if root.items is None:
        return any(map(_OUR_KEY.match, text.splitlines()))
    if root.is_list:
        return any(entry_of(item, "layers") for item in root.items)
    return any(_OUR_KEY.match(key.text) for key in root.items[::2])
