import re

import pytest
import yaml

from tests.notes.pages import CHAPTERS, DOCS, LANGUAGES, paragraphs, prose

ENTRIES = yaml.safe_load((DOCS / "glossary.yaml").read_text(encoding="utf-8"))
BY_ENGLISH = {entry["en"].lower(): entry for entry in ENTRIES}
_BOLD = re.compile(r"\*\*(.+?)\*\*")
_LONGEST_TERM = 2  # words; longer bold text is a sentence


def defined_in(paragraph):
    """The glossary's entry for each term that the paragraph sets in bold."""
    for term in _BOLD.findall(paragraph.lower()):
        if len(term.split()) <= _LONGEST_TERM:
            forms = [term, term.removesuffix("s"), term.removesuffix("es"), f"{term} layer"]
            known = [BY_ENGLISH[form] for form in forms if form in BY_ENGLISH]
            assert known, f"the glossary lacks {term}"
            yield known[0]


def test_terms_are_in_alphabetical_order_and_appear_once():
    assert [entry["en"].lower() for entry in ENTRIES] == sorted(BY_ENGLISH)


@pytest.mark.parametrize("language", LANGUAGES[1:])
@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_new_term_is_in_the_glossary_and_has_its_english_beside_it(chapter, language):
    for english, translated in zip(paragraphs(chapter), paragraphs(chapter, language), strict=True):
        for entry in defined_in(english):
            assert entry["en"] in translated


@pytest.mark.parametrize("entry", ENTRIES, ids=BY_ENGLISH)
def test_a_term_links_to_a_chapter_that_uses_it(entry):
    chapter = re.fullmatch(r"notes/(.*)\.md(#.*)?", entry["chapter"])[1]
    assert entry["en"].lower() in prose(chapter).lower()
