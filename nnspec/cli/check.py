"""`nnspec check`."""

import argparse
import glob
import sys
from collections.abc import Iterator
from pathlib import Path

from nnspec.claims.claim import in_turn
from nnspec.cli.outcome import Outcome, exit_status, print_json
from nnspec.errors import Place, SpecError, shown
from nnspec.present.report import describe
from nnspec.present.terminal import Meter, say
from nnspec.reading.document import NOT_A_SPEC, read_document, yaml_files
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
    typed = args.paths or ["specs"]
    # Windows shells leave `*.yaml` to the program.
    named = [Path(name) for path in typed for name in _expanded(path)]
    if args.against:
        from nnspec.cli.grade import grade

        return grade(named, args.against, args.json)
    outcomes, skipped = [], []
    files = dict.fromkeys(file for path in named for file in yaml_files(path))
    for path, outcome in _check(list(files)):
        if outcome is None:
            skipped.append(shown(path))
            continue
        outcomes.append(outcome.summary(args.json))
        if not args.json:
            _print(outcome)
    if args.json:
        print_json(outcomes, skipped=skipped)
    else:
        for name in skipped:
            say(f"skip   {name}: {NOT_A_SPEC}", "yellow")
    if not outcomes:
        raise SpecError.at(Place(Path(typed[0])), "no spec found; name one, or run `nnspec init` to make one")
    status = exit_status(outcomes)
    if not args.json:
        passed, failed = (
            sum(outcome[key] for outcome in outcomes) for key in ("tests_passed", "tests_failed")
        )
        broken = sum(outcome["status"] == "error" for outcome in outcomes)
        line = f"{passed:,} passed, {failed:,} failed in {count(len(outcomes), 'spec')}"
        say(line + (f"; {broken:,} with bad input" if broken else ""), "red" if status else "green")
    return status


def _expanded(path: str) -> list[str]:
    return [path] if Path(path).exists() else sorted(glob.glob(path)) or [path]  # noqa: PTH207


def _check(paths: list[Path]) -> Iterator[tuple[Path, Outcome | None]]:
    meter = Meter()
    for path, progress in in_turn(paths, meter):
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
    if outcome.status == "passed":
        reason = outcome.results[0].parts and f"; wrong on purpose: {outcome.results[0].claim.fails}"
        say(f"ok     {shown(outcome.path)} ({count(len(outcome.results), 'test')}{reason or ''})", "green")
        return
    say(f"{'FAIL ' if outcome.status == 'failed' else 'ERROR'}  {shown(outcome.path)}", "red")
    for problem in outcome.problems:
        say(str(problem))
    for result in outcome.results:
        if outcome.spec and not result.passed:
            say(describe(outcome.spec, result))
    sys.stdout.flush()
