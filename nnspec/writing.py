"""Files appear whole or not at all, so a failure costs nobody what they had."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from nnspec.errors import Place, SpecError

_REMEDIES = {
    errno.ENOENT: "create its folder first",
    errno.ENOSPC: "free some space on the disk",
    errno.EDQUOT: "free some space on the disk",
    errno.EACCES: "close it in other programs, or choose a place where you may write",
}


def _unwritable(path: Path, error: OSError) -> SpecError:
    remedy = _REMEDIES.get(error.errno or 0, "choose another name or folder")
    return SpecError.at(Place(path), f"cannot be written: {error.strerror or error}; {remedy}")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives the path of a draft to write. If the block ends well, the draft replaces `path`."""
    try:
        target = Path(os.path.realpath(path))  # a link stays a link
        if target.exists() and not target.is_file():
            raise SpecError.at(Place(path), "this is not a plain file; give a file's name")
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, "the file is read-only")
        with TemporaryDirectory(prefix=".nnspec-", dir=target.parent) as folder:
            draft = Path(folder, target.name)
            yield draft
            with draft.open("ab") as file:
                os.fsync(file.fileno())  # some disks report that they are full only now
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        raise _unwritable(path, error) from None


def create(path: Path, text: str) -> None:
    """Writes a text file, and any folders that it needs."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise _unwritable(path, error) from None
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8")
