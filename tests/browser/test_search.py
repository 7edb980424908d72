import pytest


@pytest.mark.parametrize(
    ("language", "query", "word"),
    [
        ("zh/", "前向传播", "前向传播"),
        ("zh/", "偏置", "偏置"),
        ("zh/", "同或", "同或"),
        ("ko/", "순전파", "순전파"),
        ("ko/", "순전파를", "순전파"),
        ("ko/", "편향은", "편향"),
        ("", "NOR", "nor"),
        ("", "propagation", "propagation"),
    ],
)
def test_search_leads_to_a_chapter_in_the_querys_language(site, visit, language, query, word):
    page = visit(site.url + language)
    page.locator(".md-search__input").click()
    page.keyboard.insert_text(query)  # as an input method does, with no key for each letter
    page.locator(f'.md-search-result__link[href^="{site.url}{language}notes/0"]').first.click()
    page.wait_for_url(f"{site.url}{language}notes/0*/**")
    assert word in page.locator("article.md-content__inner").inner_text().lower()


def test_the_english_column_is_not_indexed(site, visit):
    entries = visit(site.url).request.get(site.url + "search/search_index.json").json()["docs"]
    chapters = [entry for entry in entries if entry["location"].startswith(("zh/notes/", "ko/notes/"))]
    assert chapters
    assert [entry["location"] for entry in chapters if " of the " in entry["text"]] == []
