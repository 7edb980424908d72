"""What marking prints: a row for every file, then each exercise's statistics; or the same as JSON."""

from pathlib import Path

import numpy as np

from nnspec.claims.claim import Verdict
from nnspec.claims.evidence import Bounded
from nnspec.cli.outcome import Outcome, Summary, print_json
from nnspec.exercises.gradebook import claims_text
from nnspec.exercises.judging import Mark, State
from nnspec.exercises.lab import Lab, Task
from nnspec.exercises.marks import NOT_MARKED, Marked, Points, total
from nnspec.exercises.statistics import Statistics
from nnspec.exercises.students import Download
from nnspec.exercises.systems import Student
from nnspec.present.misses import inputs_text
from nnspec.present.report import describe
from nnspec.present.terminal import aligned, one_line, say
from nnspec.words import count, exact, listed

_COLOURS = {State.PASSED: "green", State.UNDECIDED: "yellow", State.UNCLEAR: "yellow"}
_COLUMNS = ("student", "exercise", "file", "points", "passed", "first failure")


class Report:
    """It keeps plain data, so that no student's network stays alive."""

    def __init__(self, lab: Lab, as_json: bool) -> None:
        self.lab, self.as_json = lab, as_json
        self.answers: list[Summary] = []
        self.other_files: list[Summary] = []
        self.points: dict[Student, Points] = {}
        self.ignored: list[str] = []
        self.closing: list[str] = []
        self.statistics = {task: Statistics() for task in lab.tasks}
        self.rows: list[tuple[tuple[str, ...], str]] = []
        self.is_flat = len(lab.tasks) == 1  # a row for each student, whose file's path tells who it is

    def add_download(self, download: Download) -> None:
        self.ignored += download.ignored
        self.closing += download.layouts
        for file, cause in download.strays.items():
            self._add_other("", file, file, f"{NOT_MARKED}: {cause}")

    def add(self, marked: Marked) -> None:
        student = marked.student
        self.is_flat &= not student.system
        for mark in marked.marks:
            file, name = (mark.answer.shown, mark.answer.name) if mark.answer else (student.place, "")
            outcome = Outcome(Path(file), mark.spec, mark.results, mark.problems)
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
            passed = f"{answer['tests_passed']} of {answer['tests_total']}" if mark.answer else ""
            points = mark.state if mark.points is None else exact(mark.points)
            cells = str(student), mark.task.name, file if self.is_flat else name, points, passed
            self.rows.append(((*cells, _remark(mark, answer)), _COLOURS.get(mark.state, "red")))
        for other, note in marked.others.items():
            self._add_other(str(student), other.shown, other.name, note)
        self.ignored += marked.ignored
        self.points[student] = marked.points

    def print_one(self, marked: Marked) -> None:
        if self.as_json:
            return self._print_json()
        (mark,) = marked.marks
        for line in (*self.lab.notes, *mark.problems):
            say(one_line(line))
        for result in (result for result in mark.results if not result):
            assert mark.spec
            say(describe(mark.spec, result), _COLOURS.get(mark.state, "red"))
        for other, note in marked.others.items():
            say(one_line(f"{other.shown}: {note}"))
        verdict = f"{mark.state}, {claims_text(mark)} claims hold" if mark.spec else "cannot be checked"
        return say(one_line(f"{marked.student.place}: {verdict}"), _COLOURS.get(mark.state, "red"))

    def print_class(self) -> None:
        if self.as_json:
            return self._print_json()
        shown = (not self.is_flat, len(self.lab.tasks) > 1, True, self.lab.has_points, True, True)
        table = [_COLUMNS, *(cells for cells, _ in self.rows)]
        lines = aligned(
            [one_line(cell) for cell, show in zip(row, shown, strict=True) if show] for row in table
        )
        for note in self.lab.notes:
            say(one_line(note))
        for line, colour in zip(lines, ["", *(colour for _, colour in self.rows)], strict=True):
            say(line, colour)
        passed = sum(answer["state"] is State.PASSED for answer in self.answers)
        say(f"{passed:,} of {count(len(self.answers), 'file' if self.is_flat else 'answer')} passed\n")
        header = "exercise", "passed", "missing", "commonest failed claim", "commonest wrong row"
        say("\n".join(aligned([header, *map(self._statistics_row, self.lab.tasks)])), "")
        if self.ignored:
            names = listed(dict.fromkeys(Path(file).name for file in self.ignored), 3)
            say(one_line(f"Left out {count(len(self.ignored), 'file')} that programs add: {names}."))
        for student, points in self.points.items():
            if waiting := _waiting(points):
                say(one_line(f"To look at: {student}: {listed(waiting)}"), "yellow")
        return say("\n".join(map(one_line, self.closing))) if self.closing else None

    def _add_other(self, student: str, file: str, name: str, note: str) -> None:
        self.other_files.append({"file": file, "student": student, "note": note})
        self.rows.append(((student, "", file if self.is_flat else name, "", "", note), ""))

    def _statistics_row(self, task: Task) -> list[str]:
        figures = self.statistics[task]
        passed = f"{figures.states[State.PASSED]:,} of {figures.states.total():,}"
        claim = "".join(f"{claim} ({n:,})" for claim, n in figures.failed_claims.most_common(1))
        row = "".join(
            f"{inputs_text(task.spec, np.array(x))} ({n:,})" for x, n in figures.wrong_rows.most_common(1)
        )
        return [one_line(cell) for cell in (task.name, passed, figures.states[State.MISSING], claim, row)]

    def _print_json(self) -> None:
        exercises = [
            {
                "exercise": task.name,
                "points": task.points,
                "states": {state: figures.states[state] for state in State},
                "failed_claims": dict(figures.failed_claims.most_common()),
                "wrong_rows": [{"input": x, "students": n} for x, n in figures.wrong_rows.most_common(5)],
            }
            for task, figures in self.statistics.items()
        ]
        students = [
            {"student": s.name, "id": s.id, "total": total(points.values()), "to_look_at": _waiting(points)}
            for s, points in self.points.items()
        ]
        notes = [*self.lab.notes, *self.closing]
        more = {"other_files": self.other_files, "ignored": self.ignored, "students": students}
        print_json(self.answers, notes=notes, exercises=exercises, **more)


def _waiting(points: Points) -> list[str]:
    return [task.name for task, earned in points.items() if earned is None]


def _remark(mark: Mark, answer: Summary) -> str:
    if mark.problems:
        place, message = mark.problems[0]
        is_elsewhere = bool(mark.answer and place.file != Path(mark.answer.shown))
        where = [place.file.name] * is_elsewhere + [f"line {place.line}"] * bool(place.line)
        return ": ".join(filter(None, [", ".join(where), message]))
    if mark.state is State.UNDECIDED:
        return f"undecided: {answer['first_failure']}"
    first = next((result for result in mark.results if not result), None)
    if first is not None and first.verdict is Verdict.REFUTED and isinstance(first.evidence, Bounded):
        return f"{first.claim.name or 'range'}: refuted at {inputs_text(mark.task.spec, first.rows[0].input)}"
    return "no answer was handed in" if mark.state is State.MISSING else answer["first_failure"] or ""
