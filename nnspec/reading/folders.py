"""Which files under a folder are meant as specs. Whatever may hide one is a problem."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from nnspec.errors import Place, Problem
from nnspec.reading.keys import CLAIM_KEYS, NETWORK_KEYS, SPEC
from nnspec.words import is_yaml, nearest

# What editors, Office, git and macOS leave beside a file: locks, backups and metadata.
_LEFTOVER = re.compile(r"^(\.[#_~]|~\$)|([~#]|\.(bak|old|orig|rej|sw.|te?mp))$", re.IGNORECASE)
_WORD_PROCESSOR = re.compile(r"\.ya?ml\.(rtf|docx?|odt)$", re.IGNORECASE)
_KEY = re.compile(r'(?:^|[{,] ?(?=")|^ +(?="))"?(\w+)"? *[:：]', re.MULTILINE)
_FIRST_KEY = re.compile(r'(?:[\s{]|#.*|---)*+"?(\w+)"? *[:：]')
_SPEC_KEYS = {*NETWORK_KEYS, *CLAIM_KEYS}
_COMMON_KEYS = {"model", "data", "inputs", "classes"}  # other people's files have these too
_BYTES_READ = 8192


class Found(NamedTuple):
    """YAML files in a fixed order, and the misnamed specs and unreadable folders among them."""

    files: list[Path]
    problems: list[Problem]


def find_specs(path: Path) -> Found:
    """A file itself, or everything under a folder but its hidden folders. Links are followed once."""
    if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises inside a locked folder)
        return Found([path], [])
    found, visited = Found([], []), set()
    walk = os.walk(path, onerror=lambda error: found.problems.append(unreadable(error)), followlinks=True)
    for folder, folders, names in walk:
        if (real := os.path.realpath(folder)) in visited:
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for file in (Path(folder, name) for name in sorted(names)):
            if has_spec_name(file):
                found.files.append(file)
            elif problem := hidden_spec(file):
                found.problems.append(problem)
    return found


def has_spec_name(path: Path) -> bool:
    return is_yaml(path.name) and not _LEFTOVER.search(path.name)


def unreadable(error: OSError) -> Problem:
    remedy = "check its permissions or where it links to, or move it out of the specs"
    return Problem(Place(Path(error.filename)), f"cannot be read: {error.strerror}; {remedy}")


def hidden_spec(path: Path) -> Problem | None:
    """For an entry that lacks a spec's name: why it may be a spec, or a folder of them, all the same."""
    if _LEFTOVER.search(path.name) or path.name.startswith(".") or path.suffix.lower() == ".md":
        return None
    try:
        path.stat()  # a link may lead nowhere
        if not path.is_file() or not (_WORD_PROCESSOR.search(path.name) or _reads_like_a_spec(path)):
            return None
    except OSError as error:
        return None if path.suffix else unreadable(error)
    remedy = "save it as plain text with the ending .yaml, or add .bak to leave it out"
    return Problem(Place(path), f"this looks like a spec, but its name hides it; {remedy}")


def _reads_like_a_spec(path: Path) -> bool:
    with path.open(encoding="utf-8-sig", errors="ignore") as file:
        text = file.read(_BYTES_READ).replace("\0", "").lower()  # the keys are ASCII, also in UTF-16
    keys = _SPEC_KEYS.intersection(_KEY.findall(text))
    if nearest(path.name.rstrip(". ")[-4:], ["yaml", ".yml"]):
        return bool(keys)
    first = _FIRST_KEY.match(text)
    return bool(first and first[1] in SPEC and len(keys) > 1 and keys - _COMMON_KEYS)
