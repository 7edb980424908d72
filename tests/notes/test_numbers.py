"""The numbers that are typed in the notes, apart from the whole numbers 0 to 10 in prose.

Each is in a sum that is worked out here, or in a phrase of results/, or is a given of its chapter.
The translations must then hold the same numbers, paragraph by paragraph.
"""

import re
from math import comb

import pytest

from tests.notes.arithmetic import steps
from tests.notes.pages import CHAPTERS, FORMULA, LANGUAGES, filled_in, numbers, paragraphs, prose
from tests.notes.results import results
from tests.notes.results.xor import largest_noise

SMALL = {str(number) for number in range(11)}


def steps_in(chapter, language="en"):
    return [step for latex in FORMULA.findall(prose(chapter, language)) for step in steps(latex)]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("chapter", CHAPTERS)
def test_every_sum_is_right(chapter, language):
    found = steps_in(chapter, language)
    assert found
    assert [step for step in found if not step.holds()] == []


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_stated_results_follow_from_the_specs(chapter):
    text = prose(chapter)
    assert [phrase for phrase in results(chapter).phrases() if phrase not in text] == []


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_no_number_escapes_the_checks(chapter):
    text = prose(chapter)
    sums = [f"{step.left} {step.relation} {step.right}" for step in steps_in(chapter)]
    unchecked = list(prose(chapter, fill=lambda value: "#" * len(filled_in(value))))
    for phrase in [*sums, *results(chapter).phrases()]:
        for start in (at for at in range(len(text)) if text.startswith(phrase, at)):
            unchecked[start : start + len(phrase)] = " " * len(phrase)
    assert numbers("".join(unchecked)) - SMALL == results(chapter).GIVEN


@pytest.mark.parametrize("language", LANGUAGES[1:])
@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_translation_has_the_same_numbers(chapter, language):
    for english, translated in zip(paragraphs(chapter), paragraphs(chapter, language), strict=True):
        assert numbers(english) <= numbers(translated), translated
        assert numbers(translated) <= numbers(english) | SMALL, (
            translated
        )  # "layer one" may be "1층"


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_no_korean_particle_depends_on_a_value(chapter):
    """These change with the last sound of a number: 2는, but 3은."""
    particle = r"[은는을를가과와로으라나여예]|이(?!고|므로|면|어서|니|지만)"
    text = prose(chapter, "ko", fill=lambda value: "<value>")
    assert re.findall(rf"<value>[)$]*(?:{particle})", text) == []


@pytest.mark.parametrize(
    ("chapter", "computed", "rounded", "words"),
    [
        ("01-why-networks", comb(2501, 2) / 1e6, 3, ("three million", "三百万", "삼백만")),
        ("01-why-networks", comb(7501, 2) / comb(2501, 2), 9, ("nine times", "九倍", "아홉 배")),
        (
            "07-features",
            comb(2501, 2) / (25 * 2501 + 26),
            50,
            ("a fiftieth", "五十分之一", "오십분의 일"),
        ),
        ("09-digits", 10 * comb(66, 2) / (32 * 65 + 10 * 33), 9, ("nine times", "九倍", "아홉 배")),
    ],
)
def test_ratios_that_are_spelt_out(chapter, computed, rounded, words):
    assert round(computed) == rounded
    for language, phrase in zip(LANGUAGES, words, strict=True):
        assert phrase in prose(chapter, language)


def test_doubling_the_weights_of_xnor_withstands_no_more_noise():
    assert largest_noise(scale=2) == pytest.approx(largest_noise(), abs=0.005)


@pytest.mark.parametrize(
    "wrong",
    [
        r"z = -2 + 6 \cdot 0.8 = 2.9",
        r"g(2) \approx 0.87",
        r"g(4) \approx 1",
        r"\binom{101}{2} = 5,000",
        r"\begin{bmatrix} 1 & 2 \end{bmatrix} \begin{bmatrix} 3 \\ 4 \end{bmatrix} = 10",
    ],
)
def test_a_wrong_sum_is_caught(wrong):
    assert [step.holds() for step in steps(wrong)] == [False]
