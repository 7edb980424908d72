"""Whose each file is, and which exercise it answers."""

import json
import os
import sys
import unicodedata
import zipfile
from pathlib import Path

import numpy as np
import pytest

from nnspec.exercises.marking import own_files

LAYOUTS = {
    "folders": "{name}/{file}",
    "wrapped": "Lab 1/handed in/{name}/work/{file}",
    "moodle": "{name}_{id}_assignsubmission_file/{file}",
    "moodle-underscore": "{name}_{id}_assignsubmission_file_/{file}",
    "moodle-flat": "{name}_{id}_assignsubmission_file_{file}",
    "canvas": "{name}_{id}_9{n}_{file}",
    "canvas-late": "submissions/{name}_LATE_{id}_9{n}_{file}",
    "blackboard": "Lab_1_u_{id}_attempt_2027-01-02-10-00-00_{file}",
}


@pytest.mark.parametrize("as_zip", [False, True])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_class_in_each_layout(mark, answers, zipped, sheet, layout, as_zip):
    people = {
        "김민아": {"half-adder.yaml": answers.adder, "nand.yaml": answers.nand},
        "李明": {"Half Adder (1).YML": answers.adder, "nand.yaml.txt": answers.nor},
        "Ada": {
            "work.zip": zipped(
                {"lab/halfAdder.yaml": answers.misses_the_secret, "NAND": answers.nand}
            )
        },
        "Bo": {"half_adder-1.yaml": "inputs: [", "report.pdf": b"%PDF\xff"},
        "Cy": {"half-adder.yaml": answers.adder, "half-adder v2.yaml": answers.or_for_xor},
        "=1+1": {"반가산기.yaml": answers.adder, "a.yaml": "title: Not both\n" + answers.nand},
    }
    files = {}
    for i, (name, own) in enumerate(people.items(), 101):
        for file, text in own.items():
            files[LAYOUTS[layout].format(name=name, id=i, n=len(files), file=file)] = text
        if layout == "blackboard":
            files[f"Lab_1_u_{i}_attempt_2027-01-02-10-00-00.txt"] = (
                f"Name: {name} (u_{i})\nAssignment: Lab_1\n"
            )
    run = mark(files, "--gradebook", "grades.csv", as_zip=as_zip)
    header, *rows = sheet()
    assert header == [
        "student",
        "id",
        "half-adder",
        "half-adder claims",
        "nand",
        "nand claims",
        "total",
        "notes",
    ]
    assert {row[0]: row[2:7] for row in rows} == {
        "김민아": ["2", "4 of 4", "1", "1 of 1", "3"],
        "李明": ["2", "4 of 4", "0", "0 of 1", "2"],
        "Ada": ["0", "3 of 4", "1", "1 of 1", "1"],
        "Bo": ["", "broken", "", "unclear", ""],
        "Cy": ["", "unclear", "0", "missing", ""],
        "'=1+1": ["2", "4 of 4", "1", "1 of 1", "3"],
    }
    ids = {"folders": "", "wrapped": "", "blackboard": "u_101"}
    assert next(row[1] for row in rows if row[0] == "김민아") == ids.get(layout, "101")
    assert Path("grades.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert len(run.report["other_files"]) == 3  # the report, and Cy's two
    assert run.status == 2


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["王芳", "李明", "张喆"], "gbk"),
        (["김민아", "이서준", "박지호"], "cp949"),
        (["김민아", "José"], "utf-8"),
    ],
)
def test_names_in_zips_from_windows_and_macos(lab, write, cli, zipped, answers, names, encoding):
    spelt = [unicodedata.normalize("NFD", name) if encoding == "utf-8" else name for name in names]
    files = {f"{name}/nand.yaml": answers.nand for name in spelt} | {
        "__MACOSX/x/._nand.yaml": b"\0\5"
    }
    options = ["--encoding", encoding] * (encoding != "utf-8")
    download = write(zipped(files, encoding), "a.zip")
    report = json.loads(cli("check", download, "--against", "lab", "--json", *options).out)
    assert [student["student"] for student in report["students"]] == names
    assert len(report["ignored"]) == 1


def test_the_encoding_of_names_is_never_guessed(lab, write, cli, zipped, answers):
    download = write(zipped({"李明/nand.yaml": answers.nand}, "gbk"), "a.zip")
    assert "--encoding gbk" in cli("check", download, "--against", "lab").err
    assert "李明" in cli("check", download, "--against", "lab", "--encoding", "gbk").out


@pytest.mark.parametrize(
    ("encoding", "states"),
    [
        (None, ["unclear", "unclear"]),
        ("gbk", ["unclear", "unclear"]),
        ("cp949", ["passed", "passed"]),
    ],
)
def test_a_misread_name_in_a_students_zip_costs_no_mark(mark, answers, zipped, encoding, states):
    own = {
        "반가산기.yaml": answers.adder,
        "nand.yaml": "inputs: 2\nlayers: [theta: {file: 가중치.txt}]",
    }
    files = {
        "mina.zip": zipped(own | {"가중치.txt": "30 -20 -20"}, "cp949"),
        "bo.zip": zipped({"과제/nand.yaml": answers.nand}, "cp949"),
    }
    run = mark(files, *["--encoding", encoding] * bool(encoding))
    assert run.states == {"mina": states, "bo": ["missing", "passed"]}


@pytest.mark.parametrize("as_zip", [False, True])
@pytest.mark.parametrize(
    "layout",
    [
        "handed in/{name}/{exercise}.yaml",
        "{exercise}/{name}.yaml",
        "{exercise}/{name}/answer.yaml",
        "{exercise}/{name}/{exercise}.yaml",
        "week 1/{exercise}/{name}.yaml",
        "{name}/{exercise}/answer.yaml",
        "all/{name}_{id}_assignsubmission_file/{exercise}.yaml",
    ],
)
def test_folders_for_the_class_or_for_each_exercise(mark, answers, layout, as_zip):
    work = [("mina", 1, "half-adder", answers.adder), ("mina", 1, "nand", answers.nor)]
    work += [("bo", 2, "nand", answers.nand)]
    files = {
        layout.format(name=name, id=i, exercise=exercise): text for name, i, exercise, text in work
    }
    expected = {"mina": ["passed", "failed"], "bo": ["missing", "passed"]}
    assert mark(files, as_zip=as_zip).states == expected
    if not layout.startswith("{name}"):
        run = mark(files | {"readme.txt": "Hello."}, as_zip=as_zip)
        assert run.states == expected
        assert Path(run.report["other_files"][0]["file"]).name == "readme.txt"


@pytest.mark.parametrize(
    "name",
    [
        "Screenshot_2027030{n}_101010_Chrome.jpg",
        "Bo_{n}_assignsubmission_file/notes.txt",
        "Lab_bo{n}_attempt_2027-01-02-10-00-00_notes.txt",
    ],
)
@pytest.mark.parametrize("classmates", [[], ["wei"]])
def test_no_systems_name_counts_inside_a_students_folder(mark, answers, name, classmates):
    students = ["mina", *classmates]
    files = {f"{student}/nand.yaml": answers.nand for student in students}
    files |= {f"mina/work/{name.format(n=n)}": "x" for n in (1, 2)}
    files |= {f"mina/{name.format(n=n)}": "x" for n in (1, 2)}
    assert list(mark(files).states) == students


def test_a_subfolder_is_one_student_also_without_points(mark, write, answers):
    files = {"a/mina.yaml": answers.nand, "a/wei.yaml": answers.nor, "b/tom.yaml": answers.nand}
    plain = write("inputs: 2\nlogic: x1 nand x2", "plain.yaml")
    assert mark(files, against=plain).states == {"a": ["unclear"], "b": ["passed"]}


def test_typed_names_with_numbers_are_not_canvases(mark, answers):
    files = {"hw_1_20231234_mina.yaml": answers.nand, "hw_1_20235678_wei.yaml": answers.nor}
    run = mark(files, against="lab/nand.yaml")
    assert run.states == {"hw_1_20231234_mina": ["passed"], "hw_1_20235678_wei": ["failed"]}
    assert (
        "Layout of class: a folder or a file for each student (2 submissions)."
        in run.report["notes"]
    )


def test_what_does_not_fit_the_layout_is_listed(mark, answers):
    run = mark(
        {"Bo_1_assignsubmission_file/nand.yaml": answers.nand, "wei/nand.yaml": answers.nand}
    )
    assert list(run.states) == ["Bo"]
    assert [Path(row["file"]) for row in run.report["other_files"]] == [Path("class/wei/nand.yaml")]


def test_a_gradescope_export_is_refused(mark, answers):
    run = mark(
        {"export/submission_1/nand.yaml": answers.nand, "export/submission_metadata.yml": "{}"}
    )
    assert (run.status, run.states, "Gradescope" in run.err) == (2, {}, True)


def test_text_that_was_typed_into_blackboard_is_not_nothing(mark, answers):
    typed = {
        "bo": "inputs: 2",
        "cy": "There is no student submission text data for this assignment.",
    }
    files = {}
    for name, text in typed.items():
        start = f"Lab_{name}_attempt_2027-01-02-10-00-00"
        files[f"{start}.txt"] = f"Name: {name} ({name})\n\nSubmission Field:\n{text}\n\nComments:\n"
        files[f"{start}_nand.yaml"] = answers.nand
    assert mark(files).states == {"bo": ["unclear", "passed"], "cy": ["missing", "passed"]}


def test_namesakes_stay_apart(lab, write, cli, answers, sheet):
    write(answers.nand, "a/mina/nand.yaml"), write(answers.nor, "b/mina/nand.yaml")
    cli("check", "a", "b", "--against", "lab", "--gradebook", "grades.csv")
    assert [(row[0], Path(row[1]), row[-2]) for row in sheet()[1:]] == [
        ("mina", Path("a/mina"), "1"),
        ("mina", Path("b/mina"), "0"),
    ]


def test_names_that_only_look_like_canvases_stay_apart(mark, answers):
    files = {"kim_2027_01_nand.yaml": answers.nand, "lee_2027_01_nand.yaml": answers.nand}
    assert list(mark(files).states) == ["kim 2027 01", "lee 2027 01"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow only Unicode names")
def test_folders_whose_names_are_not_utf8_stay_apart(mark, answers):
    files = {
        f"{os.fsdecode(name.encode('gbk'))}/nand.yaml": answers.nand for name in ("王芳", "李明")
    }
    assert len(mark(files).states) == 2


def test_a_students_name_names_no_exercise(mark, answers):
    files = {"Nand Kumar/work.yaml": answers.adder, "bo/nand.yaml": answers.nand}
    assert mark(files).states["Nand Kumar"] == ["unclear", "unclear"]


def test_every_file_of_a_flat_folder_gets_a_row(mark, answers, zipped):
    as_json = json.dumps({"inputs": 2, "layers": [{"theta": [30, -20, -20]}]})
    files = {"a.yaml": answers.nand, "b.txt": answers.nor, "c.json": as_json, "d": answers.nand}
    files |= {
        "e.zip": zipped({"x.yml": answers.nand}),
        "f.docx": b"PK\xff",
        "g.zip": "no zip",
        "h.txt": "",
    }
    states = mark(files, against="lab/nand.yaml").states
    assert [state for (state,) in states.values()] == [
        *("passed", "failed", "passed", "passed", "passed", "unclear", "unclear", "unclear")
    ]


def test_a_flat_folder_may_name_students_and_exercises(mark, answers):
    files = {
        "mina_half-adder.yaml": answers.adder,
        "nand (mina).yaml": answers.nand,
        "bo-nand.yaml": answers.nor,
    }
    assert mark(files).states == {"mina": ["passed", "passed"], "bo": ["missing", "failed"]}


def test_a_misspelt_exercise_in_a_flat_folder_costs_no_mark(mark, answers):
    files = {
        "mina_halfader.yaml": answers.adder,
        "mina_nand.yaml": answers.nand,
        "bo_nand.yaml": answers.nand,
    }
    states = mark(files).states
    assert "missing" not in states["mina"]
    assert states["bo"] == ["missing", "passed"]


def test_one_students_folder_is_not_a_class(mark, answers):
    files = {"half-adder.yaml": answers.adder, "nand.yaml": answers.nand}
    assert mark(files).states == {"class": ["passed", "passed"]}
    inside = {f"mina/{name}": text for name, text in files.items()}
    assert mark(inside, as_zip=True).states == {"mina": ["passed", "passed"]}


def test_numbered_students_stay_apart(mark, answers):
    files = {"pc_1_nand.yaml": answers.nand, "pc_2_half-adder (1).yaml": answers.adder}
    assert mark(files).states == {"pc 1": ["missing", "passed"], "pc 2": ["passed", "missing"]}


def test_a_folder_of_leftovers_is_a_student_but_the_labs_folder_is_none(mark, answers):
    files = {
        "a/nand.yaml": answers.nand,
        "b/.DS_Store": "",
        "set/nand.yaml": "inputs: 2\nlogic: x1 nand x2",
    }
    assert mark(files, against="class/set").states == {"a": ["passed"], "b": ["missing"]}


def test_an_empty_folder_is_a_student_who_handed_in_nothing(mark, answers):
    assert mark({"a/nand.yaml": answers.nand, "b/": ""}, as_zip=True).states["b"] == [
        "missing",
        "missing",
    ]


@pytest.mark.parametrize(
    ("files", "state"),
    [
        ({"nand.yaml": "nand", "nand (1).yaml": "nand"}, "passed"),
        ({"nand.yaml": "nand", "old/nand.yaml": "nor"}, "unclear"),
        ({"nand.yaml": "blank", "nand (1).yaml": "nand"}, "passed"),
        ({"nand.yaml": "blank", "mine.yaml": "nand"}, "unclear"),
        ({"nand.yaml": "user", "nand-part.yaml": "nand"}, "passed"),
        ({"nand/answer.yaml": "nand"}, "passed"),
        ({"answer.yaml": "nand"}, "unclear"),
        ({"fernando.yaml": "nand"}, "unclear"),
        ({"work.rar": "prose"}, "unclear"),
        ({"nand.docx": "prose"}, "broken"),
        ({"nand.docx": "prose", "work.rar": "prose"}, "unclear"),
        ({"nand.yaml": "nand", "nand.py": "code"}, "passed"),
        ({"notes.txt": "prose"}, "unclear"),
    ],
)
def test_which_file_is_the_answer(mark, answers, files, state):
    texts = {
        "nand": answers.nand,
        "nor": answers.nor,
        "prose": "Sorry.",
        "code": "def f():\n  model: int = 1",
    }
    texts |= {
        "blank": "inputs: 2\nlayers: [theta: [0, 0, 0]]",
        "user": "inputs: 2\nlayers: [use: nand-part.yaml]",
    }
    run = mark(
        {f"mina/{name}": texts[kind] for name, kind in files.items()}
        | {"bo/nand.yaml": answers.nand}
    )
    assert run.states["mina"][1] == state


def test_a_name_is_found_as_whole_words_and_the_longest_wins(mark, write, answers):
    names = ["adder", "half-adder", "ex1", "ex10", "ex11", "or", "xor"]
    for name in names:
        write("inputs: 2\nlogic: x1 nand x2", f"many/{name}.yaml")
    files = ["my adder", "Half_Adder", "ex1 (1)", "EX 10", "ex11", "or", "XOR"]
    run = mark({f"a/{file}.yaml": answers.nand for file in files}, against="many")
    assert {r["exercise"]: Path(r["file"]).stem for r in run.report["files"]} == dict(
        zip(names, files, strict=True)
    )


def test_two_attempts_in_blackboard_are_the_lecturers_to_choose_from(mark, answers):
    attempts = {
        f"L_bo_attempt_2027-01-0{day}-10-00-00_nand.yaml": t
        for day, t in [(1, answers.nor), (2, answers.nand)]
    }
    assert mark(attempts).states == {"bo": ["missing", "unclear"]}


@pytest.mark.parametrize(
    "layout", ["{name}.yaml", "{name}/nand.yaml", "{name}_{id}_{id}_nand.yaml"]
)
def test_an_answer_reads_only_its_students_files(mark, write, answers, layout):
    honest, solution = layout.format(name="mina", id=1), write(answers.nand, "solution.yaml")
    up = "../" * honest.count("/")
    write("30 -20 -20", "theta.txt")
    layers = {
        "classmate": f"use: {up}{honest}",
        "absolute": f"use: '{Path('class', honest).resolve()}'",
        "solution": f"use: '{solution}'",
        "exercise": f"use: {up}../lab/nand.yaml",
        "array": f"theta: {{file: {up}../theta.txt}}",
    }
    files = {
        layout.format(name=name, id=i): f"inputs: 2\nlayers: [{layer}]"
        for i, (name, layer) in enumerate(layers.items(), 2)
    }
    files[layout.format(name="model", id=9)] = f"model: {up}../theta.txt"
    rows = mark(files | {honest: answers.nand}, against="lab/nand.yaml").report["files"]
    assert {
        row["student"] for row in rows if "student's own" not in (row["first_failure"] or "")
    } == {"mina"}


def test_a_link_to_anothers_file_is_refused(mark, write, link, answers):
    honest = write(answers.nand, "class/mina.yaml")
    link(Path("class/bo.yaml"), honest)
    link(Path("class/cy.yaml"), Path("lab/nand.yaml").resolve())
    link(Path("class/di"), write(answers.nand, "elsewhere/nand.yaml").parent)
    link(Path("class/ed.yaml"), Path("nowhere").resolve())
    states = mark({}, against="lab/nand.yaml").states
    assert states == {"mina": ["passed"]} | {name: ["unclear"] for name in ("bo", "cy", "di", "ed")}


def test_weights_beside_an_answer_are_its_own_by_name(mark, write, answers):
    write("", "class/mina-w.npy")
    np.save("class/mina-w.npy", [[30, -20, -20]])
    answer = "inputs: 2\nlayers: [theta: {file: mina-w.npy}]"
    run = mark({"mina.yaml": answer, "min.yaml": answer}, against="lab/nand.yaml")
    assert run.states == {"mina": ["passed"], "min": ["broken"]}
    assert run.report["other_files"][0]["note"] == "read by mina.yaml"


def test_weights_go_by_the_students_name_among_several_exercises(mark):
    files = {
        "Mina Kim-nand.yaml": "inputs: 2\nlayers: [theta: {file: Mina Kim.csv}]",
        "Mina Kim.csv": "30,-20,-20",
    }
    assert mark(files).states == {"mina kim": ["missing", "passed"]}


def test_a_file_that_canvas_renamed_is_found_by_its_own_name(mark):
    files = {
        "bo_1_2_nand.yaml": "inputs: 2\nlayers: [theta: {file: W.txt}]",
        "bo_1_3_w.txt": "30 -20 -20",
    }
    files["cy_4_5_nand.yaml"] = files["bo_1_2_nand.yaml"]
    assert mark(files).states == {"bo": ["missing", "passed"], "cy": ["unclear", "broken"]}


def test_the_exercise_among_the_answers_is_no_student(mark, answers):
    files = {
        "task.yaml": answers.nand + "logic: x1 nand x2",
        "bo.yaml": "inputs: 2\nlayers: [use: task.yaml]",
    }
    run = mark(files, against="class/task.yaml")
    assert run.states == {"bo": ["broken"]}
    assert "the exercise itself" in run.report["other_files"][0]["note"]


def test_a_copy_of_the_exercise_with_its_solution_earns_nothing_yet(mark, write, answers):
    exercise = f"exercise: true\n{answers.nand}logic: x1 nand x2"
    assert mark({"bo.yaml": exercise}, against=write(exercise)).states == {"bo": ["unclear"]}


def test_unpacking_is_bounded_and_costs_only_its_student(
    mark, answers, zipped, tmp_path, monkeypatch
):
    monkeypatch.setattr(own_files, "MAX_FILE_BYTES", 100_000)
    deep = zipped({"nand.yaml": answers.nand})
    for _ in range(own_files.MAX_ZIP_DEPTH):
        deep = zipped({"more.zip": deep})
    link = zipfile.ZipInfo("link/nand.yaml")
    link.external_attr = 0o120777 << 16
    files = {
        "bomb/a.zip": zipped({"nand.yaml": " " * 200_000}),
        "deep/a.zip": deep,
        "escape/a.zip": zipped({"../../../nand.yaml": answers.nand, f"{tmp_path}/out.txt": "x"}),
        "video/nand.yaml": answers.nand,
        "video/talk.mp4": bytes(200_000),
        link: "../video/nand.yaml",
    }
    states = {name: each[1] for name, each in mark(files, as_zip=True).states.items()}
    assert states == {"video": "passed"} | dict.fromkeys(
        ["bomb", "deep", "escape", "link"], "unclear"
    )
    assert {path.name for path in tmp_path.iterdir()} == {"lab", "class.zip"}


def test_typed_names_stay_apart_with_mixed_starts(mark, answers):
    names = ["hw_1_20231234_mina", "hw_1_20235678_wei", "lab_2_20239999_bo"]
    run = mark({f"{name}.yaml": answers.nand for name in names}, against="lab/nand.yaml")
    assert list(run.states) == names


@pytest.mark.parametrize(
    "names", [["answer.yaml"], ["my-nand.yaml", "my-half-adder.yaml", "notes.pdf"], ["work.docx"]]
)
def test_a_lone_folder_with_one_persons_files_is_that_students(mark, answers, names):
    assert list(mark({f"mina/{name}": answers.nand for name in names}).states) == ["mina"]


def test_letter_case_makes_no_second_student_in_the_exercises_folders(mark, answers):
    files = {"half-adder/Mina.yaml": answers.adder, "nand/mina.yaml": answers.nand}
    assert mark(files).states == {"Mina": ["passed", "passed"]}


def test_a_word_too_many_in_a_flat_folder_costs_no_mark(mark, answers):
    names = ["mina_half-adder", "mina_nand_final", "bo_nand", "bo_kim_nand"]
    states = mark({f"{name}.yaml": answers.nand for name in names}).states
    assert states["mina"] == ["unclear", "unclear"]
    assert states["bo"] == ["missing", "passed"]


def test_a_receipt_in_another_language_may_hold_typed_text(mark, answers):
    start = "Lab_bo_attempt_2027-01-02-10-00-00"
    files = {
        f"{start}.txt": "名称: Bo (bo)\n作业: Lab\n\n提交字段:\ninputs: 2\n",
        f"{start}_nand.yaml": answers.nand,
    }
    assert mark(files).states == {"Bo": ["unclear", "passed"]}
