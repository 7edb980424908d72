"""A project's specs, each loaded and checked once, and again only when one of its files changes."""

import os
import time
import unicodedata
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any, TypeVar

from nnspec.data.withholding import without_rows
from nnspec.errors import Place, SpecError, shown
from nnspec.exercises.handout import Handout, load_public
from nnspec.present.report import describe
from nnspec.reading.document import read_document
from nnspec.reading.folders import Found, find_specs
from nnspec.spec import Results, Spec
from nnspec.words import is_yaml, quoted, suggest

T = TypeVar("T")
Stamp = tuple[int, int, int] | None


@dataclass(eq=False)
class Checked:
    """A spec and its Results, with whatever has been worked out from them.

    Attributes:
        name: Its path from the project's folder, such as specs/and.yaml.
        handout: For an exercise, of which `spec` is then only the starter.
    """

    name: str
    spec: Spec
    results: Results
    stamps: dict[Path, Stamp]
    handout: Handout | None = None
    _remembered: dict[Hashable, Any] = field(default_factory=dict)

    @cached_property
    def without_rows(self) -> "Checked":
        """All of it that is public. It remembers nothing that was worked out from the rows."""
        spec, results = without_rows(self.spec, self.results)
        if spec is self.spec:
            return self
        return Checked(self.name, spec, results, self.stamps, self.handout)

    @property
    def failures(self) -> list[str]:
        if self.handout:
            return self.handout.failures
        return [describe(self.spec, result) for result in self.results if result.failed]

    @property
    def is_fresh(self) -> bool:
        return all(stamp is not None and stamp_of(path) == stamp for path, stamp in self.stamps.items())

    def remember(self, key: Hashable, work_out: Callable[[], T]) -> T:
        if key not in self._remembered:
            self._remembered[key] = work_out()
        value: T = self._remembered[key]
        return value


class Library:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._checked: dict[Path, Checked] = {}
        self._of_broken: set[Path] = set()
        self.safe_folders: set[Path] = set()  # those found to hold no private file

    @property
    def files(self) -> set[Path]:
        """Every file that a spec has named, whether or not it could be read."""
        return self._of_broken | {path for checked in self._checked.values() for path in checked.stamps}

    def search(self) -> Found:
        return find_specs(self.folder) if self.folder.is_dir() else Found([], [])

    def names(self) -> list[str]:
        """Each spec's path in the folder, without its suffix unless another spec would share the name."""
        paths = filter(self._is_spec, self.search().files)
        files = [path.relative_to(self.folder).as_posix() for path in paths]
        stems = [file.rpartition(".")[0] for file in files]
        uses = Counter(stems)
        return [stem if uses[stem] == 1 else file for stem, file in zip(stems, files, strict=True)]

    def find(self, name: str, place: Place) -> Path:
        """The file that a name stands for. Letter case counts on every system, as it will in CI."""
        name = name.replace("\\", "/")
        wanted = self.folder / name
        inside = not Path(name).anchor and ".." not in name.split("/")
        found = _named(wanted.parent, wanted.name) if inside else []
        if len(found) > 1:
            raise SpecError.at(place, f"{quoted(name)} may be {found[0].name} or {found[1].name}; say which")
        if not found:
            names = self.names()
            remedy = suggest(name, names) if names else "that folder holds none"
            raise SpecError.at(place, f"there is no spec {quoted(name)} in {shown(self.folder)}; {remedy}")
        return found[0]

    def named(self, name: str, place: Place) -> Checked:
        return self.checked(self.find(name, place))

    def checked(self, path: Path) -> Checked:
        """Raises SpecError if the spec is broken."""
        if not self.if_fresh(path):
            began = time.time_ns()
            try:
                spec, handout = load_public(path)
            except SpecError as error:
                self._of_broken |= error.files
                raise
            stamps = _stamps_since(began, spec.files)
            name = path.relative_to(self.folder.parent).as_posix()
            self._checked[path] = Checked(name, spec, spec.check(in_full=True), stamps, handout)
        return self._checked[path]

    def if_fresh(self, path: Path) -> Checked | None:
        """The spec, if it has been checked since its files last changed."""
        checked = self._checked.get(path)
        return checked if checked and checked.is_fresh else None

    def _is_spec(self, path: Path) -> bool:
        if self.if_fresh(path):
            return True
        try:
            return read_document(path) is not None
        except SpecError:
            return True


@cache
def library_at(folder: Path) -> Library:
    """One for each folder, so that it outlives pages, languages and rebuilds."""
    return Library(folder)


def _named(folder: Path, name: str) -> list[Path]:
    """The YAML files with this name or stem. macOS may save Korean names decomposed."""
    name = unicodedata.normalize("NFC", name)
    try:
        files = os.listdir(folder)  # noqa: PTH208 (a Path for each would cost more than the page)
    except (OSError, ValueError):
        return []
    typed = {file: unicodedata.normalize("NFC", file) for file in files if is_yaml(file)}
    return sorted(folder / file for file, text in typed.items() if name in (text, text.rpartition(".")[0]))


def stamp_of(path: Path) -> Stamp:
    """Another file put in its place may have the same time and size, but not the same ctime."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ctime_ns


def _stamps_since(began: int, paths: Iterable[Path]) -> dict[Path, Stamp]:
    """A file saved while it was being read gets no stamp, so that it is read again."""
    stamps = {path: stamp_of(path) for path in paths}
    now = time.time_ns()
    return {path: None if stamp and began <= stamp[0] <= now else stamp for path, stamp in stamps.items()}
