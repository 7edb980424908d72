"""Collects specs as tests. pytest loads this in every project, so it imports the rest only on need."""

from __future__ import annotations

import atexit
import gc
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from nnspec.errors import SpecError, shown
from nnspec.present.terminal import printable
from nnspec.words import is_yaml

if TYPE_CHECKING:
    from nnspec.claims.claim import Claim
    from nnspec.spec import Spec

_SKIPPED = pytest.StashKey[set[str]]()
_CLEANUP = pytest.StashKey[ExitStack]()
_NEAR_THE_TOP = ("", "[!.]*/", "[!.]*/[!.]*/")  # walking a whole project would slow every run


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("nnspec_folders", "names of the folders that hold specs", type="args", default=["specs"])


@pytest.hookimpl(tryfirst=True)  # so that our clean-up runs last, after pytest's own garbage collection
def pytest_configure(config: pytest.Config) -> None:
    config.stash[_SKIPPED] = set()
    config.stash[_CLEANUP] = cleanup = ExitStack()
    config.add_cleanup(cleanup.close)


def pytest_collection_finish(session: pytest.Session) -> None:
    """Specs live as long as the run, and searching them for garbage takes a fifth of its time.

    Other tests may depend on when their objects are collected, so a run that has any is left alone.
    """
    if session.items and all(isinstance(item, _Test) for item in session.items):
        gc.freeze()
        session.config.stash[_CLEANUP].callback(gc.unfreeze)  # for programs that go on after pytest.main
        atexit.register(gc.freeze)


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> SpecFile | None:
    if not is_yaml(file_path.name):
        return None
    if _in_spec_folder(file_path, parent.config) or parent.session.isinitpath(file_path):
        return SpecFile.from_parent(parent, path=file_path)
    return None


def _in_spec_folder(path: Path, config: pytest.Config) -> bool:
    # Folders above the project do not count: it may well live in ~/specs.
    folders = path.parent.as_posix().removeprefix(config.rootpath.parent.as_posix())
    return any(f"/{name}/".lower() in f"/{folders}/".lower() for name in _folder_names(config))


def _folder_names(config: pytest.Config) -> list[str]:
    paths = (Path(name.replace("\\", "/")) for name in config.getini("nnspec_folders"))
    return [path.as_posix().removeprefix(config.rootpath.as_posix()).strip("/") or "." for path in paths]


class SpecFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        from nnspec.reading.document import read_document

        try:
            if (document := read_document(self.path)) is None:
                self.config.stash[_SKIPPED].add(shown(self.path))
                return
            from nnspec.reading.specs import spec_of

            spec = spec_of(document)
        except SpecError as error:
            # An error in collection would stop every other spec from running.
            yield BrokenSpec.from_parent(self, name="spec", error=error)
            return
        for claim in spec.tests:
            yield ClaimTest.from_parent(self, name=claim.id, spec=spec, claim=claim)


class _Failure(Exception):
    """Carries a report that needs no traceback."""


class _Test(pytest.Item):
    line = 1

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, _Failure):
            encoding = getattr(self.config, "workerinput", {}).get("nnspec_encoding", sys.stdout.encoding)
            return printable(str(excinfo.value), encoding)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, max(self.line - 1, 0), self.name


class ClaimTest(_Test):
    def __init__(self, *, spec: Spec, claim: Claim, **node: Any) -> None:
        super().__init__(**node)
        self.spec, self.claim, self.line = spec, claim, claim.place.line

    def runtest(self) -> None:
        result = self.spec.run(self.claim)
        if not result.passed:
            from nnspec.present.report import describe

            raise _Failure(describe(self.spec, result))


class BrokenSpec(_Test):
    def __init__(self, *, error: SpecError, **node: Any) -> None:
        super().__init__(**node)
        self.message = str(error)

    def runtest(self) -> None:
        raise _Failure(self.message)


@pytest.hookimpl(optionalhook=True)
def pytest_configure_node(node: Any) -> None:
    """A pytest-xdist worker writes for the controller's console."""
    node.workerinput["nnspec_encoding"] = sys.stdout.encoding


def pytest_sessionfinish(session: pytest.Session) -> None:
    if hasattr(session.config, "workeroutput"):
        session.config.workeroutput["nnspec_skipped"] = sorted(session.config.stash[_SKIPPED])


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node: Any) -> None:
    """Under pytest-xdist the workers collect, and the controller reports."""
    node.config.stash[_SKIPPED].update(getattr(node, "workeroutput", {}).get("nnspec_skipped", ()))


def pytest_terminal_summary(terminalreporter: Any, config: pytest.Config) -> None:
    lines = [f"nnspec skipped {name}: it is not a spec" for name in sorted(config.stash[_SKIPPED])]
    for line in (*lines, *_omissions(config)):
        terminalreporter.write_line(printable(line, sys.stdout.encoding), yellow=True)


def _omissions(config: pytest.Config) -> Iterator[str]:
    """Specs that this run seems to cover, but that the project's settings hide from it."""
    starts = [config.invocation_params.dir / start for start in config.args]
    unvisited = config.getini("norecursedirs")
    for name in set(_folder_names(config)) - {"."}:
        for folder in (found for above in _NEAR_THE_TOP for found in config.rootpath.glob(above + name)):
            if any(map(folder.is_relative_to, starts)):
                for inner in folder.rglob("[!.]*/"):
                    if any(map(inner.match, unvisited)) and _holds_spec(inner, but_not_in=[]):
                        yield f"nnspec: the specs in {shown(inner)} did not run; norecursedirs hides it"
            elif config.args_source is config.ArgsSource.TESTPATHS and _holds_spec(folder, but_not_in=starts):
                yield f"nnspec: the specs in {shown(folder)} did not run; add that folder to testpaths"


def _holds_spec(folder: Path, but_not_in: list[Path]) -> bool:
    if not folder.is_dir() or any(map(folder.is_relative_to, but_not_in)):
        return False
    from nnspec.reading.document import read_document, yaml_files

    try:
        return any(read_document(f) for f in yaml_files(folder) if not any(map(f.is_relative_to, but_not_in)))
    except SpecError:
        return True
