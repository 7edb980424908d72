"""`nnspec check`."""

import argparse
import glob
import sys
from collections.abc import Iterator
from pathlib import Path

from nnspec.claims.claim import in_turn
from nnspec.cli.outcome import Outcome, Summary, exit_status, print_json
from nnspec.errors import Place, SpecError, shown
from nnspec.present.report import describe
from nnspec.present.terminal import Meter, one_line, say
from nnspec.reading.document import NOT_A_SPEC, read_document
from nnspec.reading.folders import find_specs
from nnspec.reading.specs import spec_of
from nnspec.words import count


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", metavar="PATH", nargs="*", help="a spec or a folder (default: specs)")
    parser.add_argument("--json", action="store_true", help="print the results as JSON")
    parser.add_argument(
        "--against", metavar="SPEC", type=Path, help="hold each file's network to this spec's claims instead"
    )
    parser.epilog = (
        "examples:\n  nnspec check\n  nnspec check specs/and.yaml --json\n"
        "  nnspec check submissions --against exercise.yaml"
    )


def run(args: argparse.Namespace) -> int:
    # Windows shells leave `*.yaml` to the program.
    named = [Path(name) for path in args.paths or ["specs"] for name in _expanded(path)]
    if args.against:
        from nnspec.cli.grade import grade

        return grade(named, args.against, args.json)
    summaries, skipped = [], []
    for path, outcome in _check(named):
        if outcome is None:
            skipped.append(shown(path))
            continue
        summaries.append(outcome.summary(args.json))
        if not args.json:
            _print(outcome)
    if args.json:
        print_json(summaries, skipped=skipped)
    else:
        _print_totals(summaries, skipped)
    if not summaries:
        raise SpecError.at(Place(named[0]), "no spec found; name one, or run `nnspec init` to make one")
    return exit_status(summaries)


def _expanded(path: str) -> list[str]:
    return [path] if Path(path).exists() else sorted(glob.glob(path)) or [path]  # noqa: PTH207


def _check(named: list[Path]) -> Iterator[tuple[Path, Outcome | None]]:
    found = [find_specs(path) for path in named]
    files = dict.fromkeys(file for each in found for file in each.files)
    for problem in dict.fromkeys(problem for each in found for problem in each.problems):
        yield problem.place.file, Outcome(problem.place.file, problems=(problem,))
    meter = Meter()
    for path, progress in in_turn(list(files), meter):
        meter.label = f"checking {path.name}:"
        try:
            with meter:
                document = read_document(path)
                spec = spec_of(document) if document else None
                outcome = Outcome(path, spec, spec.check(progress)) if spec else None
        except SpecError as error:
            outcome = Outcome(path, problems=error.problems)
        yield path, outcome


def _print(outcome: Outcome) -> None:
    name = shown(outcome.path)
    if outcome.status == "passed":
        reason = outcome.results[0].parts and f"; wrong on purpose: {outcome.results[0].claim.fails}"
        say(one_line(f"ok     {name} ({count(len(outcome.results), 'test')}{reason or ''})"), "green")
        return
    say(one_line(f"{'FAIL ' if outcome.status == 'failed' else 'ERROR'}  {name}"), "red")
    for problem in outcome.problems:
        say(one_line(problem))
    for result in outcome.results:
        if outcome.spec and not result.passed:
            say(describe(outcome.spec, result))
    sys.stdout.flush()


def _print_totals(summaries: list[Summary], skipped: list[str]) -> None:
    for name in skipped:
        say(one_line(f"skip   {name}: {NOT_A_SPEC}"), "yellow")
    if summaries:
        passed, failed = (sum(each[key] for each in summaries) for key in ("tests_passed", "tests_failed"))
        line = f"{passed:,} passed, {failed:,} failed in {count(len(summaries), 'spec')}"
        if broken := sum(each["status"] == "error" for each in summaries):
            line += f"; {broken:,} with bad input"
        say(line, "red" if exit_status(summaries) else "green")
