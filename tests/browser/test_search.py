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
        ("", "decision boundaries", "decision-boundary", "01"),
        ("", "weight matrices", "weight-matrix", "03"),
        ("", "one-vs-rest", "one-vs-all", "08"),
        ("zh/", "正向传播", "forward-propagation", "04"),
        ("ko/", "편향이라는", "bias", "02"),
        ("ko/", "바이어스", "bias", "02"),
        ("ko/", "정확도는", "accuracy", "09"),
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


@pytest.mark.parametrize(
    ("language", "term", "queries"),
    [
        ("", "forward propagation", ["forward propogation", "what is froward propagation"]),
        ("", "hidden layer", ["hiden layers"]),
        ("zh/", "前向传播", ["前项传播", "什么是前项传播", "正项传播", "qianxiangchuanbo"]),
        ("zh/", "异或", ["亦或"]),
        ("zh/", "混淆矩阵", ["混肴矩阵"]),
        ("ko/", "순전파", ["순전퍄", "순전퍄를", "순전ㅍ", "tnswjsvk"]),
    ],
)
def test_when_nothing_matches_the_nearest_term_is_offered(site, visit, language, term, queries):
    page = visit(site.url + language)
    search(page, "bias")
    for query in queries:
        page.locator(".nn-search input").fill(query)
        assert page.locator(".nn-search p").inner_text().endswith(term), query
        assert page.locator(".nn-search b").first.inner_text() == term


def test_every_name_finds_its_entry(site, visit):
    page = visit(site.url)
    search(page, "bias")
    not_found = """() => nnspecSections.flatMap(({terms, address}) => terms.filter(term => {
        const field = document.querySelector(".nn-search input");
        field.value = term;
        field.dispatchEvent(new Event("input"));
        return !document.querySelector(".nn-search a").href.endsWith(address.split("/").at(-1));
    }))"""
    assert page.evaluate("nnspecSections.flatMap(section => section.terms).length") > 500
    assert page.evaluate(not_found) == []


ANSWERS = """\
# Home

## First {#first}

??? success "Answer"

    A walrus.

## Second {#second}

!!! question "The question"

    ??? success "Answer"

        The penguin.

    ??? success "Answer"

        A walrus, but only one word.

    ??? success "Answer"

        ??? note "More"

            The walrus.
"""


@pytest.fixture
def answers(publish, write, tmp_path):
    settings = "site_name: A\ntheme: {name: material, font: false}\nplugins: [search, nnspec-notes]"
    write(settings, "mkdocs.yml")
    write(ANSWERS, "docs/index.md")
    return publish(tmp_path)


def test_a_hit_opens_its_own_answer_and_no_other(answers, visit):
    page = visit(answers.url)
    assert search(page, "the walrus") == [answers.url + "#second"]
    page.keyboard.press("Enter")
    page.get_by_text("The walrus.", exact=True).wait_for()
    assert page.locator("details[open]").count() == 2  # the answer, and the note inside it


def test_a_failed_load_says_so_and_is_tried_again(answers, browser):
    with browser.new_context() as context:
        page = context.new_page()
        page.route("**/search/en.js", lambda route: route.abort())
        page.goto(answers.url)
        assert search(page, "penguin") == []
        assert "could not be loaded" in page.locator(".nn-search p").inner_text()
        page.unroute("**/search/en.js")
        page.locator(".nn-search a").wait_for()
        assert page.locator(".nn-search p").inner_text() == "1 matching document"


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
