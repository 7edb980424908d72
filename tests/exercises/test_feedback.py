"""The zip for Moodle, and the files and rows that feedback cites."""

import re
import zipfile
from pathlib import Path

import pytest

from nnspec.site.public_spec import load_public


def pages_in(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


@pytest.mark.parametrize(
    ("folder", "name", "number"),
    [
        ("서연 박_18", "서연 박", "18"),
        ("Participant_19", "Participant", "19"),
        ("team_7_b_2", "team 7 b", "2"),
        ("Sean OBrien, Jr._13", "Sean OBrien, Jr", "13"),
    ],
)
def test_moodle_can_split_each_name_in_the_zip(mark, answers, folder, name, number):
    files = {f"{folder}_assignsubmission_file/nand.yaml": answers.nand}
    mark(files, "--feedback", "out/feedback.zip", as_zip=True)
    ((file, page),) = pages_in("out/feedback.zip").items()
    assert file.split("_") == [name, number, "assignfeedback", "file", "feedback.html"]
    assert "Points: 1 of 3" in page


def test_the_default_group_has_no_number_to_upload_to(mark, answers):
    groups = "Team A_1", "Default group"
    files = {f"{group}_assignsubmission_file/nand.yaml": answers.nand for group in groups}
    run = mark(files, "--feedback", "feedback.zip", as_zip=True)
    names = {"Team A_1_assignfeedback_file_feedback.html", "Default group.html"}
    assert set(pages_in("feedback.zip")) == names
    assert "send their pages yourself: Default group." in run.report["notes"][-1]


def test_a_page_without_moodles_number_is_for_the_lecturer_to_send(mark, answers):
    files = {"kim_101_5001_nand.yaml": answers.nand, "li_102_5002_nand.yaml": answers.nor}
    run = mark(files, "--feedback", "feedback.zip")
    assert list(pages_in("feedback.zip")) == ["kim (101).html", "li (102).html"]
    assert "send their pages yourself: kim (101), li (102)" in run.report["notes"][-1]


def test_feedback_replaces_only_its_own_zip(mark, write, zipped, answers):
    files = {"a/nand.yaml": answers.nand, "b/nand.yaml": answers.nor}
    first = mark(files, "--feedback", "class/feedback.zip")
    assert mark(files, "--feedback", "class/feedback.zip").states == first.states
    other = write(zipped(files), "last year.zip")
    assert "not a zip of feedback" in mark(files, "--feedback", other).err
    assert list(pages_in(other)) == list(files)


@pytest.mark.parametrize("more", ["", ", noise: 0.01", ", name: Held out"])
def test_feedback_cites_the_file_and_the_row_that_were_handed_out(mark, write, more):
    rows = "hidden,-7,low\nshown,-3,low\nhidden,8,high\nhidden,9,high\nshown,4,high\nshown,2,high\n"
    write(f"part,x,class\n{rows}", "master.csv")
    exercise = write(
        f"""
        exercise: true
        inputs: [x]
        classes: [low, high]
        data:
          - {{file: master.csv, class: class, where: {{part: hidden}}, secret: true}}
          - {{file: master.csv, class: class, where: {{part: shown}}{more}}}
        """,
        "sign.yaml",
    )
    above_3 = "inputs: 1\nlayers: [theta: [-3, 1]]"
    mark({"a.yaml": above_3}, "--feedback", "pages", against=exercise)
    body = Path("pages/a.html").read_text(encoding="utf-8").partition("<body>")[2]
    handout = load_public(Path(exercise))[1]
    (given,) = handout.data_files
    line = 1 + given.read_text(encoding="utf-8-sig").splitlines().index("2,high")
    assert f"Rows of {given.name}" in body
    assert set(re.findall(r"<tr[^>]*><td[^>]*>(?:<span[^>]*>)?(\d+)<", body)) == {str(line)}
    assert not [word for word in ("master", "shown", "part =") if word in body]
