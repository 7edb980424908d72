"""Which folders hold specs under pytest, and which of those a run leaves out.

pytest loads this in every project, so it imports the rest of nnspec only on need.
"""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import pytest

from nnspec.errors import SpecError, shown

OPTION = "nnspec_folders"
DEFAULT = ["specs"]

_SEPARATOR = re.compile(r"""[\s,"']""")
_NAME = re.compile(r"""(?:"[^"]*"|'[^']*'|[^\s,])+""")  # only quotes keep spaces and commas in it
# Up to two visible folders may lie above a spec folder. Walking a whole project would be slow.
_NEAR_THE_TOP = ("", "[!.]*/", "[!.]*/[!.]*/")


class SpecFolders:
    """The option `nnspec_folders`. A name such as `specs` means each folder of that name."""

    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._root = config.rootpath
        self._names: list[str] = []
        for line in config.getini(OPTION):
            self._names += self._names_in(line.replace("\\", "/"))

    def __contains__(self, folder: Path) -> bool:
        """Whether the folder is one of them, or lies under one."""
        return any(self._is_under(folder, name) for name in self._names)

    def refuse_missing(self) -> None:
        if self._names == DEFAULT:  # most projects have no specs
            return
        for name in self._names:
            if not self._exists(name):
                cause = f"{OPTION} names '{name}', but {self._root} has no such folder"
                raise pytest.UsageError(f"{cause}; correct the name, or delete it")

    def omissions(self) -> Iterator[str]:
        """Specs that this run seems to cover, but that the project's settings hide from it."""
        config = self._config
        here = config.invocation_params.dir
        starts = [here / start for start in config.args]
        has_named_paths = config.args_source is config.ArgsSource.ARGS
        is_whole_run = here == self._root and not has_named_paths
        folders = {folder for name in self._names for folder in self._near_the_top(name)}
        for folder in sorted(folders):
            if _is_in_any(folder, starts):
                for hidden in self._not_recursed_into(folder):
                    yield _did_not_run(hidden, "norecursedirs hides it")
            elif is_whole_run and _holds_spec(folder, but_not_in=starts):
                yield _did_not_run(folder, "add that folder to testpaths")

    def _names_in(self, line: str) -> list[str]:
        """A line lists names, unless all of it is the name of a folder."""
        if not _SEPARATOR.search(line) or self._exists(line):
            return [line]
        return [name.strip("\"'") for name in _NAME.findall(line)]

    def _exists(self, name: str) -> bool:
        if (self._root / name).is_dir():
            return True
        return any(self._is_under(Path(folder), name) for folder, _, _ in os.walk(self._root))

    def _is_under(self, folder: Path, name: str) -> bool:
        if folder.is_relative_to(os.path.normpath(self._root / name)):
            return True
        # Folders above the project do not count: it may well live in ~/specs.
        inside = folder.as_posix().removeprefix(self._root.parent.as_posix())
        wanted = Path(name).as_posix().strip("/")
        return f"/{wanted}/".lower() in f"/{inside}/".lower()

    def _near_the_top(self, name: str) -> list[Path]:
        path = Path(name)
        is_one_place = bool(path.anchor) or not path.parts or ".." in path.parts
        if is_one_place:
            return [Path(os.path.normpath(self._root / path))]
        found: list[Path] = []
        for above in _NEAR_THE_TOP:
            found += self._root.glob(f"{above}{path.as_posix()}/")
        return found

    def _not_recursed_into(self, folder: Path) -> Iterator[Path]:
        patterns = self._config.getini("norecursedirs")
        for inner in folder.rglob("[!.]*/"):
            if any(map(inner.match, patterns)) and _holds_spec(inner):
                yield inner


def _did_not_run(folder: Path, advice: str) -> str:
    return f"nnspec: the specs in {shown(folder)} did not run; {advice}"


def _is_in_any(path: Path, folders: Sequence[Path]) -> bool:
    return any(path.is_relative_to(folder) for folder in folders)


def _holds_spec(folder: Path, but_not_in: Sequence[Path] = ()) -> bool:
    from nnspec.reading.document import read_document
    from nnspec.reading.folders import find_specs

    files = [file for file in find_specs(folder).files if not _is_in_any(file, but_not_in)]
    try:
        return any(read_document(file) for file in files)
    except SpecError:  # a broken spec is still a spec
        return True
