"""0 is for a network that failed, or for nothing at all. Whatever was not read waits."""

from pathlib import Path

import pytest

PAGE = '<!DOCTYPE html><html><head><meta charset="UTF-8"></head><body>{}</body></html>'


def nand_of_mina(run):
    rows = run.report["files"]
    (row,) = (row for row in rows if (row["student"], row["exercise"]) == ("mina", "nand"))
    return row["state"], row["points"]


@pytest.fixture
def hand_in(mark, answers):
    texts = {
        "right": answers.nand,
        "wrong": answers.nor,
        "adder": answers.adder,
        "blank": "inputs: 2\nlayers: [theta: [0, 0, 0]]",
        "mistake": "inputs: 2\nlayers: [theta: [30, -20",
        "titled": f"title: Half adder\n{answers.nand}",
        "other": b"PK\xff",
        "empty": "",
    }

    def hand_in(files, *options):
        own = {f"mina/{name}": texts[kind] for name, kind in files.items()}
        return mark(own | {"bo/nand.yaml": answers.nand}, *options)

    return hand_in


@pytest.mark.parametrize(
    ("files", "state", "points"),
    [
        ({"half-adder.yaml": "adder"}, "missing", 0),
        ({"half-adder.yaml": "adder", "half-adder (1).yaml": "adder"}, "missing", 0),
        ({"nand.yaml": "wrong"}, "failed", 0),
        ({"nand.yaml": "blank"}, "failed", 0),
        ({"nand.yaml": "wrong", "report.pdf": "other"}, "failed", 0),
        ({"nand.yaml": "right", "report.pdf": "other", "more.rar": "other"}, "passed", 1),
        ({"answers.docx": "other"}, "unclear", None),
        ({"half-adder.yaml": "adder", "lab.ipynb": "other"}, "unclear", None),
        ({"half-adder.yaml": "mistake"}, "unclear", None),
        ({"nand.yaml": "blank", "photo.jpg": "other"}, "unclear", None),
        ({"nand.yaml": "wrong", "final.yaml": "right"}, "unclear", None),
        ({"nand.yaml": "wrong", "final.zip": "other"}, "unclear", None),
        ({"nand.yaml": "wrong", "nand v2.yaml.txt": "mistake"}, "unclear", None),
        ({"nand.yaml": "mistake"}, "broken", None),
        ({"nand.yaml": "empty"}, "broken", None),
        ({"nand.docx": "other"}, "broken", None),
    ],
)
def test_only_a_failed_network_or_nothing_gets_0(hand_in, files, state, points):
    assert nand_of_mina(hand_in(files)) == (state, points)


@pytest.mark.parametrize(
    ("files", "state"),
    [
        ({"nand (1).yaml": "titled"}, "passed"),
        ({"half-adder/nand.yaml": "right"}, "passed"),
        ({"my nand.yaml": "right"}, "passed"),
        ({"my nand.yaml": "titled"}, "unclear"),
        ({"half-adder/my nand.yaml": "right"}, "unclear"),
        ({"nand or half adder.yaml": "titled"}, "unclear"),
    ],
)
def test_a_file_has_an_exercises_name_or_mentions_only_one(hand_in, files, state):
    assert nand_of_mina(hand_in(files))[0] == state


@pytest.mark.parametrize(
    ("body", "points"),
    [
        ("", 0),
        ('<p dir="ltr">&nbsp;<br></p>\n', 0),
        ("<p>theta: 30, -20, -20</p>", None),
        ('<p><img src="photo.png"></p>', None),
    ],
)
def test_online_text_is_nothing_only_if_it_is_empty(mark, body, points):
    run = mark({"mina_7_assignsubmission_onlinetext/onlinetext.html": PAGE.format(body)})
    assert nand_of_mina(run)[1] == points


@pytest.mark.parametrize("unread", ["work.zip", "work.docx"])
@pytest.mark.parametrize(("day", "points"), [(1, 1), (3, None)])
def test_a_later_attempt_that_is_not_read_holds_the_mark(mark, answers, unread, day, points):
    files = {
        "L_mina_attempt_2027-01-02-10-00-00_nand.yaml": answers.nand,
        f"L_mina_attempt_2027-01-0{day}-10-00-00_{unread}": b"PK\xff",
        "L_bo_attempt_2027-01-02-10-00-00_nand.yaml": answers.nand,
    }
    assert nand_of_mina(mark(files))[1] == points


@pytest.mark.parametrize(
    ("language", "nothing", "lecturer"),
    [
        ("en", "no answer was", "lecturer"),
        ("zh", "未提交", "老师"),
        ("ko", "답안 없음", "담당 교수"),
    ],
)
def test_feedback_never_says_that_unread_work_is_missing(hand_in, language, nothing, lecturer):
    hand_in({"answers.docx": "other"}, "--feedback", "pages", "--language", language)
    unread = Path("pages/mina.html").read_text(encoding="utf-8")
    assert "answers.docx" in unread
    assert lecturer in unread
    assert nothing not in unread
    assert nothing in Path("pages/bo.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(("kind", "is_told"), [("wrong", True), ("right", False)])
def test_the_lecturer_hears_of_a_document_beside_a_failed_network(hand_in, kind, is_told):
    notes = hand_in({"nand.yaml": kind, "report.pdf": "other"}).report["notes"]
    assert ("mina got 0 for a network, and also handed in report.pdf." in notes) == is_told
