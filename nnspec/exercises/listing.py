"""The files in a folder or a zip, listed but not yet read."""

import os
import re
import stat
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from nnspec.errors import shown

# What macOS, Windows, editors and tools leave among a person's files.
_LEFTOVER = re.compile(
    r"(^|/)(__MACOSX|__pycache__|site-packages|\.[^/]+)/|(^|/)(\.[_#~]|~\$)"
    r"|(^|/)(\.DS_Store|\.git\w+|Thumbs\.db|desktop\.ini)$|(~|\.sw[op])$",
    re.IGNORECASE,
)
_ENCRYPTED = 1

ZIP_ERRORS = (BadZipFile, EOFError, NotImplementedError, ValueError, zlib.error)
ASK_FOR_ENCODING = (
    "this zip does not say how its names are encoded; give --encoding gbk for Chinese, cp949 for Korean "
    "or cp850 for western Europe"
)


class Entry(NamedTuple):
    """A file or a folder. A folder's `name` ends with a slash.

    Attributes:
        name: Its path inside the folder or zip, with forward slashes.
        shown: Its whole path, for the lecturer.
        refusal: Why it must not be read, if so.
        path: Where it is on the disk, unless it is in a zip.
    """

    name: str
    shown: str
    size: int
    open: Callable[[], IO[bytes]]
    refusal: str = ""
    path: Path | None = None

    @property
    def is_leftover(self) -> bool:
        return bool(_LEFTOVER.search(self.name))


def file_entry(path: Path, folder: Path) -> Entry:
    name, size, refusal = tidy(path.relative_to(folder).as_posix()), 0, ""
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            name += "" if path.is_symlink() else "/"
            next(path.iterdir(), None)  # a locked folder is not an empty one
        elif not stat.S_ISREG(status.st_mode):
            refusal = "this is not a plain file"
        size = status.st_size
    except OSError as error:
        name, refusal = name.rstrip("/"), f"cannot be read: {error.strerror}"
    return Entry(name, shown(path), size, lambda: path.open("rb"), refusal, path)


def folder_entries(folder: Path, top: Path) -> Iterator[Entry]:
    """Links are listed, and not followed."""
    for path in sorted(folder.iterdir()):
        yield (entry := file_entry(path, top))
        if entry.name.endswith("/"):
            yield from folder_entries(path, top)


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def open_zip(file: Path | IO[bytes], *encodings: str | None) -> tuple[ZipFile, str]:
    """With the first encoding that fits its names, after UTF-8. Windows does not record which it used."""
    for encoding in filter(None, ("utf-8", *encodings)):
        with suppress(UnicodeError):
            return ZipFile(file, metadata_encoding=encoding), encoding
    raise UnicodeError


def zip_entries(archive: ZipFile, place: str) -> Iterator[Entry]:
    for member in archive.infolist():
        parts = re.split(r"[/\\]", member.filename)
        name = tidy("/".join(part for part in parts if part.strip(". ")) + "/" * (not parts[-1]))
        if ".." in parts or stat.S_ISLNK(member.external_attr >> 16):
            refusal = "this is a link, or a path that leads out of its zip"
        elif member.flag_bits & _ENCRYPTED:
            refusal = "its zip has a password"
        elif member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # others cannot be read in small steps
            refusal = "its zip is compressed in an unusual way; unpack it yourself"
        else:
            refusal = ""
        if name.strip("/"):
            yield Entry(name, f"{place}/{name}", member.file_size, partial(archive.open, member), refusal)


def tidy(name: str) -> str:
    """macOS splits Korean syllables. Bytes that are not UTF-8 are spelt out, so that names stay different."""
    text = name.encode(errors="surrogateescape").decode(errors="backslashreplace")
    return unicodedata.normalize("NFC", text)


def on_disk(name: str) -> str:
    """A name that can be written even where the system's encoding is ASCII."""
    return os.fsdecode(name.encode())
