"""One student's files, copied to a folder of their own. An answer can read these and no others."""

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
from nnspec.exercises.listing import ZIP_ERRORS, Entry, is_zip, on_disk, open_zip, tidy, zip_entries
from nnspec.formats.files import Files
from nnspec.words import is_yaml, quoted

MAX_FILE_BYTES = 50_000_000
MAX_STUDENT_BYTES = 200_000_000
MAX_FILES = 2000
MAX_ZIP_DEPTH = 3
NOT_OWN = "is not among this student's own files; hand in every part"

_UNSAFE = re.compile(r'[<>:"|?*\\\x00-\x1f]|[. ]+(?=/|$)')  # on Windows
_OTHER_ARCHIVE = re.compile(r"\.(rar|7z|tar|t?gz|egg|alz)$", re.IGNORECASE)
_MEMBER_MARK = b"PK\1\2"


class OwnFile(NamedTuple):
    """`name` is the student's for it, and `shown` the lecturer's. With a `refusal`, nothing is at `path`."""

    name: str
    shown: str
    path: Path
    refusal: str = ""


@dataclass
class Unpacker:
    """Fills `folder`, and writes nowhere else. What is past the limits is refused, the largest first."""

    folder: Path
    encoding: str | None
    bytes_left: int = MAX_STUDENT_BYTES
    files_left: int = MAX_FILES
    ignored: list[str] = field(default_factory=list)
    has_doubtful_names: bool = False  # a zip's names were not UTF-8, and so may be misread

    def unpack(self, entries: list[Entry], depth: int = 0) -> Iterator[OwnFile]:
        real = {entry.path.resolve() for entry in entries if entry.path and not entry.path.is_symlink()}
        for entry in sorted(entries, key=lambda entry: (not is_yaml(entry.name), entry.size)):
            if entry.name.endswith("/"):
                continue
            path, refusal = self.folder / on_disk(_UNSAFE.sub("_", entry.name)), entry.refusal
            if entry.path and Path(os.path.realpath(entry.path)) not in real:
                refusal = "this is a link to something that is not this student's own"
            try:
                if not (refusal := refusal or self._spend(entry, depth)):
                    yield from self._unzipped(entry, depth) if is_zip(entry.name) else [_copied(entry, path)]
            except ZIP_ERRORS:
                refusal = "this is damaged, and cannot be unpacked"
            except OSError as error:
                refusal = f"cannot be read: {error.strerror}"
            if refusal:
                yield OwnFile(entry.name, entry.shown, path, refusal)

    def _spend(self, entry: Entry, depth: int) -> str:
        if entry.size > MAX_FILE_BYTES:
            return f"this is larger than {MAX_FILE_BYTES // 10**6} MB"
        if entry.size > self.bytes_left or not self.files_left:
            return f"one student may hand in {MAX_FILES:,} files and {MAX_STUDENT_BYTES // 10**6} MB"
        if _OTHER_ARCHIVE.search(entry.name):
            return "only zips are unpacked; unpack this one yourself"
        if is_zip(entry.name) and depth == MAX_ZIP_DEPTH:
            return f"zips may lie {MAX_ZIP_DEPTH} deep in each other"
        self.bytes_left, self.files_left = self.bytes_left - entry.size, self.files_left - 1
        return ""

    def _unzipped(self, outer: Entry, depth: int) -> Iterator[OwnFile]:
        with outer.open() as file:
            content = file.read(outer.size)
        if content.count(_MEMBER_MARK) > 10 * self.files_left:  # even to list them all would be costly
            yield OwnFile(outer.name, outer.shown, self.folder, "this zip holds too many files")
            return
        # Students' computers differ. cp437 reads any name, and its ASCII part rightly.
        archive, encoding = open_zip(BytesIO(content), self.encoding, "cp437")
        self.has_doubtful_names |= encoding != "utf-8"
        with archive:
            inner = list(zip_entries(archive, outer.shown))
            self.ignored += [entry.shown for entry in inner if entry.is_leftover and entry.name[-1] != "/"]
            kept = [e._replace(name=f"{outer.name}/{e.name}") for e in inner if not e.is_leftover]
            if all(entry.name.endswith("/") for entry in kept):
                yield OwnFile(outer.name, outer.shown, self.folder, "this zip is empty")
            yield from self.unpack(kept, depth + 1)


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

    `own` lists those that were unpacked there, so that letter case matters no more than on Windows.
    """

    exercises: frozenset[Path] = frozenset()
    own: list[OwnFile] | None = None
    deadline: float = inf

    def admit(self, path: Path, place: Place) -> Path:
        name = quoted(str(path).removeprefix(f"{place.file.parent}{os.sep}"))  # as it was typed
        if self.seen and time.monotonic() > self.deadline:
            raise SpecError.at(place, "this answer's files take too long to read; make them smaller")
        if self.own is not None:
            alike = [file for file in self.own if _key(file.path) == _key(path)]
            if not alike:
                raise SpecError.at(place, f"{name} {NOT_OWN}")
            file = next((file for file in alike if file.path == path), alike[0])
            if file.refusal:
                raise SpecError.at(place, f"{name}: {file.refusal}")
            path = file.path
        path = super().admit(path, place)
        if path.resolve() in self.exercises:
            raise SpecError.at(place, f"{name} belongs to the exercise; an answer needs its own weights")
        if not is_yaml(path.name) and _unpacked_size(path) > MAX_FILE_BYTES:
            raise SpecError.at(place, f"{name} holds more than {MAX_FILE_BYTES // 10**6} MB; make it smaller")
        return path


def _key(path: Path) -> str:
    return tidy(os.path.normpath(path)).casefold()


def _unpacked_size(path: Path) -> int:
    """NumPy, PyTorch and Keras save zips, in which a million zeros take no room."""
    if not is_zipfile(path):
        return path.stat().st_size
    with ZipFile(path) as archive:
        return sum(member.file_size for member in archive.infolist())
