"""`nnspec quiz`: its files are read back as Moodle and a student would read them."""

import html
import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.quiz.pencil import spec_text, to_places, work_out

ACTIVATIONS = ["sigmoid", "sigmoid"]
SPEC = spec_text((2, 2, 3), ACTIVATIONS, has_classes=True)
EXERCISE = "exercise: {points: 1}\ninputs: 2\nlayers: [{theta: [-30, 20, 20]}]\nlogic: x1 and x2\n"
GAP = re.compile(r"\{1:(NUMERICAL|MULTICHOICE):([^{}]*)\}")
# A # begins the feedback, unless it belongs to an entity.
ALTERNATIVE = re.compile(r"(=|%\d+%)(.+?)(?<!&)(?<!&amp;)#(.*)")
NUMBER_AND_MARGIN = re.compile(r"(-?\d+(?:\.\d+)?):(\d\.\d+)")


def texts_of(path):
    root = ElementTree.parse(path).getroot()
    return [text.text for text in root.findall("question[@type='cloze']/questiontext/text")]


def gaps_of(text):
    """For each gap, its alternatives as (percent, answer, feedback)."""
    gaps = []
    for _, alternatives in GAP.findall(text):
        parts = [ALTERNATIVE.fullmatch(one).groups() for one in alternatives.split("~")]
        percents = [100 if mark == "=" else int(mark.strip("%")) for mark, _, _ in parts]
        gaps.append([(percent, *part[1:]) for percent, part in zip(percents, parts, strict=True)])
    return gaps


def mark(gap, answer):
    for percent, accepted, feedback in gap:
        value, margin = map(float, NUMBER_AND_MARGIN.fullmatch(accepted).groups())
        if abs(answer - value) <= margin:
            return percent, feedback
    return 0, ""


def givens_of(text):
    """The inputs and each theta, as she reads them."""
    text = text.replace("−", "-")
    x = [float(value) for value in re.findall(r"<i>x</i><sub>\d</sub> = ([-\d.]+)", text)]
    thetas = []
    for body in re.findall("<tbody>(.*?)</tbody>", text):
        rows = [re.findall("<td>(.*?)</td>", row) for row in body.split("</tr>")[:-1]]
        thetas.append([[float(cell) for cell in row] for row in rows])
    return x, thetas


def marks_of(text, activations=ACTIVATIONS, **way):
    passed = work_out(*givens_of(text), activations, rounded=to_places(2), **way)
    answers = [value for z, a in passed for pair in zip(z, a, strict=True) for value in pair]
    return [mark(gap, answer) for gap, answer in zip(gaps_of(text), answers, strict=False)]


def test_moodle_gives_an_honest_student_full_marks(write, cli):
    assert cli("quiz", write(SPEC), "-n", 40, "-o", "q.xml").status == 0
    texts = texts_of("q.xml")
    assert len(texts) == 40
    for text in texts:
        assert marks_of(text) == [(100, "Right.")] * 10
        _, outputs = work_out(*givens_of(text), ACTIVATIONS)[-1]
        chosen = [name for percent, name, _ in gaps_of(text)[-1] if percent]
        assert chosen == [f"c{outputs.index(max(outputs))}"]


@pytest.mark.parametrize(
    ("language", "words"),
    [("en", "You left out the bias."), ("zh", "你漏掉了偏置。"), ("ko", "편향을 빠뜨렸습니다.")],
)
def test_moodle_names_a_slip_and_gives_half_for_what_follows(write, cli, language, words):
    cli("quiz", write(spec_text((2, 1), ["sigmoid"])), "-o", "q.xml", "--language", language)
    for text in texts_of("q.xml"):
        on_z, on_a = marks_of(text, ["sigmoid"], bias=0)
        assert on_z == (0, words)
        ((_, (a,)),) = work_out(*givens_of(text), ["sigmoid"], bias=0)
        if 0.02 < a < 0.98:
            assert on_a[0] == 50
            assert on_a[1].endswith(words)


@pytest.mark.parametrize("g", ["sigmoid", "step", "relu"])
def test_moodle_gives_nothing_for_a_wrong_guess_of_0_or_1(write, cli, g):
    cli("quiz", write(spec_text((2, 2, 1), [g, g])), "-n", 100, "-o", "q.xml")
    gaps = [gap for text in texts_of("q.xml") for gap in gaps_of(text)]
    assert {mark(gap, guess)[0] for gap in gaps for guess in (0, 1)} <= {0, 100}


def test_an_authors_words_stay_text_in_moodle(write, cli):
    names = ["a}~#b", "<b>&", "=c\\", "{#1} (y) $$ ]]>"]
    spec = spec_text((2, 4), ["softmax"]).replace("By hand", json.dumps("A/B <&> {#1}"))
    cli("quiz", write(f"{spec}classes: {json.dumps(names)}\n"), "-n", 1, "-o", "q.xml")
    (text,) = texts_of("q.xml")
    gaps = gaps_of(text)
    assert len(gaps) == 9
    as_html = [html.unescape(name) for _, name, _ in gaps[-1]]
    assert not any("<" in name or "\\" in name for name in as_html)
    assert [html.unescape(name) for name in as_html] == names

    outside = GAP.sub("", text)
    assert not set("{}$\\") & set(outside)
    assert "(y)" not in re.sub('<span class="nolink">.*?</span>', "", outside)
    category = ElementTree.parse("q.xml").findtext("question/category/text")
    assert category == "$course$/top/nnspec/A//B <&> {#1}"


def test_the_sheets_have_no_answer_and_the_key_has_all(write, cli):
    done = cli("quiz", write(SPEC), "-n", 3, "-o", "exam.html")
    assert "exam-key.html" in done.out
    sheets = Path("exam.html").read_text("utf-8").split("<article")[1:]
    keys = Path("exam-key.html").read_text("utf-8").split("<section>")[1:]
    assert len(sheets) == len(keys) == 3
    for sheet, key in zip(sheets, keys, strict=True):
        assert not re.search(r"\d\.\d\d", sheet)
        passed = work_out(*givens_of(sheet), ACTIVATIONS)
        expected = [value for z, a in passed for pair in zip(z, a, strict=True) for value in pair]
        results = re.findall("[=≈]\N{NO-BREAK SPACE}([-\\d.]+)", key.replace("−", "-"))
        assert [float(result) for result in results] == pytest.approx(expected, abs=0.0001)


def test_a_page_and_both_files_have_the_same_questions(write, cli, show):
    model = json.loads(show(SPEC, "quiz", seed=7).all("nn-quiz")[0].get("data-model"))
    on_page = [
        (one["x"], [layer["theta"] for layer in one["layers"]]) for one in model["questions"]
    ]
    for name in ("q.xml", "q.html"):
        cli("quiz", "specs/it.yaml", "-n", 12, "--seed", 7, "-o", name)
    sheets = Path("q.html").read_text("utf-8").split("<article")[1:]
    assert [givens_of(text) for text in texts_of("q.xml")] == on_page
    assert [givens_of(sheet) for sheet in sheets] == on_page


@pytest.mark.parametrize(
    ("there", "name"), [("q.xml", "q.xml"), ("q.html", "q.html"), ("q-key.html", "q.html")]
)
def test_a_file_is_replaced_only_with_force(write, cli, tmp_path, there, name):
    spec, mine = write(SPEC), write("mine", there)
    done = cli("quiz", spec, "-o", name)
    assert (done.status, mine.read_text()) == (2, "mine")
    assert f"{there}: this file exists" in done.err
    assert set(tmp_path.iterdir()) == {spec, mine}
    assert cli("quiz", spec, "-o", name, "--force").status == 0
    assert mine.read_text("utf-8") != "mine"


def test_sheets_are_not_replaced_where_their_key_cannot_be(write, cli):
    old = write("old", "q.html")
    Path("q-key.html").mkdir()
    assert cli("quiz", write(SPEC), "-o", "q.html", "--force").status == 2
    assert old.read_text() == "old"


@pytest.mark.parametrize(
    ("spec", "name", "words"),
    [
        (SPEC, "q.pdf", "end the name with .xml"),
        (SPEC, "nowhere/q.xml", "create its folder"),
        (EXERCISE, "q.xml", "would give away"),
        (spec_text((20, 1), ["sigmoid"]), "q.xml", "a 20-1 network is too large"),
        ("inputs: 2\nlogic: x1 and x2\n", "q.xml", "layers"),
    ],
    ids=["ending", "folder", "exercise", "large", "no network"],
)
def test_bad_input_gets_a_remedy(write, cli, spec, name, words):
    done = cli("quiz", write(spec), "-o", name)
    assert done.status == 2
    assert words in done.err
    assert not Path(name).exists()


def test_a_page_refuses_an_exercise(show):
    with pytest.raises(Exception, match="would give away"):
        show(EXERCISE, "quiz")


def test_standardized_inputs_are_said_to_be_so(show):
    spec = SPEC + "standardize: {mean: [1234, 5], std: [2, 3]}\n"
    shown = show(spec, "quiz")
    assert "already standardised" in shown.text
    assert "1234" not in shown.text


def test_a_language_without_labels_gets_the_english(show):
    assert "You left out the bias." in show(SPEC, "quiz", language="fr").html


def test_a_tiny_network_repeats_its_questions_and_says_so(write, cli):
    done = cli("quiz", write(spec_text((1, 1), ["sigmoid"])), "-n", 800, "-o", "q.xml")
    assert len(texts_of("q.xml")) == 800
    assert f"Only {len(set(texts_of('q.xml')))} are different" in done.out
