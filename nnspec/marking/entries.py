"""The files in a folder or a zip, listed but not yet read."""

import os
import re
import stat
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from nnspec.errors import shown

# What macOS, Windows, editors and tools leave among a person's files.
_LEFTOVER = re.compile(
    r"(^|/)(__MACOSX|__pycache__|site-packages|\.[^/]+)/|(^|/)(\.[_#~]|~\$)"
    r"|(^|/)(\.DS_Store|\.git\w+|Thumbs\.db|desktop\.ini)$|(~|\.sw[op])$",
    re.IGNORECASE,
)
_UTF8_NAME, _ENCRYPTED = 1 << 11, 1
_SURELY_KOREAN = 6  # different syllables; half of all common Chinese characters read as one


class Entry(NamedTuple):
    """A file. An empty folder's `name` ends with a slash.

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
    name, size, refusal = _tidy(path.relative_to(folder).as_posix()), 0, ""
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


def folder_entries(folder: Path) -> Iterator[Entry]:
    """Links are listed, and not followed."""
    locked: list[OSError] = []
    for parent, folders, files in os.walk(folder, onerror=locked.append):
        folders.sort()
        links = [name for name in folders if Path(parent, name).is_symlink()]
        yield from (file_entry(Path(parent, name), folder) for name in sorted(files + links))
        if not folders and not files and Path(parent) != folder:
            yield file_entry(Path(parent), folder)
    for error in locked:
        if Path(error.filename) == folder:
            raise error
        yield file_entry(Path(error.filename), folder)


def zip_entries(archive: ZipFile, place: str, encoding: str) -> Iterator[Entry]:
    for member in archive.infolist():
        name = member.filename if (raw := _raw_name(member)) is None else raw.decode(encoding, "replace")
        parts = re.split(r"[/\\]", name)
        name = _tidy("/".join(part for part in parts if part.strip(". ")) + "/" * (not parts[-1]))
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


def encoding_of_names(archive: ZipFile, given: str | None) -> str | None:
    """macOS and Windows do not record it. None where the names could be in several, or in none of these."""
    raw = b"/".join(filter(None, map(_raw_name, archive.infolist())))
    with suppress(UnicodeError):
        raw.decode("utf-8")
        return "utf-8"
    korean = {c for c in raw.decode("cp949", "replace") if not c.isascii()}
    if given:
        return given
    if all("가" <= c <= "힣" and len(c.encode("euc_kr")) == 2 for c in korean):
        return "cp949" if len(korean) >= _SURELY_KOREAN else None
    chinese = [c for c in raw.decode("gbk", "replace") if not c.isascii()]
    common = [
        c for c in chinese if c.encode("gb2312", "ignore")[:1] < b"\xd8" and c.encode("gb2312", "ignore")
    ]
    return "gbk" if "\ufffd" not in chinese and len(common) > 0.6 * len(chinese) else None


def _raw_name(member: ZipInfo) -> bytes | None:
    """None where the zip gives the name in Unicode."""
    is_known = member.flag_bits & _UTF8_NAME or member.filename != member.orig_filename.replace(os.sep, "/")
    return None if is_known else member.orig_filename.encode("cp437")


def _tidy(name: str) -> str:
    """macOS splits Korean syllables, and a name on the disk may hold bytes that are not text."""
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())
