"""Collects specs as tests.

pytest loads this in every project, so it imports the rest of nnspec only on need.
"""

from __future__ import annotations

import os
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from nnspec.errors import Place, SpecError, shown
from nnspec.present.terminal import escaping_output, one_line, printable
from nnspec.pytest_folders import DEFAULT, OPTION, SpecFolders
from nnspec.words import is_yaml

if TYPE_CHECKING:
    from nnspec.claims.claim import Claim
    from nnspec.reading.strays import Strays
    from nnspec.spec import Spec

_FOLDERS = pytest.StashKey[SpecFolders]()
_SKIPPED = pytest.StashKey[set[str]]()  # YAML files that are not specs
_STRAYS: pytest.StashKey[Strays] = pytest.StashKey()


def pytest_addoption(parser: pytest.Parser) -> None:
    # The type "args" would take the backslash out of tests\networks.
    parser.addini(OPTION, "the folders that hold specs", type="linelist", default=DEFAULT)


def pytest_configure(config: pytest.Config) -> None:
    config.stash[_FOLDERS] = SpecFolders(config)
    config.stash[_SKIPPED] = set()


def pytest_sessionstart(session: pytest.Session) -> None:
    session.config.stash[_FOLDERS].refuse_missing()


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> SpecFile | None:
    is_named = parent.session.isinitpath(file_path)
    if is_named and is_yaml(file_path.name):
        return SpecFile.from_parent(parent, path=file_path)
    if file_path.parent in parent.config.stash[_FOLDERS]:
        from nnspec.reading.folders import has_spec_name, hidden_spec

        if has_spec_name(file_path) or hidden_spec(file_path):
            return SpecFile.from_parent(parent, path=file_path)
    return None


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(
    collector: pytest.Collector,
) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
    """Makes failing tests of a link that leads nowhere, and of a folder that cannot be read.

    pytest itself would pass over the link, and stop the whole run at the folder.
    """
    report = yield
    if not isinstance(collector, pytest.Directory):
        return report
    if collector.path not in collector.config.stash[_FOLDERS]:
        return report
    try:
        report.result += _broken_links(collector)
    except OSError as error:
        from nnspec.reading.folders import unreadable

        broken = BrokenSpec.named("folder", collector, error=SpecError(unreadable(error)))
        return pytest.CollectReport(collector.nodeid, "passed", longrepr=None, result=[broken])
    return report


def _broken_links(folder: pytest.Directory) -> list[SpecFile]:
    with os.scandir(folder.path) as entries:
        links = sorted(Path(entry) for entry in entries if entry.is_symlink())
    files = [pytest_collect_file(link, folder) for link in links if not link.exists()]
    return [file for file in files if file is not None]


def _strays(config: pytest.Config) -> Strays:
    from nnspec.reading.strays import Strays

    folders = config.stash[_FOLDERS]
    return config.stash.setdefault(_STRAYS, Strays(lambda folder: folder in folders))


class SpecFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        try:
            spec = self._read()
        except SpecError as error:
            # An error in collection would stop every other spec from running.
            yield BrokenSpec.named("spec", self, error=error)
            return
        if spec is None:
            self.config.stash[_SKIPPED].add(one_line(shown(self.path)))
            return
        for claim in spec.tests:
            yield ClaimTest.named(claim.id, self, spec=spec, claim=claim)
        if spec.can_only_skip:
            yield SomethingChecked.named("spec", self, spec=spec)

    def _read(self) -> Spec | None:
        """The spec, or None if the file is some other YAML."""
        from nnspec.reading.document import read_document
        from nnspec.reading.folders import hidden_spec

        problem = None if is_yaml(self.path.name) else hidden_spec(self.path)
        if problem:
            raise SpecError(problem)
        document = read_document(self.path)
        if document is None:
            _strays(self.config).refuse_among_specs(self.path)
            return None
        from nnspec.reading.specs import spec_of  # only now, since this loads NumPy

        return spec_of(document)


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
        line_from_zero = max(self.line - 1, 0)
        return self.path, line_from_zero, self.name


class ClaimTest(_Test):
    def __init__(self, *, spec: Spec, claim: Claim, **node: Any) -> None:
        super().__init__(**node)
        self.spec = spec
        self.claim = claim
        self.line = claim.place.line

    def runtest(self) -> None:
        result = self.spec.run(self.claim)
        if result.skipped:
            pytest.skip(one_line("; ".join(result.notes)))
        if result.failed:
            from nnspec.present.report import describe_with_hint

            raise _Failure(describe_with_hint(self.spec, result))


class SomethingChecked(_Test):
    """For a spec whose claims a function can refute, but can never be shown to meet."""

    def __init__(self, *, spec: Spec, **node: Any) -> None:
        super().__init__(**node)
        self.spec = spec

    def runtest(self) -> None:
        from nnspec.spec import NOTHING_CHECKED

        if all(result.skipped for result in self.spec.check()):
            raise _Failure(one_line(f"{Place(self.path)}: {NOTHING_CHECKED}"))


class BrokenSpec(_Test):
    def __init__(self, *, error: SpecError, **node: Any) -> None:
        super().__init__(**node)
        self.message = "\n".join(map(one_line, error.problems))

    def runtest(self) -> None:
        raise _Failure(self.message)


def pytest_sessionfinish(session: pytest.Session) -> None:
    """Under pytest-xdist the workers collect, so each sends what it skipped to the controller."""
    config = session.config
    if hasattr(config, "workeroutput"):
        config.workeroutput["nnspec_skipped"] = sorted(config.stash[_SKIPPED])


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node: Any) -> None:
    """The controller of pytest-xdist receives what a worker skipped."""
    sent = getattr(node, "workeroutput", {})  # a worker that crashed sent nothing
    node.config.stash[_SKIPPED].update(sent.get("nnspec_skipped", ()))


@pytest.hookimpl(wrapper=True, tryfirst=True)  # around pytest's own report of the failures
def pytest_terminal_summary(
    terminalreporter: Any, exitstatus: int, config: pytest.Config
) -> Generator[None]:
    if "failed" in terminalreporter.stats:
        _drop_empty_reports_of_specs(terminalreporter.stats.get("", []))
    with escaping_output():
        yield
        skipped = sorted(config.stash[_SKIPPED])
        lines = [f"nnspec skipped {name}: it is not a spec" for name in skipped]
        lines += config.stash[_FOLDERS].omissions()
        if exitstatus == pytest.ExitCode.USAGE_ERROR:
            lines += _model_files_named(config)
        for line in lines:
            terminalreporter.write_line(one_line(line), yellow=True)


def _model_files_named(config: pytest.Config) -> Iterator[str]:
    """They are not collected, since another plugin may want them. pytest says "not found"."""
    from nnspec.reading.document import refuse_model_file

    for argument in config.args:
        try:
            refuse_model_file(Path(argument))
        except SpecError as error:
            yield str(error)


def _drop_empty_reports_of_specs(setups_and_teardowns: list[pytest.TestReport]) -> None:
    """For each failure, pytest searches all of these for output. Those of specs have none.

    The search takes a minute when 10,000 cases fail. No hook can keep them out of the list, because
    pytest would count them in any other category.
    """
    setups_and_teardowns[:] = [
        report for report in setups_and_teardowns if report.sections or not is_yaml(report.fspath)
    ]
