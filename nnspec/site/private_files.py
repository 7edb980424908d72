"""Which of the files beside a site's pages must not be copied into it.

These are every file that a spec names, every exercise, and every broken spec of the specs' folder.
"""

import re
from collections.abc import Hashable
from pathlib import Path

from nnspec.engine.network import Network
from nnspec.errors import SpecError
from nnspec.reading.document import read_document
from nnspec.reading.specs import load
from nnspec.site.library import Library
from nnspec.site.public_spec import may_be_exercise, searchable_bytes
from nnspec.spec import Spec

_YAML_NAME = re.compile(r"\.ya?ml", re.IGNORECASE)  # anywhere in it, for backups like x.yaml.bak


def private_files(copied: list[Path], library: Library) -> list[Path]:
    """Those of `copied` that are private."""
    specs = library.search().files
    own = {path.resolve() for path in specs}
    waiting = [*specs, *copied]
    examined: set[Path] = set()
    private: set[Path] = set()
    while waiting:
        path = waiting.pop()
        if path in examined or not _YAML_NAME.search(path.name) or not path.is_file():
            continue
        examined.add(path)
        is_own = path.resolve() in own
        found = _private_through(path, is_own, copied, library)
        private |= found
        waiting += found  # a spec that is used has data files of its own
    identities = set(map(_identity, private))
    return [path for path in copied if _identity(path) in identities]


def _private_through(path: Path, is_own: bool, copied: list[Path], library: Library) -> set[Path]:
    """The files that this YAML file makes private, which may include itself.

    `is_own` says whether it lies in the specs' folder.
    """
    try:
        spec = _spec_at(path, library)
    except SpecError as error:
        if is_own or may_be_exercise(path):
            return {path, *error.files, *_mentioned(path, copied)}
        return set(error.files)
    if spec is None:
        return set()
    if spec.exercise and (is_own or not _is_starter(spec)):
        return set(spec.files)
    return set(spec.files) - {path}


def _spec_at(path: Path, library: Library) -> Spec | None:
    """None for someone else's YAML. Large models are not read twice."""
    checked = library.if_fresh(path)
    if checked and not checked.handout:
        return checked.spec
    if read_document(path):
        return load(path)
    return None


def _mentioned(broken: Path, copied: list[Path]) -> list[Path]:
    """Reading a broken spec may stop short of a file, so any whose name is in its text counts."""
    text = searchable_bytes(broken).decode(errors="replace").casefold()
    return [path for path in copied if path.suffix != ".md" and path.name.casefold() in text]


def _is_starter(spec: Spec) -> bool:
    """Whether an exercise gives nothing away: it has no secret, and no weight but 0."""
    if any(claim.secret for claim in spec.claims):
        return False
    if isinstance(spec.model, Network):
        return spec.model.is_blank
    return spec.model is None


def _identity(path: Path) -> Hashable:
    """The same for every name of one file: through a link, or in other letter case on macOS."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return path
    if status.st_ino == 0:  # some network drives give every file this number
        return path.resolve()
    return status.st_dev, status.st_ino
