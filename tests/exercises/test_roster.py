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
Student,ID,SIS User ID,Section,Quiz (70),Lab (71),Exam (72),Current Score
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
        handed_in = [
            (11, "half-adder", answers.adder),
            *((i, "nand", answers.nand) for i in (11, 12, 99)),
        ]
        files = {layout.format(id=i, file=f"{name}.yaml"): text for i, name, text in handed_in}
        run = mark(
            files, "--roster", write(roster, "roster.csv"), "--gradebook", "grades.csv", *options
        )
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
    roster = CANVAS.replace("Lab", "Gates")
    assert "--column" in fill(roster, IN_CANVAS)
    fill(roster, IN_CANVAS, "--column", "exam")
    assert sheet()[2][4:7] == ["2.00", "", "3"]


def test_each_exercise_may_have_its_column(fill, sheet):
    fill(CANVAS.replace("Lab", "NAND").replace("Exam", "Half Adder"), IN_CANVAS)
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
    assert sheet(encoding="cp949") == [
        ["name", "lab"],
        ["김민아", ""],
        ["김민아", ""],
        ["Li, Wei", "1"],
    ]


@pytest.fixture
def marks(mark, write, answers, sheet):
    def marks(roster, starts, *options, column=-1):
        """The first start of a path earns 3, and the others 1. A refusal gives its message."""
        files = {f"{start}nand.yaml": answers.nand for start in starts}
        files[f"{starts[0]}half-adder.yaml"] = answers.adder
        run = mark(
            files, "--roster", write(roster, "roster.csv"), "--gradebook", "grades.csv", *options
        )
        if not Path("grades.csv").exists():
            assert run.status == 2
            return run.err
        return [row[column] for row in sheet()[1:]]

    return marks


ENGLISH = "Identifier,Full name,Status,Group,Grade,Maximum Grade,Grade can be changed,Last modified"
CHINESE = "标识符,全名,状态,小组,成绩,最高成绩,可以更改成绩,最后修改"
FINNISH = "Tunniste,Koko nimi,Tila,Ryhmä,Arvosana,Enintään,Voi muuttaa,Viimeksi muokattu"


def worksheet(header, people, maximum="3.00", without=None):
    """Each of the people is a name, a status and a group. They are numbered from 1."""
    rows = [header.split(",")]
    for i, person in enumerate(people, 1):
        rows.append([f"Participant {i}", *person, "", maximum, "Yes", "2 January 2027 15:33"])
    return "\n".join(",".join(cell for i, cell in enumerate(row) if i != without) for row in rows)


def in_moodle(*names):
    return [f"{name}_assignsubmission_file/" for name in names]


@pytest.mark.parametrize("header", [ENGLISH, CHINESE, FINNISH])
class TestMoodle:
    @pytest.mark.parametrize("without", [None, 1], ids=["named", "blind"])
    def test_every_member_gets_the_groups_mark(self, marks, header, without):
        groups = ["B", "Bo's_team", "Default group", "Bo's_team", "C (late)"]
        people = [(f"S{i}", "Submitted", group) for i, group in enumerate(groups)]
        starts = in_moodle("Bos team_1", "B_2", "Default group")
        found = marks(worksheet(header, people, without=without), starts, column=-4)
        assert found == ["1", "3", "1", "3", ""]

    def test_a_draft_waits(self, marks, header):
        statuses = ["Submitted - 2 days late", "Draft (not submitted) - Graded", "草稿（未提交）"]
        roster = worksheet(header, [("Bo", status, "") for status in statuses], without=3)
        assert marks(roster, in_moodle("Bo_1", "Bo_2", "Bo_3"), column=-4) == ["3", "", ""]

    def test_a_name_that_contradicts_the_number_stops_the_match(self, marks, header):
        roster = worksheet(
            header, [(name, "Submitted", "") for name in ("O'Neil", "Wei")], without=3
        )
        assert marks(roster, in_moodle("ONeil_1", "Mina_2"), column=-4) == ["3", ""]

    def test_blind_marking(self, marks, header):
        roster = worksheet(header, [("", "Submitted", "")] * 2, without=1)
        assert marks(roster, in_moodle("Participant_2", "Participant_1"), column=-4) == ["1", "3"]

    def test_a_scale_is_refused(self, marks, header):
        roster = worksheet(header, [("Bo", "Submitted", "7")], maximum="Fail   Pass")
        assert "scale" in marks(roster, in_moodle("Bo_1"))


@pytest.mark.parametrize(
    ("roster", "starts", "expected"),
    [
        ("partner,name\nWei,Mina\nMina,Wei", ["Mina/", "Wei/"], ["3", "1"]),
        ("name,partner name\nKim M.,Wei\nWei,Mina", ["Mina/", "Wei/"], ["", "1"]),
        ("First name,Last name\nMina,Kim\nWei,Li", ["kimmina/", "Wei Li/"], ["3", "1"]),
        ("name\nWei Li\nLi Wei", ["Li Wei/", "Wei Li/"], ["1", "3"]),
        ("name\nLi Wei\nBo", ["Wei Li/", "Bo/"], ["", "1"]),
        ('name\n"Li, Wei"\nBo Kim', ["Wei Li/", "Kim, Bo/"], ["3", "1"]),
        ("번호,성 명\n1,이서준\n2,김민아", ["김민아/", "이서준/"], ["1", "3"]),
        ("github_username\nada\nli", ["lab-li/", "lab-ada/", "lab-ada-1/"], ["", "3"]),
        ("学号,姓名\n1,李明\n2,明李", ["明李/", "Bo/"], ["", "3"]),
        ("id,number\n1,2\n2,1\n3,3", ["1/", "3/"], ["", "", "1"]),
        ("id,name\n1,Wei\n2,Mina", in_moodle("Mina_1"), ["", "3"]),
        ("Student,ID,Section\nWei,1,A\nMina,2,A", ["mina_1_5_", "wei_2_6_"], ["1", "3"]),
        ("github_username\nada\nli", ["lab-ada/", "lab-mary-li/"], ["3", ""]),
        ("name\nMina Kim\nWei", ["Mina Kim final-", "Mina Kim-", "Wei-"], ["", "1"]),
        (
            "identifier,github_username\nA,li\nB,Ada-Li\nC,bo\nD,",
            ["lab-1-ada-li/", "lab-1-bo/"],
            ["", "3", "1", ""],
        ),
    ],
)
def test_whose_row_it_is(marks, roster, starts, expected):
    assert marks(roster, starts) == expected


CANVAS_SPLIT = (
    "LastName,FirstName,ID,Section,Lab 1 (5)\n"
    'Points Possible,,,,"1,000.00"\n'
    "Kim,José,1,A,\n"
    "李,明,2,A,"
)


def test_canvas_may_change_the_letters_of_a_name(marks):
    assert marks(CANVAS_SPLIT, ["kimjos_LATE_1_7_", "_2_8_"], "--scale")[1:] == ["1000", "333.33"]


@pytest.mark.parametrize(
    "starts", [["teama_1_7_", "teamb_2_8_"], ["anon_1_7_", "LATE_anon_x2Yz_8_"]]
)
def test_canvases_groups_and_anonymous_work_are_refused(marks, starts):
    assert "groups and anonymous work" in marks(CANVAS_SPLIT, starts)


def test_an_excused_student_stays_excused(marks):
    roster = CANVAS_SPLIT + "EX"
    assert marks(roster, ["kimjose_1_7_", "李明_2_8_"], "--replace-marks")[1:] == ["3", "EX"]


@pytest.mark.parametrize(
    ("heading", "expected"),
    [
        ("Lab 1 [Total Pts: 1,000 Score] |5", "1000"),
        ("Lab 1 [总分: 10 分数] |5", "10"),
        ("Lab 1 [总分: 1,000 分数] |5", "not clearly in points"),
        ("Lab 1 [Total Pts: 3 Percentage] |5", "not clearly in points"),
        ("Lab 1 |5", "no maximum"),
        ("Lab 2 [Total Pts: 3 Score] |5", "--column"),
    ],
)
def test_blackboards_column_is_certain_or_refused(marks, heading, expected):
    roster = f'Last Name,First Name,Username,"{heading}"\nKim,Mina,mkim,'
    assert expected in marks(roster, ["Lab 1_mkim_attempt_2027-01-02-10-00-00_"], "--scale")


def test_a_constant_column_makes_no_system(marks, sheet):
    marks(
        "id,name,email,midterm,year,total\ns1,Mina,m@x.edu,,2027,\ns2,Wei,w@x.edu,55,2027,",
        ["Mina/"],
    )
    assert [row[3:] for row in sheet()[1:]] == [["", "2027", "", "3"], ["55", "2027", "", ""]]


def test_an_own_lists_grade_must_be_its_only_empty_column(marks):
    assert "--column" in marks("name,week 1,grade\nMina,,", ["Mina/"])


def test_other_cells_come_back_unchanged(marks, sheet):
    comment = "- check the bias;\r\n=then this "
    marks(f'name,comment\nMina,"{comment}"'.encode(), ["Mina/"])
    assert sheet()[1] == ["Mina", comment, "3"]


def in_blackboard(*usernames):
    return [f"Lab 1_{username}_attempt_2027-01-02-10-00-00_" for username in usernames]


def grade_center(*people):
    return "\n".join(["Last Name,First Name,Username,Lab 1 [Total Pts: 3 Score] |1", *people])


def test_the_end_of_a_username_is_not_a_classmates(marks):
    roster = grade_center("Kim,Bo,kim,", "Li,Wei,wli,")
    assert marks(roster, in_blackboard("m_kim", "wli")) == ["", "1"]


def test_all_usernames_may_start_alike(marks):
    roster = grade_center("Kim,Mina,s_kim,", "Li,Wei,s_li,")
    assert marks(roster, in_blackboard("s_kim", "s_li"), "--column", "Lab 1") == ["3", "1"]


@pytest.mark.parametrize(("person", "mark_given"), [("Li,,mkim,", ""), ("Kim,,mkim,", "1")])
def test_an_empty_cell_confirms_no_name(mark, write, answers, sheet, person, mark_given):
    mina, wei = in_blackboard("mkim", "wli")
    files = {
        f"{mina.removesuffix('_')}.txt": "Name: Mina Kim (mkim)\nAssignment: Lab 1\n",
        f"{mina}nand.yaml": answers.nand,
        f"{wei}nand.yaml": answers.nand,
    }
    roster = write(grade_center(person, "Li,Wei,wli,"), "roster.csv")
    mark(files, "--roster", roster, "--gradebook", "grades.csv")
    assert [row[-1] for row in sheet()[1:]] == [mark_given, "1"]


@pytest.mark.parametrize("roster", ["buddy,learner", "partner,name"])
def test_only_a_heading_says_which_column_has_the_names(marks, roster):
    refusal = marks(f"{roster}\nWei,Kim M.\nMina,Li W.", ["Mina/", "Wei/"])
    assert "a column called name" in refusal


def test_a_title_may_stand_above_the_header(marks, sheet):
    marks("Class list;\n;\nno.;name\n1;Mina", ["Mina/"])
    expected = [["Class list", ""], ["", ""], ["no.", "name", "lab"], ["1", "Mina", "3"]]
    assert sheet(separator=";") == expected


def test_an_own_lists_percentages_are_refused(marks):
    assert "not clearly in points" in marks("name,Lab (%)\nMina,", ["Mina/"])


def test_a_lone_submission_is_not_cut_to_fit_a_classmate(marks):
    roster = grade_center("Kim,Bo,kim,")
    assert "no row is certain" in marks(roster, in_blackboard("m_kim"), "--column", "Lab 1")


def test_a_lone_repository_is_not_cut_to_fit_a_classmate(marks):
    assert "no row is certain" in marks("github_username\nli", ["lab-mary-li/"])


@pytest.mark.parametrize("header", [ENGLISH, CHINESE, FINNISH])
@pytest.mark.parametrize(("status", "expected"), [("Submitted", "3"), ("Draft (not sent)", "")])
def test_a_marker_is_neither_a_group_nor_a_status(marks, header, status, expected):
    headings = header.split(",")
    headings[3] = "Marker"
    people = [("Bo", "Submitted - Released", "Ada"), ("Ada", f"{status} - Released", "Max")]
    roster = worksheet(",".join(headings), people)
    assert marks(roster, in_moodle("Ada_2"), column=-4) == ["", expected]


@pytest.mark.parametrize(
    ("statuses", "expected"),
    [
        (["已提交请评分", "重新开启"], ["3", ""]),
        (["채점을 위해 제출되었습니다", "다시 열림"], ["3", ""]),
        (["Lähetetty", "Lähetetty - 2 päivää myöhässä"], ["3", "1"]),
        (["Lähetetty", "Luonnos (ei palautettu)"], ["3", ""]),
        (["Lähetetty", "Avattu uudelleen"], ["", ""]),
    ],
)
def test_an_unknown_status_counts_only_if_all_have_it(marks, statuses, expected):
    roster = worksheet(FINNISH, [("Bo", status, "") for status in statuses], without=3)
    assert marks(roster, in_moodle("Bo_1", "Bo_2"), column=-4) == expected


def test_a_groups_name_may_have_an_ampersand(marks):
    roster = worksheet(ENGLISH, [("Bo", "Submitted", "R&D")])
    assert marks(roster, in_moodle("Ramp;D_7"), column=-4) == ["3"]


def test_a_column_of_times_makes_no_worksheet(marks, sheet):
    marks("id,name,midterm,year,room,joined\nSTU1,Mina,,2027,A,2026-09-01 10:00", ["Mina/"])
    assert sheet()[1][2:] == ["", "2027", "A", "2026-09-01 10:00", "3"]
