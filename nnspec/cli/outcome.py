"""What became of one file, as an exit status and as JSON. A run that passes does not import the reports."""

import json
from math import isfinite
from pathlib import Path
from typing import Any, NamedTuple

from nnspec.claims.claim import Result
from nnspec.claims.evidence import Robustness, Row
from nnspec.errors import Problem, shown
from nnspec.spec import NOTHING_CHECKED, Results, Spec

Summary = dict[str, Any]


class Outcome(NamedTuple):
    """A spec and its results, or else the problems that kept it from loading."""

    path: Path
    spec: Spec | None = None
    results: Results = Results()
    problems: tuple[Problem, ...] = ()

    @property
    def status(self) -> str:
        if self.results.passed:
            return "passed"
        return "error" if self.problems or any(result.problems for result in self.results) else "failed"

    @property
    def checked_nothing(self) -> bool:
        return len(self.results) > 0 and all(result.skipped for result in self.results)

    def summary(self, in_full: bool) -> Summary:
        """Plain data, which does not keep the network alive."""
        failures = [result for result in self.results if result.failed]
        summary = {
            "file": shown(self.path),
            "status": self.status,
            "tests_passed": sum(result.passed for result in self.results),
            "tests_failed": len(failures),
            "tests_skipped": sum(result.skipped for result in self.results),
            "first_failure": self._first_failure(failures),
        }
        if not in_full:
            return summary
        problems = [*self.problems, *(problem for result in failures for problem in result.problems)]
        errors = [place._asdict() | {"file": shown(place.file), "message": text} for place, text in problems]
        tests = [_test(self.spec, result) for result in self.results] if self.spec else []
        return summary | {"errors": errors, "tests": tests}

    def _first_failure(self, failures: list[Result]) -> str | None:
        if self.spec and failures and not self.problems:
            from nnspec.present.report import headline

            return headline(self.spec, failures[0])
        if self.problems:
            return str(self.problems[0])
        return NOTHING_CHECKED if self.checked_nothing else None


def _test(spec: Spec, result: Result) -> Summary:
    from nnspec.present.report import describe

    rows = [
        _example(row) | _under_noise(part, row)
        for part in result.parts or (result,)
        for row in part.rows
        if not row.holds
    ]
    return {
        "id": result.claim.id,
        "line": result.claim.place.line,
        "passed": result.passed,
        "verdict": result.verdict,
        "rows": result.total,
        "wrong": result.wrong,
        "proved": result.proved,
        "examples": rows,
        "message": None if result.passed else describe(spec, result),
    }


def _example(row: Row) -> Summary:
    from nnspec.present.report import expected_text

    return {
        "input": row.input.tolist(),
        "expected": [expected_text(expectation) for expectation in row.expected],
        "got": [got if isinstance(got, list) or isfinite(got) else None for got in row.got],
    }


def _under_noise(result: Result, row: Row) -> Summary:
    """Which row of the file an example comes from, and how far it was moved."""
    if not isinstance(result.evidence, Robustness):
        return {}
    distances = {change.original.number: change.distance for change in result.evidence.changes}
    return {
        "row": row.number,
        "wrong_already": row.number not in distances,
        "change": distances.get(row.number),
    }


def exit_status(summaries: list[Summary]) -> int:
    return max((("passed", "failed", "error").index(summary["status"]) for summary in summaries), default=2)


def print_json(summaries: list[Summary], **more: object) -> None:
    print(json.dumps({"passed": exit_status(summaries) == 0, "files": summaries, **more}))
