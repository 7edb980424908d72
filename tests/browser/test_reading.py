"""The columns, the two switches, and reading on paper or without JavaScript."""

import pytest

PAIR = "article > .nn-pair"


@pytest.fixture
def chapters(site):
    return sorted(f"notes/{folder.name}/" for folder in (site.folder / "notes").glob("0*"))


def boxes(page):
    pair = page.locator(PAIR).first
    return [pair.locator(f"> {part}").bounding_box() for part in (":first-child", "aside[lang=en]")]


@pytest.mark.parametrize("language", ["zh", "ko"])
def test_the_english_is_beside_on_a_desk_and_below_on_a_phone(site, visit, chapters, language):
    page = visit(f"{site.url}{language}/{chapters[0]}")
    assert page.locator("html").get_attribute("lang") == language
    translation, english = boxes(page)
    assert english["y"] == translation["y"]
    assert english["x"] > translation["x"] + translation["width"]
    page.set_viewport_size({"width": 360, "height": 900})
    translation, english = boxes(page)
    assert english["x"] == translation["x"]
    assert english["y"] > translation["y"] + translation["height"]


def test_the_switch_works_by_keyboard_and_is_remembered(site, visit, chapters):
    page = visit(f"{site.url}zh/{chapters[0]}")
    english = page.locator(".nn-original:visible")
    assert english.count() > 0
    page.get_by_role("switch", name="英文对照").press("Space")
    assert english.count() == 0
    page.goto(f"{site.url}ko/{chapters[-1]}")
    assert english.count() == 0
    page.get_by_role("switch", name="영어 원문").press("Space")
    page.go_back()
    english.first.wait_for()


@pytest.mark.parametrize("where", ["home", "chapter", "gallery/xnor/", "manual/publishing/"])
def test_the_language_switcher_keeps_the_page(site, visit, chapters, where):
    address = {"home": "", "chapter": chapters[0]}.get(where, where)
    page = visit(site.url + address)
    if where == "chapter":
        address += "#" + page.locator("article h2").first.get_attribute("id")
        page.goto(site.url + address)
    for language, prefix in [("zh", "zh/"), ("ko", "ko/"), ("en", "")]:
        page.locator(".md-select > button").focus()
        page.locator(f".md-select__link[hreflang={language}]").press("Enter")
        page.wait_for_url(lambda url, prefix=prefix: url == site.url + prefix + address)
        assert page.locator("html").get_attribute("lang") == language


@pytest.mark.parametrize("width", [360, 1440])
def test_the_language_switcher_keeps_the_section_scrolled_to(site, visit, chapters, width):
    page = visit(site.url + chapters[5], width=width)
    first, *_, last = page.locator("article h2").evaluate_all("headings => headings.map(h => h.id)")
    page.goto(f"{site.url}{chapters[5]}#{first}")
    page.evaluate("id => { document.getElementById(id).scrollIntoView(); scrollBy(0, 150) }", last)
    page.locator(".md-select > button").evaluate("button => button.focus({preventScroll: true})")
    page.locator(".md-select__link[hreflang=ko]").dispatch_event("click")
    page.wait_for_url(f"{site.url}ko/{chapters[5]}#{last}")


def test_a_narrow_windows_menu_is_tabbed_through_only_while_open(site, visit, chapters):
    page = visit(site.url + chapters[0], width=360)

    def tab_enters_the_menu():
        entered = []
        for _ in range(12):
            page.keyboard.press("Tab")
            entered.append(page.locator(".md-sidebar--primary :focus").count())
        return any(entered)

    assert not tab_enters_the_menu()
    button = page.locator("header label[for=__drawer]")
    button.press("Enter")
    page.locator(".md-sidebar--primary").wait_for()
    assert tab_enters_the_menu()
    page.keyboard.press("Escape")
    page.locator(".md-sidebar--primary").wait_for(state="hidden")
    assert button.evaluate("button => button === document.activeElement")


def test_the_notes_read_without_javascript(site, visit, chapters):
    page = visit(f"{site.url}zh/{chapters[0]}", java_script_enabled=False)
    assert page.locator("math").first.is_visible()
    page.get_by_role("switch", name="英文对照").uncheck()
    assert page.locator(".nn-original:visible").count() == 0
    answer = page.locator("details.success > :nth-child(2)").first
    assert not answer.is_visible()
    page.get_by_role("switch", name="打印时附上答案").check()
    page.emulate_media(media="print")
    assert answer.evaluate("answer => answer.checkVisibility()")


def test_answers_are_printed_only_when_asked_for(site, visit, chapters):
    page = visit(site.url + chapters[4])
    answers = page.locator("details.success > p:first-of-type")
    page.locator("details.success > summary").first.click()
    page.emulate_media(media="print")
    assert page.locator(".question:visible").count() > 0
    assert answers.locator("visible=true").count() == 0
    assert page.locator(".nn-switch:visible").count() == 0
    page.emulate_media(media="screen")
    page.get_by_role("switch", name="Print with answers").check()
    page.emulate_media(media="print")
    assert answers.evaluate_all("answers => answers.every(answer => answer.checkVisibility())")


def test_the_switch_alone_puts_the_working_of_a_quiz_on_paper(site, visit):
    page = visit(site.url + "notes/02-logistic-unit/")
    working = page.locator(".nn-working:visible")
    page.get_by_role("button", name="Show the working").click()
    page.emulate_media(media="print")
    assert working.count() == 0

    page.emulate_media(media="screen")
    page.get_by_role("button", name="Hide the working").click()
    page.get_by_role("switch", name="Print with answers").check()
    assert working.count() == 0
    page.emulate_media(media="print")
    assert working.count() == page.locator(".nn-working").count() > 0


def test_a_tag_stands_after_its_formula_at_any_width(publish, visit, write, tmp_path):
    write(
        "site_name: Tags\ntheme: {name: material, font: false}\nplugins: [nnspec-notes]",
        "mkdocs.yml",
    )
    write("# Tags\n\n\\[ " + "x + " * 20 + "y \\tag{3} \\]", "docs/index.md")
    page = visit(publish(tmp_path).url)
    for width in (1440, 360):
        page.set_viewport_size({"width": width, "height": 900})
        last, tag = (page.locator(name).last.bounding_box() for name in ("mi", "mtext"))
        assert last["x"] + last["width"] <= tag["x"] < last["x"] + width


def test_formulas_are_set_in_the_mathematics_font(site, visit, chapters):
    page = visit(site.url + chapters[0])
    loaded = """document.fonts.ready.then(
        fonts => [...fonts].filter(f => f.status == 'loaded').map(f => f.family))"""
    assert page.evaluate(loaded) == ["Latin Modern Math"]
