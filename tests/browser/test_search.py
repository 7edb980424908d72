import pytest


def search(page, query):
    """The addresses of the results."""
    page.locator(".nn-search-button").click()
    page.keyboard.insert_text(query)  # as an input method does, with no key for each letter
    page.locator(".nn-search [role=status]:not(:empty)").wait_for()
    return page.locator(".nn-search a").evaluate_all(
        "links => links.map(a => a.origin + a.pathname + a.hash)"
    )


@pytest.mark.parametrize(
    ("language", "query", "term", "chapter"),
    [
        ("", "XOR", "xor", "06"),
        ("", "NOR", "nor", "05"),
        ("", "Hidden  layers", "hidden-layer", "03"),
        ("zh/", "前向传播", "forward-propagation", "04"),
        ("zh/", "偏置", "bias", "02"),
        ("zh/", "偏置单元", "bias-unit", "02"),
        ("zh/", "同或", "xnor", "06"),
        ("zh/", "ＸＯＲ", "xor", "06"),
        ("zh/", "one-vs-all", "one-vs-all", "08"),
        ("ko/", "순전파를", "forward-propagation", "04"),
        ("ko/", "편향은", "bias", "02"),
        ("ko/", "은닉 층", "hidden-layer", "03"),
    ],
)
def test_the_term_comes_first_and_its_chapter_soon_after(
    site, visit, language, query, term, chapter
):
    found = [
        address.removeprefix(site.url) for address in search(visit(site.url + language), query)
    ]
    assert found[0] == f"{language}notes/glossary/#term-{term}"
    assert any(address.startswith(f"{language}notes/{chapter}") for address in found[:8])
    assert {address[:3] if address[:3] in ("zh/", "ko/") else "" for address in found} == {language}


@pytest.mark.parametrize("language", ["", "zh/", "ko/"])
def test_the_manual_is_found_without_leaving_the_language(site, visit, language):
    assert search(visit(site.url + language), "gh-deploy")[0].startswith(
        f"{site.url}{language}manual/publishing/"
    )


def test_a_chinese_phrase_is_tried_word_by_word(site, visit):
    assert search(visit(site.url + "zh/"), "权重神经网络")


@pytest.mark.parametrize("query", ["zzyzx", "(zzyzx[*\\", "<img src=zzyzx>", "龘靐"])
def test_what_no_page_holds_is_said_to_be_missing(site, visit, query):
    page = visit(site.url)
    assert search(page, query) == []
    assert page.locator(".nn-search p").inner_text() == "No matching documents"


def test_search_works_by_keyboard_and_marks_the_words(site, visit):
    page = visit(site.url, width=360)
    page.keyboard.press("/")
    page.keyboard.press("Escape")
    assert not page.locator(".nn-search").is_visible()
    second = search(page, "axon")[1]
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    page.wait_for_url(lambda url: url.replace("?h=axon", "") == second)
    assert page.evaluate("CSS.highlights.get('nn-found').size") > 0


def test_the_site_works_from_a_folder(site, visit):
    root = site.folder.as_uri()
    page = visit(f"{root}/index.html")
    page.locator(".md-select > button").focus()
    page.locator(".md-select__link[hreflang=zh]").click()
    page.wait_for_url(f"{root}/zh/index.html")
    search(page, "偏置")
    page.keyboard.press("Enter")
    page.wait_for_url(f"{root}/zh/notes/glossary/index.html?*#term-bias")
    page.locator(".md-sidebar--primary a[href*='05-gates']").click()
    page.wait_for_url(f"{root}/zh/notes/05-gates/index.html")
    assert page.locator("nn-playground:defined").count() > 0
