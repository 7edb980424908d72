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
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from nnspec.errors import shown

# What macOS, Windows, editors and tools leave among a person's files.
_LEFTOVER = re.compile(
    r"(^|/)(__MACOSX|__pycache__|site-packages|\.[^/]+)/"  # folders
    r"|(^|/)(\.[_#~]|~\$)"  # macOS's second copies, and editors' locks
    r"|(^|/)(\.DS_Store|\.git\w+|Thumbs\.db|desktop\.ini)$"
    r"|(~|\.sw[op])$",  # editors' backups
    re.IGNORECASE,
)
_ENCRYPTED = 1  # a bit in a zip member's flags
_UNIX_MODE_SHIFT = 16  # the upper half of a member's attributes is its Unix mode
_USUAL_COMPRESSIONS = (ZIP_STORED, ZIP_DEFLATED)  # others cannot be read in small steps

ZIP_ERRORS = (BadZipFile, EOFError, NotImplementedError, ValueError, zlib.error)
ASK_FOR_ENCODING = (
    "this zip does not say how its names are encoded; "
    "give --encoding gbk for Chinese, cp949 for Korean or cp850 for western Europe"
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
    def is_folder(self) -> bool:
        return self.name.endswith("/")

    @property
    def is_leftover(self) -> bool:
        return bool(_LEFTOVER.search(self.name))


def file_entry(path: Path, folder: Path) -> Entry:
    """The entry for a file or a folder on the disk, named from `folder`."""
    name = tidy(path.relative_to(folder).as_posix())
    size = 0
    refusal = ""
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            if not path.is_symlink():
                name += "/"
            next(path.iterdir(), None)  # a locked folder is not an empty one
        elif not stat.S_ISREG(status.st_mode):
            refusal = "this is not a plain file"
        size = status.st_size
    except OSError as error:
        name = name.rstrip("/")
        refusal = f"cannot be read: {error.strerror}"
    return Entry(name, shown(path), size, lambda: path.open("rb"), refusal, path)


def folder_entries(folder: Path, top: Path) -> Iterator[Entry]:
    """Links are listed, and not followed."""
    for path in sorted(folder.iterdir()):
        entry = file_entry(path, top)
        yield entry
        if entry.is_folder:
            yield from folder_entries(path, top)


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def open_zip(file: Path | IO[bytes], *encodings: str | None) -> tuple[ZipFile, str]:
    """The zip, and the encoding of its names: UTF-8, or else the first of these that fits.

    Windows does not record which encoding it used.
    """
    for encoding in filter(None, ("utf-8", *encodings)):
        with suppress(UnicodeError):
            return ZipFile(file, metadata_encoding=encoding), encoding
    raise UnicodeError


def zip_entries(archive: ZipFile, place: str) -> Iterator[Entry]:
    """`place` is the zip's own path, for the lecturer."""
    for member in archive.infolist():
        parts = re.split(r"[/\\]", member.filename)
        name = tidy("/".join(part for part in parts if part.strip(". ")))
        if not name:
            continue
        if parts[-1] == "":  # a folder
            name += "/"
        opener = partial(archive.open, member)
        yield Entry(name, f"{place}/{name}", member.file_size, opener, _refusal(member, parts))


def _refusal(member: ZipInfo, parts: list[str]) -> str:
    if ".." in parts or stat.S_ISLNK(member.external_attr >> _UNIX_MODE_SHIFT):
        return "this is a link, or a path that leads out of its zip"
    if member.flag_bits & _ENCRYPTED:
        return "its zip has a password"
    if member.compress_type not in _USUAL_COMPRESSIONS:
        return "its zip is compressed in an unusual way; unpack it yourself"
    return ""


def tidy(name: str) -> str:
    """Joins the Korean syllables that macOS splits.

    Bytes that are not UTF-8 are spelt out, so that different names stay different.
    """
    text = name.encode(errors="surrogateescape").decode(errors="backslashreplace")
    return unicodedata.normalize("NFC", text)


def on_disk(name: str) -> str:
    """A name that can be written even where the system's encoding is ASCII."""
    return os.fsdecode(name.encode())
