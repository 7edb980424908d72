"""The browser keeps the work on an exercise, and nothing that a reader does loses it."""

import shutil
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from markdown import markdown

expect = pytest.importorskip("playwright.sync_api").expect

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
GATE = "exercise: {{hidden_units: {hidden}}}\ninputs: [a, b]\nlogic: a {gate} b\n"
FENCE = "```nnspec\nspec: {}\n```\n\n"
CONFIG = """
site_name: Course
theme: material
plugins:
  - nnspec
  - i18n:
      reconfigure_material: false  # its links to the languages make Material ask for sitemaps
      languages: [{locale: en, name: English, default: true}, {locale: ko, name: 한국어}]
"""
BLOCKED = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("blocked", "SecurityError") },
})"""
FILL_STORAGE = """() => {
    for (let size = 2 ** 23, n = 0; size >= 1; n++) {
        try { localStorage.setItem(n, "x".repeat(size)) } catch { size = Math.floor(size / 2) }
    }
}"""


@pytest.fixture(scope="module")
def course(publish, tmp_path_factory):
    """Two exercises with one file name, on one page."""
    folder = tmp_path_factory.mktemp("course")
    files = {
        "mkdocs.yml": CONFIG,
        "specs/one/gate.yaml": GATE.format(hidden=0, gate="and"),
        "specs/two/gate.yaml": GATE.format(hidden=0, gate="or"),
        "docs/index.md": "# Lab\n\n" + FENCE.format("one/gate") + FENCE.format("two/gate"),
        "docs/twice.md": "# Twice\n\n" + 2 * FENCE.format("one/gate"),
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return publish(folder)


@pytest.fixture
def alone(write, tmp_path):
    """`alone(spec)` writes one page without the plugin, always at the same address."""

    def alone(spec):
        write(spec, "specs/gate.yaml")
        html = markdown(FENCE.format("gate"), extensions=["nnspec.site"])
        write(f'<!doctype html><meta charset="utf-8">{html}', "page.html")
        return (tmp_path / "page.html").as_uri()

    return alone


def playground(page, n=0):
    return page.locator("nn-playground:defined").nth(n)


def bias(page, n=0):
    return playground(page, n).locator("[role=spinbutton][data-weight='0 0 0']")


def press(page, name, n=0):
    playground(page, n).get_by_role("button", name=name, exact=True).click()


def link_to(page, n=0):
    press(page, "Copy link", n)
    playground(page, n).get_by_role("button", name="Copied").wait_for()
    return page.evaluate("navigator.clipboard.readText()")


def test_each_exercise_is_kept_for_every_page_and_language(course, visit):
    page = visit(course.url)
    bias(page, 0).fill("-30")
    bias(page, 1).fill("-10")
    assert page.url == course.url
    for path, kept in [("gallery/one/gate/", "-30"), ("ko/gallery/two/gate/", "-10"), ("", "-30")]:
        page.goto(course.url + path)
        expect(bias(page)).to_have_value(kept)


def test_another_course_on_the_same_host_has_its_own_work(course, visit):
    shutil.copytree(course.folder, course.folder.with_name("other"))
    page = visit(course.url)
    bias(page).fill("-30")
    page.goto(course.url.replace("/course/", "/other/"))
    expect(bias(page)).to_have_value("0")


def test_without_the_plugin_the_theme_tells_where_the_site_begins(visit, write, tmp_path):
    write(GATE.format(hidden=0, gate="and"), "specs/gate.yaml")
    html = markdown(FENCE.format("gate"), extensions=["nnspec.site"])
    bases = {"one/index.html": ".", "one/lab/index.html": "..", "two/index.html": "."}
    for name, base in bases.items():
        config = f'<script id="__config" type="application/json">{{"base": "{base}"}}</script>'
        write(f'<!doctype html><meta charset="utf-8">{html}{config}', name)
    first, same_site, other_site = ((tmp_path / name).as_uri() for name in bases)
    page = visit(first)
    bias(page).fill("-30")
    for url, kept in [(same_site, "-30"), (other_site, "0")]:
        page.goto(url)
        expect(bias(page)).to_have_value(kept)


def test_other_tabs_twins_and_the_page_before_follow(course, visit):
    page = visit(f"{course.url}twice/")
    tab = page.context.new_page()
    tab.goto(course.url)
    bias(page, 1).fill("-30")
    expect(bias(page, 0)).to_have_value("-30")
    expect(bias(tab)).to_have_value("-30")
    page.goto(course.url)
    bias(page).fill("-7")
    page.go_back()
    expect(bias(page)).to_have_value("-7")
    expect(bias(tab)).to_have_value("-7")


def test_a_link_carries_one_exercise_and_becomes_the_work_of_a_newcomer(course, visit):
    page = visit(f"{course.url}?nn.elsewhere=1_2_3", **CLIPBOARD)
    bias(page, 0).fill("-30")
    bias(page, 1).fill("-10")
    link = link_to(page, 1)
    assert parse_qs(urlsplit(link).query) == {"nn.gate.2": ["-10_0_0_1_0_0"]}
    other = visit(link)
    other.goto(course.url)
    assert [bias(other, n).input_value() for n in (0, 1)] == ["0", "-10"]


def test_a_link_replaces_her_own_work_only_if_she_says_so(course, visit):
    link = f"{course.url}?nn.gate=5_5_5_1_0_0"
    page = visit(course.url)
    bias(page).fill("-30")
    page.goto(link)
    expect(bias(page)).to_have_value("5")
    bias(page).fill("6")
    press(page, "Reset")
    press(page, "Back to my work")
    expect(bias(page)).to_have_value("-30")
    page.wait_for_url(course.url)

    page.goto(link)
    press(page, "Keep these instead")
    page.goto(course.url)
    expect(bias(page)).to_have_value("5")
    press(page, "Restore earlier weights")
    expect(bias(page)).to_have_value("-30")


def test_a_damaged_link_shows_her_own_work(course, visit):
    page = visit(course.url)
    bias(page).fill("-30")
    page.goto(f"{course.url}?nn.gate=5_5")
    expect(bias(page)).to_have_value("-30")
    expect(playground(page).get_by_role("alert")).to_contain_text("This link is damaged")


def test_reset_can_be_undone_later_and_undoing_loses_nothing(course, visit):
    page = visit(course.url)
    expect(page.get_by_role("button", name="Undo")).to_have_count(0)
    bias(page).fill("-30")
    press(page, "Reset")
    press(page, "Reset")
    page.reload()
    expect(bias(page)).to_have_value("0")
    bias(page).fill("4")
    press(page, "Undo reset")
    expect(bias(page)).to_have_value("-30")
    press(page, "Restore earlier weights")
    expect(bias(page)).to_have_value("4")


@pytest.mark.parametrize("fault", ["blocked", "full"])
def test_without_storage_she_is_told_and_the_address_keeps_the_work(alone, visit, fault):
    page = visit(alone(GATE.format(hidden=0, gate="and")))
    if fault == "blocked":
        page.add_init_script(BLOCKED)
    else:
        page.evaluate(FILL_STORAGE)
    page.reload()
    bias(page).fill("-30")
    expect(page.get_by_text("cannot save your work")).to_be_visible()
    page.reload()
    expect(bias(page)).to_have_value("-30")


@pytest.mark.parametrize("stored", ["{", "null", '{"state": {"thetas": [[["<b>"]]]}}'])
def test_a_damaged_record_gives_a_blank_exercise(alone, visit, stored):
    page = visit(alone(GATE.format(hidden=0, gate="and")))
    bias(page).fill("-30")
    page.evaluate("text => localStorage.setItem(localStorage.key(0), text)", stored)
    page.reload()
    expect(bias(page)).to_have_value("0")


def test_a_changed_exercise_is_scored_anew_or_starts_afresh(alone, visit):
    page = visit(alone(GATE.format(hidden=0, gate="and")) + "?nn.gate=-30_20_20_1_0_0")
    expect(page.get_by_role("status")).to_contain_text("Solved!")
    page.goto(alone(GATE.format(hidden=0, gate="or")))
    expect(page.get_by_role("status")).to_have_text("2 of 4 rows right")

    page.goto(alone(GATE.format(hidden=2, gate="xor")))
    expect(bias(page)).to_have_value("0")
    expect(page.get_by_text("[[[-30, 20, 20]]]")).to_be_visible()
    bias(page).fill("1")
    page.goto(alone(GATE.format(hidden=0, gate="and")))
    expect(bias(page)).to_have_value("-30")


@pytest.mark.parametrize(
    ("typed", "after"), [("-70", "-69"), ("1234.5", "1235.5"), ("0.25", "1.25")]
)
def test_a_slider_grows_to_fit_a_typed_weight(alone, visit, typed, after):
    page = visit(alone(GATE.format(hidden=0, gate="and")))
    slider = page.get_by_role("slider", name="y: bias")
    bias(page).fill(typed)
    slider.press("ArrowRight")
    expect(bias(page)).to_have_value(after)
    assert float(slider.input_value()) == pytest.approx(float(after), abs=0.5)
    press(page, "Reset")
    assert (slider.get_attribute("min"), slider.get_attribute("max")) == ("-40", "40")


def test_a_slider_grows_to_fit_a_typed_input(alone, visit):
    square = Path(__file__).parents[2] / "specs/lab/square.yaml"
    page = visit(alone(square.read_text(encoding="utf-8")))
    for typed in ("-7", "30"):
        page.get_by_role("spinbutton", name="x1", exact=True).fill(typed)
        expect(page.get_by_role("slider", name="x1", exact=True)).to_have_value(typed)


@pytest.mark.parametrize("key", ["n", "."])
def test_the_themes_keys_do_not_reach_it_from_a_playground(course, visit, key):
    page = visit(f"{course.url}twice/")
    page.evaluate("window.keys = []; addEventListener('keydown', event => keys.push(event.key))")
    page.get_by_role("button", name="Reset").first.press(key)
    page.locator("nn-playground .nn-legend").first.click()
    page.keyboard.press(key)
    page.keyboard.press("Escape")
    assert page.evaluate("keys") == ["Escape"]
