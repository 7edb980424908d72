"""What became of one file, as an exit status and as JSON.

The reports are imported where they are needed, so that a run that passes starts sooner.
"""

import json
from math import isfinite
from pathlib import Path
from typing import Any, NamedTuple

from nnspec.claims.claim import Result
from nnspec.claims.evidence import Row
from nnspec.errors import Problem, shown
from nnspec.spec import NOTHING_CHECKED, Results, Spec

Summary = dict[str, Any]

_EXIT_STATUS = {"passed": 0, "failed": 1, "error": 2}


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
        if self.problems or any(result.problems for result in self.results):
            return "error"
        return "failed"

    @property
    def checked_nothing(self) -> bool:
        """Whether the spec fails only because none of its tests can pass."""
        if self.spec is None or not self.spec.can_only_skip:
            return False
        return all(result.skipped for result in self.results)

    def summary(self, in_full: bool) -> Summary:
        """Plain data, which does not keep the network alive."""
        failures = [result for result in self.results if result.failed]
        summary: Summary = {
            "file": shown(self.path),
            "status": self.status,
            "tests_passed": sum(result.passed for result in self.results),
            "tests_failed": len(failures),
            "tests_skipped": sum(result.skipped for result in self.results),
            "first_failure": self._first_failure(failures),
        }
        if in_full:
            summary["errors"] = self._errors(failures)
            summary["tests"] = self._tests()
        return summary

    def _first_failure(self, failures: list[Result]) -> str | None:
        if self.problems:
            return str(self.problems[0])
        if self.spec and failures:
            from nnspec.present.report import headline

            return headline(self.spec, failures[0])
        return NOTHING_CHECKED if self.checked_nothing else None

    def _errors(self, failures: list[Result]) -> list[Summary]:
        problems = list(self.problems)
        for result in failures:
            problems += result.problems
        return [
            {**place._asdict(), "file": shown(place.file), "message": message}
            for place, message in problems
        ]

    def _tests(self) -> list[Summary]:
        if self.spec is None:
            return []
        return [_test(self.spec, result) for result in self.results]


def _test(spec: Spec, result: Result) -> Summary:
    from nnspec.present.report import describe_with_hint

    examples = []
    for part in result.parts or (result,):
        examples += [_example(part, row) for row in part.rows if not row.holds]
    return {
        "id": result.claim.id,
        "line": result.claim.place.line,
        "passed": result.passed,
        "verdict": result.verdict,
        "rows": result.total,
        "wrong": result.wrong,
        "proved": result.proved,
        "examples": examples,
        "message": None if result.passed else describe_with_hint(spec, result),
    }


def _example(result: Result, row: Row) -> Summary:
    from nnspec.present.claim_words import words_for
    from nnspec.present.misses import expected_text

    return {
        "input": row.input.tolist(),
        "expected": [expected_text(expectation) for expectation in row.expected],
        "got": [_for_json(got) for got in row.got],
        **words_for(result.claim).origin_of_row(result, row),
    }


def _for_json(got: float | list[str]) -> float | list[str] | None:
    """JSON has no infinity and no NaN."""
    if isinstance(got, list) or isfinite(got):
        return got
    return None


def exit_status(summaries: list[Summary]) -> int:
    """That of the worst file. To have no file at all is an error."""
    statuses = [_EXIT_STATUS[summary["status"]] for summary in summaries]
    return max(statuses, default=_EXIT_STATUS["error"])


def print_json(summaries: list[Summary], **more: object) -> None:
    print(json.dumps({"passed": exit_status(summaries) == 0, "files": summaries, **more}))
