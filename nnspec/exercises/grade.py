"""`nnspec check --against`: one answer explained, or a class marked."""

import argparse
from contextlib import ExitStack
from pathlib import Path

from nnspec.claims.claim import in_turn
from nnspec.cli.outcome import exit_status
from nnspec.errors import Place, SpecError, shown
from nnspec.exercises.downloads.listing import is_zip
from nnspec.exercises.downloads.students import Download
from nnspec.exercises.downloads.systems import CANVAS, MOODLE, Student
from nnspec.exercises.lab import Lab, load_lab
from nnspec.exercises.marking.marks import mark_at_home, mark_student
from nnspec.exercises.reports.grade_report import Report
from nnspec.exercises.reports.gradebook import empty_gradebook, gradebook_row, write_sheet
from nnspec.exercises.rosters.columns import choose_columns
from nnspec.exercises.rosters.roster import Roster, match_roster
from nnspec.exercises.rosters.sheets import Sheet, read_sheet
from nnspec.present.terminal import Meter

_DEFAULT_SECONDS = 30.0  # for one answer
_NOT_CSV = (".xlsx", ".yaml", ".yml", ".zip")
_ABOUT_DRAFTS = "Any drafts are marked too. To hold them back, give Moodle's worksheet as --roster."


def grade(named: list[Path], args: argparse.Namespace) -> int:
    """Gives the exit status. One file, with no output asked for, is a student's check at home."""
    is_one_file = len(named) == 1 and named[0].is_file() and not is_zip(named[0].name)
    at_home = is_one_file and not _outputs(args)
    _check_options(named, args)
    lab = load_lab(args.against, at_home)
    report = Report(lab, args.json)
    if at_home:
        marked = mark_at_home(named[0], lab, args.timeout or _DEFAULT_SECONDS)
        report.add(marked)
        report.print_one(marked)
    else:
        _mark_class(named, lab, report, args)
        report.print_class()
    return exit_status(report.answers)


def _mark_class(named: list[Path], lab: Lab, report: Report, args: argparse.Namespace) -> None:
    sheet = read_sheet(args.roster, args.encoding) if args.roster else None
    gradebook = empty_gradebook(lab)
    seconds = args.timeout or _DEFAULT_SECONDS
    with ExitStack() as zips, Meter("marking:") as meter:
        # Whatever can be refused comes first, so that a refusal leaves no files behind.
        download = Download(lab, _outputs(args), args.encoding, zips)
        students = download.students(named, _canvas_ids(sheet))
        roster = _roster(sheet, lab, students, args) if sheet else None
        pages = None
        if args.feedback:
            from nnspec.exercises.reports.feedback_files import open_pages

            pages = open_pages(args.feedback, students, args.language or "en")

        for student, _ in in_turn(students, meter):
            marked = mark_student(student, lab, seconds, args.encoding)
            report.add(marked)
            gradebook.rows.append(gradebook_row(marked))
            if pages:
                pages.write(marked)

    report.add_download(download)
    has_worksheet = sheet is not None and sheet.system == MOODLE
    if not has_worksheet and any(student.system == MOODLE for student in students):
        report.closing.append(_ABOUT_DRAFTS)
    if roster:
        report.closing += roster.fill(report.points, args.replace_marks)
    if args.gradebook:
        write_sheet(sheet or gradebook, args.gradebook)
        report.closing.append(f"Wrote {shown(args.gradebook)}.")
    elif roster:
        report.closing.append("To write the sheet, add --gradebook.")
    if pages:
        report.closing += pages.finish()


def _outputs(args: argparse.Namespace) -> set[Path]:
    """The lecturer's files that the options name. They are nobody's answers."""
    paths = (args.gradebook, args.roster, args.feedback)
    return {path.resolve() for path in paths if path}


def _canvas_ids(sheet: Sheet | None) -> set[str]:
    if sheet is None or sheet.system != CANVAS:
        return set()
    return set(sheet.cells(sheet.id_column))


def _roster(sheet: Sheet, lab: Lab, students: list[Student], args: argparse.Namespace) -> Roster:
    assignments = {student.assignment.removesuffix("_") for student in students}
    if len(assignments) > 1:
        raise sheet.refusal("the answers are for several assignments; mark one download at a time")
    columns = choose_columns(sheet, lab, assignments.pop(), args.column)
    return match_roster(sheet, columns, students, args.scale)


def _check_options(named: list[Path], args: argparse.Namespace) -> None:
    for_roster = {
        "--column": args.column,
        "--scale": args.scale,
        "--replace-marks": args.replace_marks,
    }
    for option, is_given in for_roster.items():
        if is_given and not args.roster:
            raise _refusal(Path(option), "this is for a roster; name one with --roster")
    if args.feedback and args.feedback.resolve() in {path.resolve() for path in named}:
        raise _refusal(args.feedback, "this holds the answers; give the feedback another name")
    if gradebook := args.gradebook:
        if gradebook.suffix.lower() in _NOT_CSV:
            raise _refusal(gradebook, "a gradebook is CSV; give it a name that ends in .csv")
        if gradebook.exists() and not args.force:
            raise _refusal(gradebook, "this exists, and may hold marks; add --force to replace it")
        gradebook.parent.mkdir(parents=True, exist_ok=True)


def _refusal(path: Path, message: str) -> SpecError:
    return SpecError.at(Place(path), message)
