"""One student's files, copied to a folder of their own. An answer can read no other file."""

import os
import re
import shutil
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import BytesIO
from math import inf
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile, is_zipfile

from nnspec.errors import Place, SpecError
from nnspec.exercises.downloads.listing import (
    ZIP_ERRORS,
    Entry,
    is_zip,
    on_disk,
    open_zip,
    tidy,
    zip_entries,
)
from nnspec.formats.files import Files
from nnspec.words import is_yaml, quoted

MAX_FILE_BYTES = 50_000_000
MAX_STUDENT_BYTES = 200_000_000
MAX_FILES = 2000
MAX_ZIP_DEPTH = 3
NOT_OWN = "is not among this student's own files; hand in every part"

_UNSAFE = re.compile(r'[<>:"|?*\\\x00-\x1f]|[. ]+(?=/|$)')  # on Windows
_OTHER_ARCHIVE = re.compile(r"\.(rar|7z|tar|t?gz|egg|alz)$", re.IGNORECASE)
_MEMBER_MARK = b"PK\1\2"  # starts each line of a zip's directory
_MARKS_PER_FILE = 10  # leftovers and inner zips have marks too, and do not count as files

_TOO_LARGE = f"this is larger than {MAX_FILE_BYTES // 10**6} MB"
_TOO_MUCH = f"one student may hand in {MAX_FILES:,} files and {MAX_STUDENT_BYTES // 10**6} MB"


class OwnFile(NamedTuple):
    """A file that a student handed in.

    Attributes:
        name: The student's name for it.
        shown: Its path in the download, for the lecturer.
        path: Where our copy is.
        refusal: Why it was not copied, if so. Nothing is at `path` then.
    """

    name: str
    shown: str
    path: Path
    refusal: str = ""


@dataclass
class Unpacker:
    """Fills `folder`, and writes nowhere else. Files past the limits are refused."""

    folder: Path
    encoding: str | None
    bytes_left: int = MAX_STUDENT_BYTES
    files_left: int = MAX_FILES
    ignored: list[str] = field(default_factory=list)
    has_doubtful_names: bool = False  # a zip's names were not UTF-8, and so may be misread

    def unpack(self, entries: list[Entry], depth: int = 0) -> Iterator[OwnFile]:
        """Every file, also those in zips. `depth` counts the zips around these entries."""
        on_the_disk = [entry.path for entry in entries if entry.path]
        own_paths = {path.resolve() for path in on_the_disk if not path.is_symlink()}
        files = [entry for entry in entries if not entry.is_folder]
        for entry in sorted(files, key=_specs_then_smallest):
            path = self.folder / on_disk(_UNSAFE.sub("_", entry.name))
            refusal = self._refusal(entry, own_paths, depth)
            if not refusal:
                self.bytes_left -= entry.size
                self.files_left -= 1
                try:
                    if is_zip(entry.name):
                        yield from self._unzipped(entry, depth)
                    else:
                        yield _copied(entry, path)
                except ZIP_ERRORS:
                    refusal = "this is damaged, and cannot be unpacked"
                except OSError as error:
                    refusal = f"cannot be read: {error.strerror}"
            if refusal:
                yield OwnFile(entry.name, entry.shown, path, refusal)

    def _refusal(self, entry: Entry, own_paths: set[Path], depth: int) -> str:
        """Why it must not be copied, or "" if it may."""
        if entry.path and Path(os.path.realpath(entry.path)) not in own_paths:
            return "this is a link to something that is not this student's own"
        if entry.refusal:
            return entry.refusal
        if entry.size > MAX_FILE_BYTES:
            return _TOO_LARGE
        if entry.size > self.bytes_left or not self.files_left:
            return _TOO_MUCH
        if _OTHER_ARCHIVE.search(entry.name):
            return "only zips are unpacked; unpack this one yourself"
        if is_zip(entry.name) and depth == MAX_ZIP_DEPTH:
            return f"zips may lie {MAX_ZIP_DEPTH} deep in each other"
        return ""

    def _unzipped(self, outer: Entry, depth: int) -> Iterator[OwnFile]:
        with outer.open() as file:
            content = file.read(outer.size)
        # Count first, since even to list a huge zip would take long.
        if content.count(_MEMBER_MARK) > _MARKS_PER_FILE * self.files_left:
            yield OwnFile(outer.name, outer.shown, self.folder, "this zip holds too many files")
            return
        # Students' computers differ. cp437 reads any name, and its ASCII part rightly.
        archive, encoding = open_zip(BytesIO(content), self.encoding, "cp437")
        if encoding != "utf-8":
            self.has_doubtful_names = True
        with archive:
            kept = []
            for entry in zip_entries(archive, outer.shown):
                if not entry.is_leftover:
                    kept.append(entry._replace(name=f"{outer.name}/{entry.name}"))
                elif not entry.is_folder:
                    self.ignored.append(entry.shown)
            if all(entry.is_folder for entry in kept):
                yield OwnFile(outer.name, outer.shown, self.folder, "this zip is empty")
            yield from self.unpack(kept, depth + 1)


def _specs_then_smallest(entry: Entry) -> tuple[bool, int]:
    """In this order, the limits refuse what is least likely to be an answer."""
    return not is_yaml(entry.name), entry.size


def _copied(entry: Entry, path: Path) -> OwnFile:
    while path.exists():  # two files of one name are both kept
        path = path.parent / "again" / path.name
    path.parent.mkdir(parents=True, exist_ok=True)
    with entry.open() as source, path.open("xb") as target:
        shutil.copyfileobj(source, target)
    return OwnFile(entry.name, entry.shown, path)


@dataclass
class AnswerFiles(Files):
    """What one answer may read: the files under `root`, but none of the `exercises`.

    `own` lists the files that were unpacked there. Their names are found in any letter case,
    as on Windows. Nothing more is read after the `deadline`.
    """

    exercises: frozenset[Path] = frozenset()
    own: list[OwnFile] | None = None
    deadline: float = inf

    def admit(self, path: Path, place: Place) -> Path:
        as_typed = str(path).removeprefix(f"{place.file.parent}{os.sep}")
        name = quoted(as_typed)
        if self.seen and time.monotonic() > self.deadline:
            cause = "this answer's files take too long to read; make them smaller"
            raise SpecError.at(place, cause)
        if self.own is not None:
            file = _find(path, self.own)
            if file is None:
                raise SpecError.at(place, f"{name} {NOT_OWN}")
            if file.refusal:
                raise SpecError.at(place, f"{name}: {file.refusal}")
            path = file.path
        path = super().admit(path, place)
        if path.resolve() in self.exercises:
            cause = f"{name} belongs to the exercise; an answer needs its own weights"
            raise SpecError.at(place, cause)
        if not is_yaml(path.name) and _unpacked_size(path) > MAX_FILE_BYTES:
            cause = f"{name} holds more than {MAX_FILE_BYTES // 10**6} MB; make it smaller"
            raise SpecError.at(place, cause)
        return path


def _find(path: Path, own: list[OwnFile]) -> OwnFile | None:
    """The file at exactly this path; or else the first that differs only in how it is written."""
    for file in own:
        if file.path == path:
            return file
    key = _key(path)
    return next((file for file in own if _key(file.path) == key), None)


def _key(path: Path) -> str:
    return tidy(os.path.normpath(path)).casefold()


def _unpacked_size(path: Path) -> int:
    """NumPy, PyTorch and Keras save zips, in which a million zeros take no room."""
    if not is_zipfile(path):
        return path.stat().st_size
    with ZipFile(path) as archive:
        return sum(member.file_size for member in archive.infolist())
