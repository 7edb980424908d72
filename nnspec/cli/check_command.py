"""`nnspec check`."""

import argparse
import glob
import sys
from collections.abc import Iterator
from contextlib import ExitStack, redirect_stdout
from pathlib import Path

from nnspec.claims.claim import Progress, Result, in_turn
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
_EXAMPLES = """\
examples:
  nnspec check
  nnspec check specs/and.yaml --json
  nnspec check mine.yaml --against starter.yaml
  nnspec check download.zip --against specs/lab --gradebook grades.csv --feedback feedback"""


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", metavar="PATH", nargs="*", help="a spec or a folder (default: specs)")
    add("--json", action="store_true", help="print the results as JSON")
    one_of = parser.add_mutually_exclusive_group()
    one_of.add_argument(
        "--model",
        metavar="FILE.py:NAME",
        help="run this function in place of each network",
    )
    one_of.add_argument(
        "--against",
        metavar="LAB",
        type=Path,
        help="mark answers to this exercise, or to a folder of them",
    )
    grade_options.configure(parser)
    parser.epilog = _EXAMPLES


def run(args: argparse.Namespace) -> int:
    named: list[Path] = []
    for typed in args.paths or ["specs"]:
        named += _expanded(typed)
    if args.against:
        from nnspec.exercises.grade import grade

        return grade(named, args)
    grade_options.refuse_without_against(args)
    if args.model is not None:
        return _check_function(named, args.model, args.json)
    return _check_all(named, None, args.json)


def _expanded(typed: str) -> list[Path]:
    """The paths that a pattern such as `*.yaml` matches. Windows shells leave this to us."""
    if Path(typed).exists():
        return [Path(typed)]
    matches = sorted(glob.glob(typed))  # noqa: PTH207 (Path.glob takes no absolute pattern)
    return [Path(match) for match in matches or [typed]]


def _check_function(named: list[Path], address: str, as_json: bool) -> int:
    from nnspec.user_code import imported

    with ExitStack() as stack:
        try:
            with redirect_stdout(sys.stderr):
                model = stack.enter_context(imported(address))
        except SpecError as error:
            say(str(error), "red", sys.stderr)  # it may quote several lines of the user's code
            return 2
        return _check_all(named, model, as_json)


def _check_all(named: list[Path], model: object, as_json: bool) -> int:
    summaries = []
    not_specs = []
    for path, outcome in _outcomes(named, model):
        if outcome is None:
            not_specs.append(shown(path))
            continue
        summaries.append(outcome.summary(in_full=as_json))
        if not as_json:
            _print_outcome(outcome)
    if as_json:
        print_json(summaries, skipped=not_specs)
    else:
        _print_totals(summaries, not_specs)
    if not summaries:
        raise SpecError.at(Place(named[0]), _NO_SPEC)
    return exit_status(summaries)


def _outcomes(named: list[Path], model: object) -> Iterator[tuple[Path, Outcome | None]]:
    """Each file as soon as it is checked. A YAML file that is not a spec has no outcome."""
    files, problems = _find(named)
    for problem in problems:
        path = problem.place.file
        yield path, Outcome(path, problems=(problem,))
    meter = Meter()
    strays = Strays()
    for path, progress in in_turn(files, meter):
        meter.label = f"checking {path.name}:"
        # What the user's code prints must not spoil --json.
        with meter, redirect_stdout(sys.stderr):
            outcome = _check_file(path, model, strays, progress)
        yield path, outcome


def _find(named: list[Path]) -> tuple[list[Path], list[Problem]]:
    """The files under these paths and the problems with the paths, each of them once."""
    files: list[Path] = []
    problems: list[Problem] = []
    empty: list[Problem] = []
    for path in named:
        found = find_specs(path)
        files += found.files
        problems += found.problems
        is_empty = not found.files and not found.problems
        if is_empty and len(named) > 1:  # the specs of the other paths must not hide this
            empty.append(Problem(Place(path), _NO_SPEC))
    distinct_files = list(dict.fromkeys(files))
    distinct_problems = list(dict.fromkeys(problems))
    return distinct_files, distinct_problems + empty


def _check_file(path: Path, model: object, strays: Strays, progress: Progress) -> Outcome | None:
    try:
        document = read_document(path)
        if document is None:
            strays.refuse_among_specs(path)
            return None
        has_agreement = model is not None and document.tests_a_function_by_itself
        spec = spec_of(document, need_claims=not has_agreement, need_network=model is None)
        if model is not None:
            spec = _held_to(spec, model)
        return Outcome(path, spec, spec.check(progress))
    except SpecError as error:
        return Outcome(path, problems=error.problems)


def _held_to(spec: Spec, model: object) -> Spec:
    from nnspec.functions.holding import held_to

    try:
        return held_to(spec, model)
    except TypeError as error:
        raise SpecError.at(Place(spec.path), f"{error}; give --model a function") from None


def _print_outcome(outcome: Outcome) -> None:
    colour = "green" if outcome.status == "passed" else "red"
    say(one_line(_heading(outcome)), colour)
    for problem in outcome.problems:
        say(one_line(problem))
    scored = [result for result in outcome.results if result.passed and _has_scores(result)]
    not_passed = [result for result in outcome.results if not result.passed]
    if outcome.spec and (scored or not_passed):
        _print_results(outcome.spec, scored, not_passed)
    if outcome.checked_nothing:
        say(one_line(f"{shown(outcome.path)}: {NOTHING_CHECKED}"))


def _heading(outcome: Outcome) -> str:
    heading = f"{_LABELS[outcome.status]:7}{shown(outcome.path)}"
    if outcome.status != "passed":
        return heading
    tests = count(sum(result.passed for result in outcome.results), "test")
    first = outcome.results[0]
    if first.parts:  # the whole spec is marked `fails`
        return f"{heading} ({tests}; wrong on purpose: {first.claim.fails})"
    return f"{heading} ({tests})"


def _has_scores(result: Result) -> bool:
    return isinstance(result.evidence, Scores | Robustness)


def _print_results(spec: Spec, scored: list[Result], not_passed: list[Result]) -> None:
    from nnspec.present.report import describe, score_lines  # a plain pass starts sooner without

    for result in scored:
        for line in score_lines(spec, result):
            say(f"       {line}")
    for result in not_passed:
        if result.skipped:
            say(f"skip   {describe(spec, result)}", "yellow")
        else:
            say(describe(spec, result))
            sys.stdout.flush()
    if not_passed:
        _print_hint(spec, not_passed)


def _print_hint(spec: Spec, not_passed: list[Result]) -> None:
    """It is about the whole spec, so it stands once, under all failures."""
    from nnspec.present.change_hint import first_change_hint

    hint = first_change_hint(spec, not_passed)
    if hint:
        say(hint, "yellow")


def _print_totals(summaries: list[Summary], not_specs: list[str]) -> None:
    for name in not_specs:
        say(one_line(f"skip   {name}: {NOT_A_SPEC}"), "yellow")
    if not summaries:
        return
    passed = sum(summary["tests_passed"] for summary in summaries)
    failed = sum(summary["tests_failed"] for summary in summaries)
    skipped = sum(summary["tests_skipped"] for summary in summaries)
    broken = sum(summary["status"] == "error" for summary in summaries)
    line = f"{passed:,} passed, {failed:,} failed"
    if skipped:
        line += f", {skipped:,} skipped"
    line += f" in {count(len(summaries), 'spec')}"
    if broken:
        line += f"; {broken:,} with bad input"
    say(line, "red" if exit_status(summaries) else "green")
