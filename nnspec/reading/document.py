"""Which YAML files are specs. This imports no NumPy, since most projects have none."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from nnspec.errors import Problem
from nnspec.reading.keys import CLAIM_KEYS, NETWORK_KEYS
from nnspec.reading.tree import Node, parse, read_text

SUFFIXES = (".yaml", ".yml")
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
    root, problems = parse(text, path)
    if root is None or root.is_list:
        return None
    keys = [key.text for key in root.items[::2]] if root.items else text.splitlines()
    return Document(path, root, problems) if any(map(_OUR_KEY.match, keys)) else None


def yaml_files(path: Path) -> list[Path]:
    """A file itself, or the YAML files under a folder, in a fixed order."""
    if not path.is_dir():
        return [path]
    found = []
    for folder, folders, names in os.walk(path):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        found += [Path(folder, name) for name in sorted(names) if name.lower().endswith(SUFFIXES)]
    return found
