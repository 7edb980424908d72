"""Each course system's own sheet comes back with the marks, and otherwise as it was."""

from pathlib import Path

import pytest

MOODLE = """\
Identifier,"Full name",Status,Grade,"Maximum grade","Grade can be changed","Last modified (grade)"
"Participant 11",김민아,Submitted,,3.00,Yes,-
"Participant 12",김민아,Submitted,,3.00,Yes,-
"Participant 13",=Absent,"No submission",,3.00,Yes,-
"""
MOODLE_TRANSLATED = """\
Kennung;Name;Status;Bewertung;Bestwertung;Änderbar;Zuletzt geändert
Teilnehmer/in11;김민아;Abgegeben;;3,00;Ja;-
Teilnehmer/in12;김민아;Abgegeben;;3,00;Ja;-
Teilnehmer/in13;=Absent;Keine Abgabe;;3,00;Ja;-
"""
CANVAS = """\
Student,ID,SIS User ID,Section,Quiz (70),Gates (71),Exam (72),Current Score
    Points Possible,,,,3.00,3.00,50.00,(read only)
"Kim, Mina",11,12,A,2.00,,,66
"Kim, Mina",12,11,A,1.00,,,33
=Absent,13,5,A,,,,0
"""
BLACKBOARD = """\
Last Name\tFirst Name\tUsername\tTotal [Total Pts: up to 3 Score] |1\tQuiz [Total Pts: 3 Score] |2\tGates [Total Pts: 3 Score] |3
Kim\tMina\tu11\t0\t\tNeeds Grading
Kim\tMina\tu12\t0\t\tNeeds Grading
=Absent\tAl\tu13\t0\t\t
"""  # noqa: E501
IN_MOODLE = "김민아_{id}_assignsubmission_file/{file}"
IN_CANVAS = "kimmina_{id}_500_{file}"


@pytest.fixture
def fill(mark, write, answers):
    def fill(roster, layout, *options):
        """Student 11 earns 3 and student 12 earns 1. Student 99 is not on the sheet."""
        handed_in = [(11, "half-adder", answers.adder), *((i, "nand", answers.nand) for i in (11, 12, 99))]
        files = {layout.format(id=i, file=f"{name}.yaml"): text for i, name, text in handed_in}
        run = mark(files, "--roster", write(roster, "roster.csv"), "--gradebook", "grades.csv", *options)
        return "\n".join(run.report.get("notes", [run.err]))

    return fill


@pytest.mark.parametrize(
    ("roster", "layout", "column", "encoding", "separator"),
    [
        (MOODLE, IN_MOODLE, 3, "utf-8-sig", ","),
        (MOODLE_TRANSLATED, IN_MOODLE, 3, "utf-8-sig", ";"),
        (CANVAS, IN_CANVAS, 5, "utf-8-sig", ","),
        (BLACKBOARD, "Gates_u{id}_attempt_2027-01-02-10-00-00_{file}", 5, "utf-16", "\t"),
        (
            "name,email,mark\nA,s11@x.edu,\nB,s12@x.edu,\n=Absent,s13@x.edu,\n",
            "s{id}/{file}",
            2,
            "utf-8-sig",
            ",",
        ),
    ],
    ids=["moodle", "moodle-translated", "canvas", "blackboard", "own-list"],
)
def test_the_sheet_is_filled_in(fill, sheet, roster, layout, column, encoding, separator):
    notes = fill(roster.encode(encoding), layout)
    expected = sheet("roster.csv", encoding, separator)
    expected[-3][column], expected[-2][column] = "3", "1"
    expected[-1] = [cell.replace("=", "'=") for cell in expected[-1]]
    assert sheet("grades.csv", encoding, separator) == expected
    assert [line for line in notes.splitlines() if "No submission" in line and "Absent" in line]
    assert [line for line in notes.splitlines() if "no single row" in line and "99" in line]


def test_marks_stay_unless_told(fill, sheet):
    roster = MOODLE.replace("Submitted,,", "Submitted,2.50,", 1)
    assert "Kept 2.50" in fill(roster, IN_MOODLE)
    assert [row[3] for row in sheet()[1:]] == ["2.50", "1", ""]
    Path("grades.csv").write_text("by hand", encoding="utf-8")
    assert "--force" in fill(roster, IN_MOODLE, "--replace-marks")
    assert sheet() == [["by hand"]]
    fill(roster, IN_MOODLE, "--force")
    assert sheet()[1][3] == "2.50"
    fill(roster, IN_MOODLE, "--force", "--replace-marks")
    assert sheet()[1][3] == "3"


def test_marks_are_scaled_only_when_told(fill, sheet):
    roster = MOODLE.replace("3.00", "100.00")
    assert "--scale" in fill(roster, IN_MOODLE)
    assert [row[3] for row in sheet()[1:]] == ["3", "1", ""]
    fill(roster, IN_MOODLE, "--scale", "--force")
    assert [row[3] for row in sheet()[1:]] == ["100", "33.33", ""]


def test_a_column_is_never_guessed(fill, sheet):
    roster = CANVAS.replace("50.00", "3.00")
    assert "--column" in fill(roster, IN_CANVAS)
    fill(roster, IN_CANVAS, "--column", "exam")
    assert sheet()[2][4:7] == ["2.00", "", "3"]


def test_each_exercise_may_have_its_column(fill, sheet):
    fill(CANVAS.replace("Gates", "NAND").replace("Exam", "Half Adder"), IN_CANVAS)
    assert [row[5:7] for row in sheet()[2:4]] == [["1", "2"], ["1", "0"]]


def test_a_mark_that_is_open_is_not_filled_in(fill, sheet):
    assert "Not filled in" in fill(MOODLE, IN_MOODLE, "--timeout", "0.000000001")
    assert [row[3] for row in sheet()[1:]] == ["", "", ""]


def test_namesakes_without_an_id_match_no_row(mark, write, answers, sheet):
    roster = write('name\n김민아\n김민아\n"Li, Wei"\n'.encode("cp949"), "roster.csv")
    files = {"김민아/nand.yaml": answers.nand, "Wei Li/nand.yaml": answers.nand}
    options = "--roster", roster, "--gradebook", "grades.csv"
    assert "--encoding" in mark(files, *options).err
    mark(files, *options, "--encoding", "cp949")
    assert sheet(encoding="cp949") == [["name", "lab"], ["김민아", ""], ["김민아", ""], ["Li, Wei", "1"]]
