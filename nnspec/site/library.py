"""A project's specs. Each is checked once, and again only when one of its files changes."""

import os
import re
import time
import unicodedata
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from nnspec.errors import Place, Problem, SpecError, shown
from nnspec.present.report import describe
from nnspec.reading.document import read_document
from nnspec.reading.folders import Found, find_specs
from nnspec.reading.strays import Strays
from nnspec.site.public_spec import Handout, load_public
from nnspec.spec import Results, Spec
from nnspec.words import is_yaml, quoted, suggest

T = TypeVar("T")
_WRONG_ENDING = re.compile(r"(\.ya?ml)?[.。,][^./]*$", re.IGNORECASE)  # .ymal, or .yaml.rtf


class Stamp(NamedTuple):
    """What shows that a file has changed.

    Another file put in its place may have the same time and size, but not the same ctime.
    """

    saved_at: int
    size: int
    ctime: int


@dataclass(eq=False)
class Checked:
    """A spec and its Results, with whatever has been worked out from them.

    Attributes:
        name: Its path from the project's folder, such as specs/and.yaml.
        stamps: Those of its files when it was read. A file with None must be read again.
        handout: For an exercise, of which `spec` is then only the starter.
        rows_are_withheld: Whether its data claims have lost their rows, as in `without_rows`.
    """

    name: str
    spec: Spec
    results: Results
    stamps: dict[Path, Stamp | None]
    handout: Handout | None = None
    rows_are_withheld: bool = False
    _remembered: dict[Hashable, Any] = field(default_factory=dict)

    @cached_property
    def without_rows(self) -> "Checked":
        """All of it that is public. It remembers nothing that was worked out from the rows."""
        if not any(claim.kind == "data" for claim in self.spec.claims):
            return self
        from nnspec.data.withholding import without_rows

        spec, results = without_rows(self.spec, self.results)
        return Checked(self.name, spec, results, self.stamps, self.handout, rows_are_withheld=True)

    @property
    def failures(self) -> list[str]:
        if self.handout:
            return self.handout.failures
        return [describe(self.spec, result) for result in self.results if result.failed]

    @property
    def is_fresh(self) -> bool:
        for path, stamp in self.stamps.items():
            if stamp is None or stamp != stamp_of(path):
                return False
        return True

    def remember(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """What `work_out` gives. It is called only the first time for each key."""
        if key not in self._remembered:
            self._remembered[key] = work_out()
        value: T = self._remembered[key]
        return value


class Library:
    """The specs of one folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._checked: dict[Path, Checked] = {}
        self._files_of_broken: set[Path] = set()
        self.safe_folders: set[Path] = set()  # those found to hold no private file
        self.asked: set[Path] = set()  # the specs asked for; empty it to learn which a page shows

    @property
    def files(self) -> set[Path]:
        """Every file that a spec has named, whether or not it could be read."""
        files = set(self._files_of_broken)
        for checked in self._checked.values():
            files.update(checked.stamps)
        return files

    def search(self) -> Found:
        if not self.folder.is_dir():
            return Found([], [])
        return find_specs(self.folder)

    def names(self) -> list[str]:
        """Each spec's path in the folder. It keeps its suffix only if two would share a name."""
        strays = Strays()
        paths = [path for path in self.search().files if self._is_spec(path, strays)]
        files = [path.relative_to(self.folder).as_posix() for path in paths]
        uses = Counter(_stem(file) for file in files)
        return [_stem(file) if uses[_stem(file)] == 1 else file for file in files]

    def misnamed(self) -> dict[str, Problem]:
        """What may be a spec but cannot be read as one, under the name that a page would use."""
        problems = {}
        for problem in self.search().problems:
            path = problem.place.file.relative_to(self.folder)
            name = path.parent / _WRONG_ENDING.sub("", path.name)
            problems[name.as_posix()] = problem
        return problems

    def find(self, name: str, place: Place) -> Path:
        """The file that a name stands for. Letter case counts on every system, as it will in CI."""
        name = name.replace("\\", "/")
        wanted = self.folder / name
        is_inside = not Path(name).anchor and ".." not in name.split("/")
        found = _files_named(wanted.parent, wanted.name) if is_inside else []
        if len(found) > 1:
            either = f"{found[0].name} or {found[1].name}"
            raise SpecError.at(place, f"{quoted(name)} may be {either}; say which")
        if not found:
            misnamed = self.misnamed()
            if problem := misnamed.get(name) or misnamed.get(_stem(name)):
                raise SpecError(problem)
            names = self.names()
            cause = f"there is no spec {quoted(name)} in {shown(self.folder)}"
            remedy = suggest(name, names) if names else "that folder holds none"
            raise SpecError.at(place, f"{cause}; {remedy}")
        return found[0]

    def named(self, name: str, place: Place) -> Checked:
        return self.checked(self.find(name, place))

    def checked(self, path: Path) -> Checked:
        """Raises SpecError if the spec is broken."""
        self.asked.add(path)
        if not self.if_fresh(path):
            self._checked[path] = self._check(path)
        return self._checked[path]

    def if_fresh(self, path: Path) -> Checked | None:
        """The spec, if it has been checked since its files last changed."""
        checked = self._checked.get(path)
        if checked and checked.is_fresh:
            return checked
        return None

    def _check(self, path: Path) -> Checked:
        began = time.time_ns()
        try:
            spec, handout = load_public(path)
        except SpecError as error:
            self._files_of_broken |= error.files
            if _is_other_yaml(path):
                Strays().refuse_among_specs(path)  # which also says what to do
            raise
        stamps = _stamps_since(began, spec.files)
        name = path.relative_to(self.folder.parent).as_posix()
        return Checked(name, spec, spec.check(in_full=True), stamps, handout)

    def _is_spec(self, path: Path, strays: Strays) -> bool:
        """A file that pytest fails counts as a spec, so that its fault is shown."""
        if self.if_fresh(path) or not _is_other_yaml(path):
            return True
        try:
            strays.refuse_among_specs(path)
        except SpecError:
            return True
        return False


@cache
def library_at(folder: Path) -> Library:
    """One for each folder, so that it outlives pages, languages and rebuilds."""
    return Library(folder)


def _is_other_yaml(path: Path) -> bool:
    """Whether it can be read, and has none of a spec's keys."""
    try:
        return read_document(path) is None
    except SpecError:
        return False


def _files_named(folder: Path, name: str) -> list[Path]:
    """The YAML files with this name or stem. macOS may save Korean names decomposed."""
    name = unicodedata.normalize("NFC", name)
    try:
        files = os.listdir(folder)  # noqa: PTH208 (a Path for each would cost more than the page)
    except (OSError, ValueError):
        return []
    found = []
    for file in filter(is_yaml, files):
        as_typed = unicodedata.normalize("NFC", file)
        if name in (as_typed, _stem(as_typed)):
            found.append(folder / file)
    return sorted(found)


def _stem(file: str) -> str:
    return file.rpartition(".")[0]


def stamp_of(path: Path) -> Stamp | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return Stamp(status.st_mtime_ns, status.st_size, status.st_ctime_ns)


def _stamps_since(began: int, paths: Iterable[Path]) -> dict[Path, Stamp | None]:
    """A file saved while it was being read gets no stamp, so that it is read again."""
    stamps = {path: stamp_of(path) for path in paths}
    now = time.time_ns()
    for path, stamp in stamps.items():
        if stamp and began <= stamp.saved_at <= now:
            stamps[path] = None
    return stamps
