"""`nnspec check`."""

import argparse
import glob
import sys
from collections.abc import Iterator
from contextlib import ExitStack, redirect_stdout
from pathlib import Path

from nnspec.claims.claim import in_turn
from nnspec.claims.evidence import Robustness, Scores
from nnspec.cli import grade_options
from nnspec.cli.outcome import Outcome, Summary, exit_status, print_json
from nnspec.errors import Place, Problem, SpecError, shown
from nnspec.present.terminal import Meter, one_line, say
from nnspec.reading.document import NOT_A_SPEC, read_document
from nnspec.reading.folders import find_specs
from nnspec.reading.specs import spec_of
from nnspec.reading.strays import Strays
from nnspec.spec import NOTHING_CHECKED, Spec
from nnspec.words import count

_NO_SPEC = "no spec found; name one, or run `nnspec init` to make one"
_LABELS = {"passed": "ok", "failed": "FAIL", "error": "ERROR"}
_COUNTS = ("tests_passed", "tests_failed", "tests_skipped")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", metavar="PATH", nargs="*", help="a spec or a folder (default: specs)")
    parser.add_argument("--json", action="store_true", help="print the results as JSON")
    other = parser.add_mutually_exclusive_group()
    other.add_argument("--model", metavar="FILE.py:NAME", help="run this function in place of each network")
    other.add_argument(
        "--against", metavar="LAB", type=Path, help="mark answers to this exercise, or to a folder of them"
    )
    grade_options.configure(parser)
    parser.epilog = (
        "examples:\n  nnspec check\n  nnspec check specs/and.yaml --json\n"
        "  nnspec check mine.yaml --against starter.yaml\n"
        "  nnspec check download.zip --against specs/lab --gradebook grades.csv --feedback feedback"
    )


def run(args: argparse.Namespace) -> int:
    # Windows shells leave `*.yaml` to the program.
    named = [Path(name) for path in args.paths or ["specs"] for name in _expanded(path)]
    if args.against:
        from nnspec.exercises.grade import grade

        return grade(named, args)
    grade_options.refuse_without_against(args)
    if args.model is None:
        return _check_all(named, None, args.json)
    from nnspec.user_code import imported

    with ExitStack() as stack:
        try:
            with redirect_stdout(sys.stderr):
                model = stack.enter_context(imported(args.model))
        except SpecError as error:
            say(str(error), "red", sys.stderr)  # it may quote several lines of the user's code
            return 2
        return _check_all(named, model, args.json)


def _check_all(named: list[Path], model: object, as_json: bool) -> int:
    summaries, skipped = [], []
    for path, outcome in _outcomes(named, model):
        if outcome is None:
            skipped.append(shown(path))
            continue
        summaries.append(outcome.summary(as_json))
        if not as_json:
            _print(outcome)
    if as_json:
        print_json(summaries, skipped=skipped)
    else:
        _print_totals(summaries, skipped)
    if not summaries:
        raise SpecError.at(Place(named[0]), _NO_SPEC)
    return exit_status(summaries)


def _expanded(path: str) -> list[str]:
    return [path] if Path(path).exists() else sorted(glob.glob(path)) or [path]  # noqa: PTH207


def _outcomes(named: list[Path], model: object) -> Iterator[tuple[Path, Outcome | None]]:
    found = [find_specs(path) for path in named]
    files = dict.fromkeys(file for each in found for file in each.files)
    for problem in dict.fromkeys(problem for each in found for problem in each.problems):
        yield problem.place.file, Outcome(problem.place.file, problems=(problem,))
    for path, each in zip(named, found, strict=True):
        if len(named) > 1 and not (each.files or each.problems):
            yield path, Outcome(path, problems=(Problem(Place(path), _NO_SPEC),))
    meter, strays = Meter(), Strays()
    for path, progress in in_turn(list(files), meter):
        meter.label = f"checking {path.name}:"
        try:
            with meter, redirect_stdout(sys.stderr):  # what the user's code prints must not spoil --json
                spec = _spec(path, model, strays)
                outcome = Outcome(path, spec, spec.check(progress)) if spec else None
        except SpecError as error:
            outcome = Outcome(path, problems=error.problems)
        yield path, outcome


def _spec(path: Path, model: object, strays: Strays) -> Spec | None:
    if (document := read_document(path)) is None:
        strays.refuse_among_specs(path)
        return None
    spec = spec_of(document, need_network=model is None)
    try:
        return spec if model is None else spec.held_to(model)
    except TypeError as error:
        raise SpecError.at(Place(path), f"{error}; give --model a function") from None


def _print(outcome: Outcome) -> None:
    passed = sum(result.passed for result in outcome.results)
    line = f"{_LABELS[outcome.status]:7}{shown(outcome.path)}"
    if outcome.status == "passed":
        first = outcome.results[0]
        reason = f"; wrong on purpose: {first.claim.fails}" if first.parts else ""
        line += f" ({count(passed, 'test')}{reason})"
    say(one_line(line), "green" if outcome.status == "passed" else "red")
    for problem in outcome.problems:
        say(one_line(problem))
    has_scores = any(isinstance(result.evidence, Scores | Robustness) for result in outcome.results)
    if outcome.spec is None or (all(outcome.results) and not has_scores):
        return
    from nnspec.present.report import (  # only failures and scores pay for the import
        describe,
        figures,
    )

    for figure in figures(outcome.spec, outcome.results):
        say(f"       {figure}")
    for result in outcome.results:
        if result.skipped:
            say(f"skip   {describe(outcome.spec, result)}", "yellow")
        elif result.failed:
            say(describe(outcome.spec, result))
            sys.stdout.flush()
    if outcome.checked_nothing:
        say(one_line(f"{shown(outcome.path)}: {NOTHING_CHECKED}"))


def _print_totals(summaries: list[Summary], skipped: list[str]) -> None:
    for name in skipped:
        say(one_line(f"skip   {name}: {NOT_A_SPEC}"), "yellow")
    if not summaries:
        return
    passed, failed, left_out = (sum(each[key] for each in summaries) for key in _COUNTS)
    line = f"{passed:,} passed, {failed:,} failed" + (f", {left_out:,} skipped" if left_out else "")
    line += f" in {count(len(summaries), 'spec')}"
    if broken := sum(each["status"] == "error" for each in summaries):
        line += f"; {broken:,} with bad input"
    say(line, "red" if exit_status(summaries) else "green")
