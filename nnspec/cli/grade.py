"""`nnspec check --against`: one row for each answer to an exercise."""

from pathlib import Path

from nnspec.claims.claim import Progress, in_turn
from nnspec.cli.outcome import Outcome, Summary, exit_status, print_json
from nnspec.errors import Place, SpecError
from nnspec.present.terminal import Meter, aligned, say
from nnspec.reading.document import yaml_files
from nnspec.reading.specs import load_exercise, load_network
from nnspec.spec import Exercise
from nnspec.words import count


def grade(named: list[Path], exercise_path: Path, as_json: bool) -> int:
    exercise, notes = load_exercise(exercise_path).on_outputs()
    folders = {
        file: path if path.is_dir() else path.parent
        for path in named
        for file in yaml_files(path)
        if file == path or file.resolve() != exercise_path.resolve()
    }
    if not folders:
        raise SpecError.at(Place(named[0]), "no spec found; answers are .yaml or .yml files")
    rows = []
    with Meter("marking:") as meter:
        for path, progress in in_turn(list(folders), meter):
            outcome = _mark(exercise, path, folders[path], progress)
            rows.append(outcome.summary(as_json) | {"tests_total": len(exercise.tests)})
    if as_json:
        print_json(rows, notes=notes)
    else:
        _print(rows, notes)
    return exit_status(rows)


def _mark(exercise: Exercise, path: Path, folder: Path, progress: Progress) -> Outcome:
    try:
        spec = exercise.answered_by(load_network(path, folder), Place(path))
    except SpecError as error:
        return Outcome(path, problems=error.problems)
    results = spec.check(progress)
    # A bad data file is the exercise's fault, and no student should lose marks for it.
    if problems := [problem for result in results for problem in result.problems]:
        raise SpecError(*problems)
    return Outcome(path, spec, results)


def _print(rows: list[Summary], notes: list[str]) -> None:
    cells = [
        (r["file"], f"{r['tests_passed']} of {r['tests_total']}", r["first_failure"] or "") for r in rows
    ]
    header, *lines = aligned([("file", "passed", "first failure"), *cells])
    for line in (*notes, header):
        say(line)
    for row, line in zip(rows, lines, strict=True):
        say(line, "green" if row["status"] == "passed" else "red")
    say(f"{sum(row['status'] == 'passed' for row in rows):,} of {count(len(rows), 'file')} passed")
