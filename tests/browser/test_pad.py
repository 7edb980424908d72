"""The drawing pad, used as a reader uses it, and held to Python."""

import json

import numpy as np
import pytest
from markdown import markdown

import nnspec
from nnspec.data.habits import measures
from tests.browser.conftest import PROJECT

PHONE = {"width": 360, "has_touch": True, "is_mobile": True}
READ = "document.querySelector('nn-pad').read()"
NEXT_FRAME = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"


def arc(x, y, across, down, start, end):
    """Part of an ellipse. The angles are in turns, clockwise from the right."""
    angles = 2 * np.pi * np.linspace(start, end, 12)
    return list(zip(x + across * np.cos(angles), y + down * np.sin(angles), strict=True))


# Strokes in a square from 0 to 1. They are not those that the network was trained on.
DIGITS = {
    "0": [arc(0.5, 0.5, 0.3, 0.5, 0, 1)],
    "1": [[(0.55, 0), (0.45, 1)]],
    "2": [[*arc(0.5, 0.25, 0.28, 0.25, 0.5, 1.1), (0.2, 1), (0.85, 1)]],
    "3": [arc(0.45, 0.24, 0.28, 0.24, 0.58, 1.25) + arc(0.45, 0.74, 0.32, 0.26, 0.75, 1.42)],
    "4": [[(0.3, 0), (0.15, 0.6), (0.85, 0.6)], [(0.68, 0.1), (0.68, 1)]],
    "5": [[(0.8, 0), (0.28, 0), *arc(0.45, 0.7, 0.32, 0.3, 0.64, 1.4)]],
    "6": [arc(0.7, 0.7, 0.48, 0.7, 0.75, 0.5) + arc(0.5, 0.74, 0.28, 0.26, 0.5, -0.5)],
    "7": [[(0.15, 0), (0.85, 0), (0.4, 1)]],
    "8": [arc(0.5, 0.23, 0.25, 0.23, 0, 1), arc(0.5, 0.73, 0.3, 0.27, 0, 1)],
    "9": [[*arc(0.5, 0.25, 0.27, 0.25, 0, 1), (0.7, 1)]],
}


@pytest.fixture
def open_pad(visit, tmp_path):
    """A page with one pad, opened from a folder."""

    def open_pad(spec="digits-sturdy", specs=PROJECT / "specs", options="", **context):
        fence = f"```nnspec\nspec: {spec}\nshow: pad\n{options}\n```"
        html = markdown(
            fence,
            extensions=["nnspec.site"],
            extension_configs={"nnspec.site": {"specs": str(specs)}},
        )
        (tmp_path / "pad.html").write_text(
            f'<!doctype html><meta charset="utf-8">{html}', encoding="utf-8"
        )
        return visit((tmp_path / "pad.html").as_uri(), **context)

    return open_pad


def on_screen(page, strokes, size, corner):
    box = page.get_by_role("application").bounding_box()
    shares = (np.array(stroke) * size + corner for stroke in strokes)
    return [
        (stroke * [box["width"], box["height"]] + [box["x"], box["y"]]).tolist()
        for stroke in shares
    ]


def draw(page, strokes, size=0.8, corner=(0.1, 0.1)):
    for stroke in on_screen(page, strokes, size, corner):
        page.mouse.move(*stroke[0])
        page.mouse.down()
        for point in stroke[1:]:
            page.mouse.move(*point)
        page.mouse.up()
    page.evaluate(NEXT_FRAME)


def swipe(page, points):
    touch = page.context.new_cdp_session(page)
    for n, (x, y) in enumerate(points):
        kind = "touchMove" if n else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.evaluate(NEXT_FRAME)


def answer(page):
    return page.locator("nn-pad strong").inner_text()


def press(page, name):
    page.get_by_role("button", name=name).click()
    page.evaluate(NEXT_FRAME)


def inputs(page):
    return np.ravel(page.evaluate(f"{READ}.input"))


def shown(page):
    """How full each unit is drawn, and the text of each output."""
    units = page.locator("nn-pad [style*='--level']")
    levels = units.evaluate_all(
        "units => units.map(unit => +unit.style.getPropertyValue('--level'))"
    )
    return levels, page.locator("nn-pad dd").all_inner_texts()


@pytest.mark.parametrize(("size", "corner"), [(0.9, (0.05, 0.05)), (0.35, (0.6, 0.05))])
def test_a_digit_is_read_whether_large_and_thin_or_small_and_thick(open_pad, size, corner):
    page, read = open_pad(), []
    for strokes in DIGITS.values():
        draw(page, strokes, size, corner)
        read.append(answer(page))
        press(page, "Clear")
    assert read == list(DIGITS)
    assert answer(page) == "?"


def test_what_is_shown_is_what_the_engine_computes(open_pad):
    page = open_pad()
    draw(page, DIGITS["2"])
    trace = nnspec.load(PROJECT / "specs/digits-sturdy.yaml").network.trace(inputs(page)[None])
    levels, texts = shown(page)
    assert levels == pytest.approx(np.hstack(trace.a)[0], abs=0.0051)
    assert texts == [f"{a:.2f}" for a in trace.a[-1][0]]
    page.get_by_role("status").filter(has_text="read as 2").wait_for()


def test_the_script_measures_a_picture_as_python_does(open_pad, load_module):
    page, pictures = open_pad(), np.random.default_rng(0).random((20, 5, 7)) ** 16
    pictures[:, 2, 3] = 1
    load_module(page, "pad/prepare.js")
    script = "all => all.map(ink => module.measures({width: 7, height: 5, ink}))"
    found = page.evaluate(script, pictures.reshape(20, -1).tolist())
    for name, values in measures(pictures).items():
        assert [each[name] for each in found] == pytest.approx(values)


def test_a_drawing_gets_the_centre_the_height_and_the_strokes_of_the_data(open_pad, load_module):
    """As MNIST has them. A thin T, whose centre of mass is far from the middle of its box."""
    page, drawing = open_pad(), np.zeros((280, 280))
    drawing[10:18, 20:180] = drawing[10:200, 96:104] = 1
    usual = dict.fromkeys(["ink", "top", "wide", "slant"], (0, 1))
    usual |= {"x": (0.5, 0.5), "y": (0.5, 0.5), "tall": (0.6, 0.6), "stroke": (1.5, 2)}
    load_module(page, "pad/prepare.js")
    script = (
        "([ink, usual]) => [...module.tidied({width: 280, height: 280, ink}, 28, 28, usual).ink]"
    )
    found = measures(
        np.reshape(page.evaluate(script, [drawing.ravel().tolist(), usual]), (1, 28, 28))
    )
    assert [found[name][0] for name in ("x", "y", "tall")] == pytest.approx(
        [0.5, 0.5, 0.6], abs=1 / 28
    )
    assert 1.5 <= found["stroke"][0] <= 2


def test_a_test_picture_goes_in_as_it_is_and_can_be_changed(open_pad):
    page = open_pad()
    rows = np.loadtxt(
        PROJECT / "specs/digits/test.csv", delimiter=",", skiprows=1, encoding="utf-8"
    )
    press(page, "A picture of 8")
    before = inputs(page)
    assert [*before, 8] in rows.tolist()
    assert answer(page) == "8"
    press(page, "Eraser")
    draw(page, [[(0, 0.5), (1, 0.5)]])
    change = (inputs(page) - before).reshape(8, 8)
    assert change[3:5].sum() < 0
    assert not np.delete(change, [3, 4], axis=0).any()
    press(page, "Clear")  # which takes up the pen again, and tidies again
    draw(page, DIGITS["7"], 0.3)
    assert answer(page) == "7"


def test_the_keyboard_draws_and_clears(open_pad):
    page = open_pad()
    for key in ["Tab", *["ArrowLeft"] * 3, "Space", *["ArrowRight"] * 6, *["ArrowDown"] * 3]:
        page.keyboard.press(key)
    page.keyboard.down("ArrowDown")
    for key in ["ArrowLeft"] * 4:  # two keys at once
        page.keyboard.press(key)
    page.keyboard.up("ArrowDown")
    page.evaluate(NEXT_FRAME)
    assert answer(page) == "7"
    page.keyboard.press("Delete")
    page.evaluate(NEXT_FRAME)
    assert not inputs(page).any()


@pytest.mark.parametrize("order", ["rows", "columns"])
@pytest.mark.parametrize(("paper", "ink"), [(-1, 1), (255, 0)])
def test_any_pictures_will_do_and_their_place_is_kept_where_it_matters(
    open_pad, tmp_path, order, paper, ink
):
    """A bar at the left or the right of 6 by 9 pixels, for a network without bounded units."""
    bars = np.zeros((2, 6, 9))
    bars[0, 1:5, 1] = bars[1, 1:5, 7] = 1
    rows = paper + (ink - paper) * np.array(
        [bar.ravel("C" if order == "rows" else "F") for bar in bars]
    )
    halves = [
        np.indices((6, 9))[1].ravel("C" if order == "rows" else "F") // 5 == side for side in (0, 1)
    ]
    spec = {
        "inputs": 54,
        "classes": ["left", "right"],
        "standardize": {"mean": paper, "std": abs(ink - paper)},
        "layers": [
            {
                "theta": [[0, *(np.sign(ink - paper) * half).tolist()] for half in halves],
                "activation": "relu",
            },
            {"theta": [[0, 1, -1], [0, -1, 1]], "activation": "linear"},
        ],
        "cases": [
            {"input": row.tolist(), "class": c}
            for row, c in zip(rows, ["left", "right"], strict=True)
        ],
    }
    (tmp_path / "bars.yaml").write_text(json.dumps(spec), encoding="utf-8")
    page = open_pad("bars", tmp_path, f"picture: 6x9\norder: {order}")
    from_python = shown(page)
    press(page, "A picture of left")
    assert inputs(page) == pytest.approx(rows[0])
    assert shown(page) == from_python
    for x, side in [(0.1, "left"), (0.9, "right")]:
        press(page, "Clear")
        draw(page, [[(x, 0.2), (x, 0.8)]])
        assert answer(page) == side


def test_without_a_script_and_in_print_a_test_picture_is_read(open_pad):
    printed = open_pad()
    printed.emulate_media(media="print")
    for page in (open_pad(java_script_enabled=False), printed):
        assert answer(page) == "0"
        assert page.locator("nn-pad img:visible").count() == 2
        assert not page.locator("nn-pad :is(button, input):visible").count()


@pytest.mark.parametrize("language", ["", "zh/", "ko/"])
def test_a_finger_draws_on_the_sheet_and_scrolls_beside_it(site, visit, language):
    page = visit(f"{site.url}{language}notes/09-digits/", **PHONE)
    page.locator("nn-pad").evaluate("pad => pad.scrollIntoView({block: 'center'})")
    top = page.evaluate("scrollY")
    for stroke in on_screen(page, DIGITS["4"], 0.8, 0.1):
        swipe(page, stroke)
    assert (answer(page), page.evaluate("scrollY")) == ("4", top)
    swipe(page, on_screen(page, [[(1.2, y) for y in (0.9, 0.7, 0.5, 0.3)]], 1, 0)[0])
    page.wait_for_function(f"scrollY > {top}")
    assert answer(page) == "4"


def test_a_tap_after_a_quick_stroke_is_not_lost(site, visit):
    page = visit(f"{site.url}notes/09-digits/", **PHONE)
    page.locator("nn-pad").evaluate("pad => pad.scrollIntoView({block: 'center'})")
    for _ in range(4):
        swipe(page, on_screen(page, [[(0.5, n / 10) for n in range(1, 10)]], 1, 0)[0])
        assert answer(page) == "1"
        page.get_by_role("button", name="Clear").tap()
        page.wait_for_function("document.querySelector('nn-pad strong').textContent === '?'")


def test_tidy_up_is_on_again_after_back(open_pad):
    page = open_pad()
    press(page, "A picture of 8")
    assert not page.get_by_label("Tidy up").is_checked()
    page.goto("about:blank")
    page.go_back()
    page.evaluate(NEXT_FRAME)
    assert page.get_by_label("Tidy up").is_checked()


def test_the_themes_keys_do_not_reach_it_from_the_pad(open_pad):
    page = open_pad()
    page.evaluate("window.keys = []; addEventListener('keydown', event => keys.push(event.key))")
    for key in ("n", ".", "Escape"):
        page.get_by_role("application").press(key)
    assert page.evaluate("keys") == ["Escape"]
