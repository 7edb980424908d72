"""The playground tells the truth, keeps a reader's work, and can be used with a finger."""

import re
import shutil
from pathlib import Path

import numpy as np
import pytest

import nnspec
from nnspec.claims.expectations import OUTPUT, Unit, Within
from nnspec.numerals import parse_number
from nnspec.present.numbers import beside_verdict, figure

SHIPPED = Path(__file__).parents[2] / "specs"
PHONE = {"width": 360, "has_touch": True, "is_mobile": True}
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
OR = "inputs: 2\nlayers: [{theta: [-10, 20, 20]}]\nlogic: x1 or x2\n"
GOALS = {
    "range": ("ranges: [{input: [0.6..1, 0..1], output: true}]", "never prove it"),
    "data": ("data: [{file: rows.csv, output: y}]", "Not scored here: data files"),
    "trend": ("ranges: [{input: [0..1, 0..1], rises: x1}]", "rises or falls"),
    "fails": ("cases: [{input: [0.1, 0], output: true, fails: too low}]", "must not hold"),
    "secret": (
        "exercise: true\ncases: [{input: [0.9, 0], output: true, secret: true}]",
        "secret claims",
    ),
}
SMALL_OR_CUT = """() => {
    const texts = [...document.querySelectorAll(".nn-watch svg :is(text, tspan)")];
    const size = text => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a;
    const upright = texts.filter(text => !text.closest("[transform]") && text.checkVisibility());
    const boxes = [...document.querySelectorAll(".nn-watch, .nn-watch .nn-maps p")];
    const cut = boxes.filter(box => box.scrollWidth > box.clientWidth + 1);
    return [...upright.filter(text => size(text) < 9), ...cut].map(each => each.textContent);
}"""
CROWDED = """
inputs: [temperature, humidity]
layers:
  - units: [a_rather_long_name, 아주긴이름입니다, h3, h4, h5, h6, h7, h8]
    theta: [&row [1, 2, 3], *row, *row, *row, *row, *row, *row, *row]
  - units: [first_of_two_outputs, second]
    theta: [&ones [1, 1, 1, 1, 1, 1, 1, 1, 1], *ones]
cases: [{input: [1000, 2000], output: [1, 1]}]
"""
SET = "(playground, thetas) => { playground.state.thetas = thetas; playground.update() }"


def challenge(goal):
    return f"```nnspec\nspec: and\nshow: playground\ngoal: {goal}\n```\n"


@pytest.fixture(scope="module")
def lab(publish, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    shutil.copytree(SHIPPED / "lab", folder / "specs/lab")
    for name in ("and", "or", "picnic"):
        shutil.copy(SHIPPED / f"{name}.yaml", folder / "specs")
    x = np.random.default_rng(0).random((60_000, 2))
    folded = "".join(f"    {line}\n" for line in challenge("or").splitlines())
    files = {
        "mkdocs.yml": "site_name: Lab\ntheme: material\nplugins: [nnspec]\n"
        "markdown_extensions: [pymdownx.details, toc: {permalink: true}]\n",
        "specs/crowded.yaml": CROWDED,
        "specs/rows.csv": "x1,x2,y\n0,0,0\n1,1,1\n",
        "specs/many.csv": "x1,x2,y\n" + "".join(f"{a},{b},{a + b}\n" for a, b in x),
        "specs/sums.yaml": (
            "exercise: true\ninputs: 2\ndata: [{file: many.csv, output: y, mae: 0.1}]\n"
        ),
        "docs/index.md": f"# Home\n\n## Gates\n\n{challenge('or')}\n" + "Text.\n\n" * 40,
        "docs/folded.md": "Text.\n\n" * 40 + f"??? note\n\n{folded}\n" + "Text.\n\n" * 40,
    }
    for name, (claims, _) in GOALS.items():
        files |= {f"specs/{name}.yaml": f"{OR}{claims}\n", f"docs/{name}.md": challenge(name)}
    (folder / "docs").mkdir()
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return publish(folder)


def bias(page):
    return page.get_by_role("spinbutton", name="y: bias")


def weights(page):
    return page.locator("nn-playground:defined").evaluate("playground => playground.state.thetas")


def saved(page, control, folder, name=None):
    with page.expect_download() as started:
        control.click()
    path = folder / (name or started.value.suggested_filename)
    started.value.save_as(path)
    return path


def swipe(page, control, across, down):
    box, touch = control.bounding_box(), page.context.new_cdp_session(page)
    x, y = box["x"] + 0.6 * box["width"], box["y"] + box["height"] / 2
    for step in range(11):
        point = {"x": x + across * step / 10, "y": y + down * step / 10}
        kind = "touchMove" if step else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def is_uncovered(element):
    """Whether its top and its bottom are in the window, with nothing over them."""
    return element.evaluate("""element => {
        const {left, width, top, bottom} = element.getBoundingClientRect();
        const isSeen = y => element.contains(document.elementFromPoint(left + width / 2, y));
        return isSeen(top + 2) && isSeen(bottom - 2);
    }""")


@pytest.mark.parametrize("goal", GOALS)
def test_it_is_not_solved_while_a_claim_is_unchecked(lab, visit, goal):
    page = visit(f"{lab.url}{goal}/")
    bias(page).fill("-10")
    assert page.get_by_role("status").inner_text().split("\n") == [
        "4 of 4 rows right",
        "Not fully checked",
    ]
    assert GOALS[goal][1] in page.locator("nn-playground footer").inner_text()
    answer = "secret.yaml" if goal == "secret" else "mine.yaml"
    assert f"nnspec check {answer}" in page.locator("nn-playground footer").inner_text()


def test_a_range_is_refuted_by_a_point_and_the_copy_fails_too(lab, visit, cli, write):
    page = visit(f"{lab.url}range/", **CLIPBOARD)
    bias(page).fill("-13")  # every corner is right, but (0.6, 0) gives z = −1
    assert page.get_by_role("status").inner_text().split("\n") == [
        "4 of 4 rows right",
        "Ranges refuted: 1",
    ]
    assert page.locator(".nn-plot .nn-box").get_attribute("data-verdict") == "refuted"
    page.get_by_role("button", name="Show it").click()
    assert "=−13+20⋅0.6+20⋅0=−1" in page.locator(".nn-unit").text_content()
    page.get_by_role("button", name="Copy as a spec").click()
    assert cli("check", write(page.evaluate("navigator.clipboard.readText()"))).status == 1


def test_the_rule_that_is_scored_is_stated(lab, visit):
    page = visit(lab.url)
    bias(page).fill("-19.9")  # y = 0.525 is true
    assert page.get_by_text("Solved!").is_visible()
    assert "expected above 0.5" in page.locator("nn-playground .nn-legend").inner_text()
    page.goto(f"{lab.url}gallery/and/")
    told = page.locator("nn-playground").inner_text()
    assert "expected 1 ± 0.01" in told
    assert "within 0.01" in told
    assert "expected above" not in told


def test_back_leaves_the_address_and_the_page_with_one_network(lab, visit):
    page = visit(lab.url)
    page.locator("#gates .headerlink").dispatch_event("click")
    bias(page).fill("-10")
    page.go_back()
    page.wait_for_url(f"{lab.url}?nn.and.or=-10_20_20_1_0_0")
    assert bias(page).input_value() == "-10"


def test_a_copied_link_opens_at_the_playground(lab, visit):
    page = visit(f"{lab.url}folded/", **CLIPBOARD)
    page.locator("summary").click()
    for typed in ("-12", "-1e-7"):  # the second comes too soon for the address
        bias(page).fill(typed)
    page.get_by_role("button", name="Copy link").click()
    other = visit(page.evaluate("navigator.clipboard.readText()"), **PHONE)
    assert weights(other) == [[[-1e-7, 20, 20]]]
    assert is_uncovered(other.locator("nn-playground > header"))


def test_a_value_near_an_end_gets_the_same_digits(lab, visit, load_module):
    rng = np.random.default_rng(0)
    calls, texts = [], []
    for _ in range(500):
        value, low = (float(16.3 + rng.normal() * 10.0 ** -rng.integers(2, 9)) for _ in range(2))
        low, closed = float(rng.choice([low, 16.3])), bool(rng.integers(2))
        within = Within(Unit("y", OUTPUT, 0), low, np.inf, closed)
        calls.append([figure(value), value, [{"ends": [low, None], "closed": closed}], value < low])
        texts.append(beside_verdict(figure(value), value, [within], value < low))
    page = visit(lab.url)
    load_module(page, "playground/numbers.js")
    assert (
        page.evaluate("calls => calls.map(call => module.besideVerdict(...call))", calls) == texts
    )


def test_typed_numbers_are_read_as_a_spec_reads_them(lab, visit, load_module):
    rng = np.random.default_rng(0)
    signs = [*"0123456789" * 3, *"..--+eE１５．－＋−–,， ²x٣ㅡー_"]
    texts = ["".join(rng.choice(signs, rng.integers(0, 6))) for _ in range(5000)] + [
        "1e999",
        "Infinity",
    ]
    page = visit(lab.url)
    load_module(page, "playground/numbers.js")
    assert page.evaluate("texts => texts.map(module.parseNumber)", texts) == list(
        map(parse_number, texts)
    )


@pytest.mark.parametrize(
    ("typed", "value"),
    [("−10", -10), ("－１２．５", -12.5), ("0。5", 0.5), ("1,5", None), ("ㅡ10", None)],
)
def test_a_number_is_read_rightly_or_refused_visibly(lab, visit, typed, value):
    for pieces in ([typed], list(typed)):  # pasted, and key by key
        page = visit(lab.url, **PHONE)
        bias(page).clear()
        for piece in pieces:
            page.keyboard.insert_text(piece)
        bias(page).blur()
        assert weights(page)[0][0][0] == float(bias(page).input_value()) == (value or -30)
        assert (f"“{typed}” is not a number" in page.locator("nn-playground").inner_text()) == (
            not value
        )


def test_the_wheel_leaves_a_field_alone_and_the_arrow_keys_step_it(lab, visit):
    page = visit(lab.url)
    bias(page).click()
    page.mouse.wheel(0, 100)
    page.wait_for_function("scrollY > 0")
    assert weights(page) == [[[-30, 20, 20]]]
    bias(page).press("ArrowUp")
    assert weights(page) == [[[-29, 20, 20]]]


def test_a_vertical_swipe_scrolls_and_a_sideways_one_or_a_tap_slides(lab, visit):
    page = visit(lab.url, **PHONE)
    slider = page.get_by_role("slider", name="y: bias")
    slider.scroll_into_view_if_needed()
    swipe(page, slider, -40, 3)
    (((dragged, _, _),),) = weights(page)
    assert -30 < dragged < 0
    slider.tap(position={"x": 0.8 * slider.bounding_box()["width"], "y": 12})
    page.wait_for_function("document.querySelector('nn-playground').state.thetas[0][0][0] > 0")
    before, top = weights(page), page.evaluate("scrollY")
    swipe(page, slider, 12, -120)
    page.wait_for_function(f"scrollY > {top}")
    assert weights(page) == before


@pytest.mark.parametrize("screen", [(360, 640), (740, 360), (1280, 720)])
@pytest.mark.parametrize("name", ["square", "half-adder"])
def test_the_score_and_the_map_stay_in_view_at_every_field(lab, visit, name, screen):
    page = visit(f"{lab.url}gallery/lab/{name}/", has_touch=True)
    page.set_viewport_size(dict(zip(("width", "height"), screen, strict=True)))
    fields = page.locator("[role=spinbutton][data-weight]").all()
    for field in (fields[-1], fields[len(fields) // 2], fields[0]):
        field.evaluate("field => field.scrollIntoView({block: 'end'})")
        for element in (field, page.get_by_role("status"), page.locator(".nn-plot > svg").first):
            assert is_uncovered(element)


@pytest.mark.parametrize("name", ["lab/half-adder", "lab/square", "lab/three-classes", "crowded"])
def test_a_phones_maps_have_readable_labels_and_whole_titles(lab, visit, name):
    page = visit(f"{lab.url}gallery/{name}/", **PHONE)
    for height in (640, 900):
        page.set_viewport_size({"width": 360, "height": height})
        assert page.evaluate(SMALL_OR_CUT) == []


def test_the_inputs_sliders_and_the_map_reach_a_round_end(lab, visit):
    page = visit(f"{lab.url}gallery/picnic/")
    for name in ("sun", "wind"):
        page.get_by_role("slider", name=name, exact=True).press("End")
    assert "=−2+6⋅1−4⋅1=0" in page.locator("nn-playground .nn-unit").text_content()
    probe, frame = (
        page.locator(f"nn-playground {part}").bounding_box()
        for part in (".nn-probe", "rect.nn-frame")
    )
    assert probe["y"] > frame["y"]


@pytest.mark.parametrize("name", ["half-adder", "multiplexer", "square", "three-classes"])
def test_an_exercise_is_done_in_a_page_opened_from_a_folder(lab, visit, cli, tmp_path, name):
    page = visit((lab.folder / f"gallery/lab/{name}/index.html").as_uri(), **PHONE)
    exercise, download = (
        SHIPPED / "lab" / f"{name}.yaml",
        page.get_by_role("button", name="Download my answer"),
    )
    handed_in = tmp_path / "answers/Mina"
    handed_in.mkdir(parents=True)
    starter = saved(page, page.get_by_role("link", name=f"{name}-starter.yaml"), tmp_path)
    blank = saved(page, download, tmp_path / "blank")
    assert (blank.name, blank.read_bytes()) == (exercise.name, starter.read_bytes())
    assert cli("check", blank, "--against", starter).status == 1
    solution = [layer.theta.tolist() for layer in nnspec.load(exercise).network.layers]
    page.locator("nn-playground:defined").evaluate(SET, solution)
    outcome = "Solved!" if name == "half-adder" else "Not fully checked"
    assert page.get_by_role("status").inner_text().endswith(outcome)
    mine = saved(page, download, tmp_path)
    assert [cli("check", mine, "--against", spec).status for spec in (starter, exercise)] == [0, 0]
    assert f"check {mine.name} --against {starter.name}" in page.locator("footer code").inner_text()
    # She hands in both files as they came, and the blank one is not taken for her answer.
    for file in (mine, starter):
        shutil.copy(file, handed_in)
    marked = cli("check", handed_in.parent, "--against", SHIPPED / "lab")
    assert re.search(rf"(?m)^Mina +{name} +{name}\.yaml +[23] ", marked.out)


def test_an_exercise_hands_out_its_data_and_draws_some_of_it(lab, visit, cli, tmp_path):
    page = visit(f"{lab.url}gallery/sums/")
    starter, rows = (saved(page, link, tmp_path) for link in page.locator("a[download]").all())
    assert len(rows.read_bytes().splitlines()) == 1 + 60_000
    assert page.locator(".nn-plot .nn-point").count() > 100
    page.locator("nn-playground:defined").evaluate(SET, [[[0, 1, 1]] * 4, [[0, 1, 0, 0, 0]]])
    assert page.get_by_role("status").inner_text() == "Not fully checked"
    mine = saved(page, page.get_by_role("button", name="Download my answer"), tmp_path, "mine.yaml")
    assert cli("check", mine, "--against", starter).status == 0
