"""What marking prints, as text or JSON: a row for every file, then each exercise's statistics."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from nnspec.claims.claim import Verdict
from nnspec.claims.evidence import Bounded
from nnspec.cli.outcome import Outcome, Summary, print_json
from nnspec.exercises.downloads.students import Download
from nnspec.exercises.downloads.systems import Student
from nnspec.exercises.lab import Lab, Task
from nnspec.exercises.marking.judging import Mark, State
from nnspec.exercises.marking.marks import NOT_MARKED, Marked, Points, total
from nnspec.exercises.reports.gradebook import claims_text
from nnspec.exercises.reports.statistics import Statistics
from nnspec.present.misses import inputs_text
from nnspec.present.report import describe
from nnspec.present.terminal import aligned, one_line, say
from nnspec.words import count, exact, listed

_COLOURS = {State.PASSED: "green", State.UNDECIDED: "yellow", State.UNCLEAR: "yellow"}
_HEADER = ("student", "exercise", "file", "points", "passed", "first failure")
_STATISTICS_HEADER = (
    "exercise",
    "passed",
    "missing",
    "commonest failed claim",
    "commonest wrong row",
)
_IGNORED_NAMED = 3
_WRONG_ROWS_IN_JSON = 5


class _Row(NamedTuple):
    """`cells` stand under `_HEADER`."""

    cells: tuple[str, ...]
    colour: str = ""


class Report:
    """Collects the marks as plain data, so that no student's network stays in memory.

    Attributes:
        closing: The sentences that end the report.
        is_flat: Whether each student has one row, in which the file's path tells who it is.
    """

    def __init__(self, lab: Lab, as_json: bool) -> None:
        self.lab = lab
        self.as_json = as_json
        self.answers: list[Summary] = []
        self.other_files: list[Summary] = []
        self.points: dict[Student, Points] = {}
        self.ignored: list[str] = []
        self.closing: list[str] = []
        self.statistics = {task: Statistics() for task in lab.tasks}
        self.rows: list[_Row] = []
        self.is_flat = len(lab.tasks) == 1

    def add_download(self, download: Download) -> None:
        self.ignored += download.ignored
        self.closing += download.layouts
        for file, cause in download.strays.items():
            self._add_other("", file, file, f"{NOT_MARKED}: {cause}")

    def add(self, marked: Marked) -> None:
        student = marked.student
        if student.system:
            self.is_flat = False
        for mark in marked.marks:
            self._add_mark(student, mark)
        for other, note in marked.others.items():
            self._add_other(str(student), other.shown, other.name, note)
        self.ignored += marked.ignored
        self.points[student] = marked.points
        has_failed = any(mark.state is State.FAILED for mark in marked.marks)
        if has_failed and marked.unread:
            names = listed(file.name for file in marked.unread)
            self.closing.append(f"{student} got 0 for a network, and also handed in {names}.")

    def _add_mark(self, student: Student, mark: Mark) -> None:
        path = mark.answer.shown if mark.answer else student.place
        outcome = Outcome(Path(path), mark.spec, mark.results, mark.problems)
        answer = outcome.summary(self.as_json) | {
            "tests_total": len(mark.results) or len(mark.task.spec.tests),
            "student": student.name,
            "id": student.id,
            "exercise": mark.task.name,
            "state": mark.state,
            "points": mark.points,
        }
        self.answers.append(answer)
        self.statistics[mark.task].add(mark)

        name = mark.answer.name if mark.answer else ""
        file = path if self.is_flat else name
        points = mark.state if mark.points is None else exact(mark.points)
        passed = f"{answer['tests_passed']} of {answer['tests_total']}" if mark.answer else ""
        cells = (str(student), mark.task.name, file, points, passed, _remark(mark, answer))
        self.rows.append(_Row(cells, _colour(mark)))

    def _add_other(self, student: str, path: str, name: str, note: str) -> None:
        self.other_files.append({"file": path, "student": student, "note": note})
        file = path if self.is_flat else name
        self.rows.append(_Row((student, "", file, "", "", note)))

    def print_one(self, marked: Marked) -> None:
        """One answer, with each failure explained."""
        if self.as_json:
            self._print_json()
            return
        (mark,) = marked.marks
        for line in (*self.lab.notes, *mark.problems):
            say(one_line(line))
        verdict = "cannot be checked"
        if mark.spec:
            verdict = f"{mark.state}, {claims_text(mark)} claims hold"
            for result in mark.results:
                if not result:
                    say(describe(mark.spec, result), _colour(mark))
        for other, note in marked.others.items():
            say(one_line(f"{other.shown}: {note}"))
        say(one_line(f"{marked.student.place}: {verdict}"), _colour(mark))

    def print_class(self) -> None:
        if self.as_json:
            self._print_json()
            return
        for note in self.lab.notes:
            say(one_line(note))
        self._print_rows()
        self._print_statistics()
        if self.ignored:
            names = dict.fromkeys(Path(file).name for file in self.ignored)
            files = count(len(self.ignored), "file")
            say(one_line(f"Left out {files} that programs add: {listed(names, _IGNORED_NAMED)}."))
        for student, points in self.points.items():
            if waiting := _waiting(points):
                say(one_line(f"To look at: {student}: {listed(waiting)}"), "yellow")
        for sentence in self.closing:
            say(one_line(sentence))

    def _print_rows(self) -> None:
        is_needed = {
            "student": not self.is_flat,
            "exercise": len(self.lab.tasks) > 1,
            "points": self.lab.has_points,
        }
        columns = [i for i, heading in enumerate(_HEADER) if is_needed.get(heading, True)]
        rows = [_Row(_HEADER), *self.rows]
        table = [[one_line(row.cells[i]) for i in columns] for row in rows]
        for line, row in zip(aligned(table), rows, strict=True):
            say(line, row.colour)

    def _print_statistics(self) -> None:
        passed = sum(answer["state"] is State.PASSED for answer in self.answers)
        answers = count(len(self.answers), "file" if self.is_flat else "answer")
        say(f"{passed:,} of {answers} passed\n")
        table = [_STATISTICS_HEADER, *map(self._statistics_row, self.lab.tasks)]
        say("\n".join(aligned(table)))

    def _statistics_row(self, task: Task) -> list[str]:
        figures = self.statistics[task]
        passed = f"{figures.states[State.PASSED]:,} of {figures.states.total():,}"
        commonest_claim = ""
        if figures.failed_claims:
            claim, students = figures.failed_claims.most_common(1)[0]
            commonest_claim = f"{claim} ({students:,})"
        commonest_row = ""
        if figures.wrong_rows:
            x, students = figures.wrong_rows.most_common(1)[0]
            commonest_row = f"{inputs_text(task.spec, np.array(x))} ({students:,})"
        missing = figures.states[State.MISSING]
        cells = (task.name, passed, missing, commonest_claim, commonest_row)
        return [one_line(cell) for cell in cells]

    def _print_json(self) -> None:
        print_json(
            self.answers,
            notes=[*self.lab.notes, *self.closing],
            exercises=[_exercise_summary(task, self.statistics[task]) for task in self.lab.tasks],
            other_files=self.other_files,
            ignored=self.ignored,
            students=[_student_summary(student, points) for student, points in self.points.items()],
        )


def _exercise_summary(task: Task, figures: Statistics) -> Summary:
    wrong_rows = figures.wrong_rows.most_common(_WRONG_ROWS_IN_JSON)
    return {
        "exercise": task.name,
        "points": task.points,
        "states": {state: figures.states[state] for state in State},
        "failed_claims": dict(figures.failed_claims.most_common()),
        "wrong_rows": [{"input": x, "students": students} for x, students in wrong_rows],
    }


def _student_summary(student: Student, points: Points) -> Summary:
    return {
        "student": student.name,
        "id": student.id,
        "total": total(points.values()),
        "to_look_at": _waiting(points),
    }


def _colour(mark: Mark) -> str:
    return _COLOURS.get(mark.state, "red")


def _waiting(points: Points) -> list[str]:
    """The exercises that the lecturer must look at."""
    return [task.name for task, earned in points.items() if earned is None]


def _remark(mark: Mark, answer: Summary) -> str:
    """The cell under `first failure`."""
    if mark.problems:
        return _first_problem(mark)
    if mark.state is State.MISSING:
        return "no answer was handed in"
    if mark.state is State.UNDECIDED:
        return f"undecided: {answer['first_failure']}"
    first = next((result for result in mark.results if not result), None)
    if first is None:
        return ""
    if first.verdict is Verdict.REFUTED and isinstance(first.evidence, Bounded):
        inputs = inputs_text(mark.task.spec, first.rows[0].input)
        return f"{first.claim.name or 'range'}: refuted at {inputs}"
    return answer["first_failure"] or ""


def _first_problem(mark: Mark) -> str:
    """Its file is named only if that is not the answer itself."""
    place, message = mark.problems[0]
    where = []
    if mark.answer and place.file != Path(mark.answer.shown):
        where.append(place.file.name)
    if place.line:
        where.append(f"line {place.line}")
    if not where:
        return message
    return f"{', '.join(where)}: {message}"
