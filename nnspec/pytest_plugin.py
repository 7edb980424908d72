"""Collects specs as tests. pytest loads this in every project, so it imports the rest only on need."""

from __future__ import annotations

import os
import re
from collections.abc import Generator, Iterator
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from nnspec.errors import Place, SpecError, shown
from nnspec.present.terminal import escaping_output, one_line, printable
from nnspec.words import is_yaml

if TYPE_CHECKING:
    from nnspec.claims.claim import Claim
    from nnspec.reading.strays import Strays
    from nnspec.spec import Spec

_FOLDERS = pytest.StashKey[list[str]]()
_SKIPPED = pytest.StashKey[set[str]]()
_STRAYS: pytest.StashKey[Strays] = pytest.StashKey()
_NEAR_THE_TOP = ("", "[!.]*/", "[!.]*/[!.]*/")  # walking a whole project would slow every run
_WORD = re.compile(r"""(?:"[^"]*"|'[^']*'|[^\s,])+""")


def pytest_addoption(parser: pytest.Parser) -> None:
    # The type "args" would take the backslash out of tests\networks.
    parser.addini("nnspec_folders", "the folders that hold specs", type="linelist", default=["specs"])


def pytest_configure(config: pytest.Config) -> None:
    root, names = config.rootpath, []
    for line in (line.replace("\\", "/") for line in config.getini("nnspec_folders")):
        is_one_name = not re.search(r"""[\s,"']""", line) or _exists(line, root)
        names += [line] if is_one_name else [word.strip("\"'") for word in _WORD.findall(line)]
    config.stash[_FOLDERS], config.stash[_SKIPPED] = names, set()


def pytest_sessionstart(session: pytest.Session) -> None:
    root, names = session.config.rootpath, session.config.stash[_FOLDERS]
    for name in names if names != ["specs"] else ():
        if not _exists(name, root):
            cause = f"nnspec_folders names '{name}', but {root} has no such folder"
            raise pytest.UsageError(f"{cause}; correct the name, or delete it")


def _exists(name: str, root: Path) -> bool:
    return (root / name).is_dir() or any(
        _is_under(Path(folder), name, root) for folder, _, _ in os.walk(root)
    )


def _is_under(folder: Path, name: str, root: Path) -> bool:
    # Folders above the project do not count: it may well live in ~/specs.
    inside = folder.as_posix().removeprefix(root.parent.as_posix())
    by_name = f"/{Path(name).as_posix().strip('/')}/".lower() in f"/{inside}/".lower()
    return by_name or folder.is_relative_to(os.path.normpath(root / name))


def _is_spec_folder(folder: Path, config: pytest.Config) -> bool:
    return any(_is_under(folder, name, config.rootpath) for name in config.stash[_FOLDERS])


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> SpecFile | None:
    is_named = parent.session.isinitpath(file_path)
    if is_named and is_yaml(file_path.name):
        return SpecFile.from_parent(parent, path=file_path)
    if _is_spec_folder(file_path.parent, parent.config):
        from nnspec.reading.folders import has_spec_name, hidden_spec

        if has_spec_name(file_path) or hidden_spec(file_path):
            return SpecFile.from_parent(parent, path=file_path)
    return None


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(
    collector: pytest.Collector,
) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
    """pytest passes over a link that leads nowhere, and stops the run at a folder that it cannot read."""
    report = yield
    if isinstance(collector, pytest.Directory) and _is_spec_folder(collector.path, collector.config):
        from nnspec.reading.folders import unreadable

        try:
            with os.scandir(collector.path) as entries:
                links = sorted(Path(entry) for entry in entries if entry.is_symlink())
            found = [pytest_collect_file(link, collector) for link in links if not link.exists()]
            report.result += filter(None, found)
        except OSError as error:
            broken = BrokenSpec.named("folder", collector, error=SpecError(unreadable(error)))
            return pytest.CollectReport(collector.nodeid, "passed", None, [broken])
    return report


def _strays(config: pytest.Config) -> Strays:
    from nnspec.reading.strays import Strays

    return config.stash.setdefault(_STRAYS, Strays(lambda folder: _is_spec_folder(folder, config)))


class SpecFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        from nnspec.reading.document import read_document
        from nnspec.reading.folders import hidden_spec

        try:
            if not is_yaml(self.path.name) and (problem := hidden_spec(self.path)):
                raise SpecError(problem)
            if (document := read_document(self.path)) is None:
                _strays(self.config).refuse_among_specs(self.path)
                self.config.stash[_SKIPPED].add(one_line(shown(self.path)))
                return
            from nnspec.reading.specs import spec_of
            from nnspec.spec import NOTHING_CHECKED

            spec = spec_of(document)
        except SpecError as error:
            # An error in collection would stop every other spec from running.
            yield BrokenSpec.named("spec", self, error=error)
            return
        for claim in spec.tests:
            yield ClaimTest.named(claim.id, self, spec=spec, claim=claim)
        if spec.can_only_skip:
            yield BrokenSpec.named("spec", self, error=SpecError.at(Place(self.path), NOTHING_CHECKED))


class _Failure(Exception):
    """Carries a report that needs no traceback."""


class _Test(pytest.Item):
    line = 1

    @classmethod
    def named(cls, name: str, parent: pytest.Collector, **parts: Any) -> pytest.Item:
        # Without a nodeid of its own, pytest 9.2 does not find `case[0_1]` again under --lf.
        return cls.from_parent(parent, name=name, nodeid=f"{parent.nodeid}::{name}", **parts)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, _Failure):
            return printable(str(excinfo.value))
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, max(self.line - 1, 0), self.name


class ClaimTest(_Test):
    def __init__(self, *, spec: Spec, claim: Claim, **node: Any) -> None:
        super().__init__(**node)
        self.spec, self.claim, self.line = spec, claim, claim.place.line

    def runtest(self) -> None:
        result = self.spec.run(self.claim)
        if result.skipped:
            pytest.skip(one_line("; ".join(result.notes)))
        if result.failed:
            from nnspec.present.report import describe

            raise _Failure(describe(self.spec, result))


class BrokenSpec(_Test):
    def __init__(self, *, error: SpecError, **node: Any) -> None:
        super().__init__(**node)
        self.message = "\n".join(map(one_line, error.problems))

    def runtest(self) -> None:
        raise _Failure(self.message)


def pytest_sessionfinish(session: pytest.Session) -> None:
    if hasattr(session.config, "workeroutput"):
        session.config.workeroutput["nnspec_skipped"] = sorted(session.config.stash[_SKIPPED])


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node: Any) -> None:
    """Under pytest-xdist the workers collect, and the controller reports."""
    node.config.stash[_SKIPPED].update(getattr(node, "workeroutput", {}).get("nnspec_skipped", ()))


@pytest.hookimpl(wrapper=True, tryfirst=True)  # around pytest's own report of the failures
def pytest_terminal_summary(terminalreporter: Any, config: pytest.Config) -> Generator[None]:
    # For each failure pytest searches every setup and teardown for output, which takes a minute when
    # 10,000 cases fail. Those of specs have none. No hook can drop them: any other category is counted.
    if "failed" in terminalreporter.stats:
        quiet = terminalreporter.stats.get("", [])
        quiet[:] = [report for report in quiet if report.sections or not is_yaml(report.fspath)]
    with escaping_output():
        yield
        skipped = [f"nnspec skipped {name}: it is not a spec" for name in sorted(config.stash[_SKIPPED])]
        for line in chain(skipped, _omissions(config)):
            terminalreporter.write_line(one_line(line), yellow=True)


def _omissions(config: pytest.Config) -> Iterator[str]:
    """Specs that this run seems to cover, but that the project's settings hide from it."""
    root, unvisited = config.rootpath, config.getini("norecursedirs")
    starts = [config.invocation_params.dir / start for start in config.args]
    is_whole_run = config.args_source is not config.ArgsSource.ARGS and config.invocation_params.dir == root
    for folder in sorted({found for name in config.stash[_FOLDERS] for found in _near_the_top(name, root)}):
        if any(map(folder.is_relative_to, starts)):
            for inner in folder.rglob("[!.]*/"):
                if any(map(inner.match, unvisited)) and _holds_spec(inner, but_not_in=[]):
                    yield f"nnspec: the specs in {shown(inner)} did not run; norecursedirs hides it"
        elif is_whole_run and _holds_spec(folder, but_not_in=starts):
            yield f"nnspec: the specs in {shown(folder)} did not run; add that folder to testpaths"


def _near_the_top(name: str, root: Path) -> list[Path]:
    path = Path(name)
    if path.anchor or not path.parts or ".." in path.parts:
        return [Path(os.path.normpath(root / path))]
    return [found for above in _NEAR_THE_TOP for found in root.glob(f"{above}{path.as_posix()}/")]


def _holds_spec(folder: Path, but_not_in: list[Path]) -> bool:
    from nnspec.reading.document import read_document
    from nnspec.reading.folders import find_specs

    files = (file for file in find_specs(folder).files if not any(map(file.is_relative_to, but_not_in)))
    try:
        return any(map(read_document, files))
    except SpecError:
        return True
