"""`nnspec check --against`: one answer explained, or a class marked."""

import argparse
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from nnspec.claims.claim import in_turn
from nnspec.cli.grade_report import Report
from nnspec.cli.outcome import exit_status
from nnspec.errors import Place, SpecError, shown
from nnspec.marking.entries import is_zip
from nnspec.marking.lab import Lab, load_lab
from nnspec.marking.marks import Marked, mark_at_home, mark_student
from nnspec.marking.roster import read_roster
from nnspec.marking.students import Download
from nnspec.marking.systems import Student
from nnspec.present.gradebook import empty_gradebook, gradebook_row, write_sheet
from nnspec.present.terminal import Meter

_SECONDS = 30.0


def grade(named: list[Path], args: argparse.Namespace) -> int:
    outputs = [path for path in (args.gradebook, args.roster, args.feedback) if path]
    at_home = len(named) == 1 and named[0].is_file() and not is_zip(named[0].name) and not outputs
    lab = load_lab(args.against, at_home)
    report = Report(lab, args.json)
    if at_home:
        report.add(marked := mark_at_home(named[0], lab, args.timeout or _SECONDS))
        report.print_one(marked)
    else:
        _mark_class(named, lab, {path.resolve() for path in outputs}, report, args)
        report.print_class()
    return exit_status(report.answers)


def _mark_class(
    named: list[Path], lab: Lab, outputs: set[Path], report: Report, args: argparse.Namespace
) -> None:
    _prepare_outputs(named, args)
    roster = read_roster(args.roster, args.encoding) if args.roster else None
    gradebook, pages = empty_gradebook(lab), None
    with ExitStack() as zips, Meter("marking:") as meter:
        download = Download(lab, outputs, args.encoding, zips)
        students = download.students(named)
        if roster:
            roster.choose_columns(lab, students[0].assignment, args.column)
        if args.feedback:
            from nnspec.present.feedback_files import open_pages

            pages = open_pages(args.feedback, students, args.language or "en")
        for student, _ in in_turn(students, meter):
            for marked in _marked(student, download, args):
                report.add(marked)
                gradebook.rows.append(gradebook_row(marked))
                if pages:
                    pages.write(marked)
    report.add_download(download)
    if roster:
        report.closing += roster.fill(report.points, args.replace_marks, args.scale)
        report.closing += ["To write the sheet, add --gradebook."] * (not args.gradebook)
    if args.gradebook:
        write_sheet(roster or gradebook, args.gradebook)
        report.closing.append(f"Wrote {shown(args.gradebook)}.")
    if pages:
        report.closing += pages.finish()


def _marked(student: Student, download: Download, args: argparse.Namespace) -> Iterator[Marked]:
    """Where no points are given, nobody has to choose between two answers, so each gets its verdict."""
    marked = mark_student(student, download.lab, args.timeout or _SECONDS, args.encoding)
    has_points = download.outputs or student.system or download.lab.has_points
    if marked.has_rivals and not has_points and len(members := download.split(student)) > 1:
        for member in members:
            yield from _marked(member, download, args)
    else:
        yield marked


def _prepare_outputs(named: list[Path], args: argparse.Namespace) -> None:
    if args.feedback and args.feedback.resolve() in {path.resolve() for path in named}:
        raise SpecError.at(Place(args.feedback), "this holds the answers; give the feedback another name")
    if gradebook := args.gradebook:
        if gradebook.suffix.lower() in (".xlsx", ".yaml", ".yml", ".zip"):
            raise SpecError.at(Place(gradebook), "a gradebook is CSV; give it a name that ends in .csv")
        if gradebook.exists() and not args.force:
            raise SpecError.at(Place(gradebook), "this exists, and may hold marks; add --force to replace it")
        gradebook.parent.mkdir(parents=True, exist_ok=True)
