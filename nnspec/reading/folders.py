"""Which files under a folder are meant as specs. Whatever may hide one is a problem."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from nnspec.errors import Place, Problem
from nnspec.reading.keys import SPEC, TELLING_KEYS
from nnspec.words import is_yaml, nearest

# What editors, Office, git and macOS leave beside a file: locks, backups and metadata.
_LEFTOVER = re.compile(r"^(\.[#_~]|~\$)|([~#]|\.(bak|old|orig|rej|sw.|te?mp))$", re.IGNORECASE)
_WORD_PROCESSOR = re.compile(r"\.ya?ml\.(rtf|docx?|odt)$", re.IGNORECASE)
# A key at the left margin, as in YAML, or a quoted one after an indent, '{' or ',', as in JSON.
_KEY = re.compile(r'(?:^|[{,] ?(?=")|^ +(?="))"?(\w+)"? *[:：]', re.MULTILINE)
# A key with only space, '{', comments and '---' before it.
_FIRST_KEY = re.compile(r'(?:[\s{]|#.*|---)*+"?(\w+)"? *[:：]')
_COMMON_KEYS = {"model", "data", "inputs", "classes"}  # other people's files have these too
_BYTES_READ = 8192


class Found(NamedTuple):
    """YAML files in a fixed order, and the misnamed specs and unreadable folders among them."""

    files: list[Path]
    problems: list[Problem]


def find_specs(path: Path) -> Found:
    """A file itself, or everything under a folder but its hidden folders.

    Links are followed, and each folder is visited once.
    """
    if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises inside a locked folder)
        return Found([path], [])
    found = Found([], [])
    visited = set()

    def report(error: OSError) -> None:
        found.problems.append(unreadable(error))

    # The walk goes on into whatever is left in `subfolders`.
    for folder, subfolders, names in os.walk(path, onerror=report, followlinks=True):
        real_path = os.path.realpath(folder)
        if real_path in visited:
            subfolders.clear()
            continue
        visited.add(real_path)
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        for name in sorted(names):
            file = Path(folder, name)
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
    """A problem if this path, which lacks a spec's name, may be a spec or a folder of specs."""
    if _LEFTOVER.search(path.name) or path.name.startswith(".") or path.suffix.lower() == ".md":
        return None
    try:
        path.stat()  # raises for a link that leads nowhere
        if not path.is_file():
            return None
        if not _WORD_PROCESSOR.search(path.name) and not _reads_like_a_spec(path):
            return None
    except OSError as error:
        may_be_folder = not path.suffix
        return unreadable(error) if may_be_folder else None
    remedy = "save it as plain text with the ending .yaml, or add .bak to leave it out"
    return Problem(Place(path), f"this looks like a spec, but its name hides it; {remedy}")


def _reads_like_a_spec(path: Path) -> bool:
    """One of our keys is enough where the ending is nearly .yaml. Any other file needs more."""
    with path.open(encoding="utf-8-sig", errors="ignore") as file:
        start = file.read(_BYTES_READ)
    text = start.replace("\0", "").lower()  # in UTF-16, a zero stands beside each ASCII letter
    our_keys = set(_KEY.findall(text)).intersection(TELLING_KEYS)

    ending = path.name.rstrip(". ")[-len("yaml") :]
    if nearest(ending, ["yaml", ".yml"]):
        return bool(our_keys)
    first_key = _FIRST_KEY.match(text)
    if first_key is None or first_key[1] not in SPEC:
        return False
    return len(our_keys) > 1 and not our_keys <= _COMMON_KEYS
