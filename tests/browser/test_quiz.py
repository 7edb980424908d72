"""The `quiz` view's script: held to Python, and used as a student does."""

from itertools import pairwise

import numpy as np
import pytest
from markdown import markdown

from nnspec.engine.activations import ACTIVATIONS
from nnspec.engine.layer import Layer
from nnspec.quiz.routes import COMMON, named
from nnspec.site.views.export import layer_data
from tests.quiz.pencil import activate, spec_text, to_places, work_out

SIZES = (2, 2, 3)
SIGMOIDS = ["sigmoid", "sigmoid"]
TWO = to_places(2)
PHONE = {"width": 360, "has_touch": True, "is_mobile": True}
WIDE_DIGITS = str.maketrans("0123456789.-", "０１２３４５６７８９。－")


class Quiz:
    def __init__(self, page, activations):
        self.page = page
        self.activations = activations

    def givens(self):
        cells = self.page.locator("[data-given]").all_inner_texts()
        numbers = iter([float(cell.replace("−", "-")) for cell in cells])
        x = [next(numbers) for _ in range(SIZES[0])]
        thetas = []
        for inputs, units in pairwise(SIZES):
            thetas.append([[next(numbers) for _ in range(1 + inputs)] for _ in range(units)])
        return x, thetas

    def solved(self, **way):
        return work_out(*self.givens(), self.activations, rounded=TWO, **way)

    def field(self, gap):
        return self.page.locator(f'[data-gap="{gap}"] input')

    def answer(self, gap, text):
        """Types into a gap such as "z 0 1", and gives the remark on it."""
        self.field(gap).fill(str(text))
        self.field(gap).press("Enter")
        return self.page.inner_text(f'[data-gap="{gap}"] .nn-remark')

    def fill(self, passed):
        """Answers every gap, and gives their states in the same shape."""
        for j, (z, a) in enumerate(passed):
            for step, values in (("z", z), ("a", a)):
                for i, value in enumerate(values):
                    self.field(f"{step} {j} {i}").fill(str(value))
        self.page.keyboard.press("Enter")
        pairs = self.page.eval_on_selector_all(
            ".nn-gap", "gaps => gaps.map(gap => [gap.dataset.gap, gap.dataset.state])"
        )
        return dict(pairs)


@pytest.fixture
def quiz(visit, write, tmp_path):
    """Opens a page from a folder."""

    def quiz(activations=SIGMOIDS, **options):
        write(spec_text(SIZES, activations, has_classes=True), "specs/it.yaml")
        html = markdown("```nnspec\nspec: it\nshow: quiz\n```", extensions=["nnspec.site"])
        head = '<!doctype html><meta charset="utf-8">'
        head += '<meta name="viewport" content="width=device-width">'
        page = visit(write(head + html, "page.html").as_uri(), **options)
        page.wait_for_selector("nn-quiz[data-ready]")
        return Quiz(page, activations)

    return quiz


def test_her_own_steps_are_those_of_the_catalogue(quiz, load_module):
    page = quiz().page
    load_module(page, "quiz/judge.js")
    random = np.random.default_rng(0)
    for g in ACTIVATIONS.values():
        layer = Layer(random.normal(size=(3, 3)), g)
        fed = random.normal(size=(1, 2))
        z = fed @ layer.weight.T + layer.bias.T
        sums, activations = page.evaluate(
            """([{theta, activation}, fed, z]) =>
                [module.ownSums(theta, activation, fed), module.ownActivations(activation, z)]""",
            [layer_data(layer), fed[0].tolist(), z[0].tolist()],
        )
        assert sums["right"] == pytest.approx(z[0])
        assert activations["right"] == pytest.approx(g.apply(z.T.copy())[:, 0])
        for name in COMMON:
            wrong_z, wrong_a = named(name).step(layer, fed)
            if name in sums:
                assert sums[name] == pytest.approx(wrong_z[0])
            else:
                assert activations[name] == pytest.approx(wrong_a[0])


def test_a_keyboard_solves_it_with_two_decimals(quiz):
    it = quiz()
    passed = it.solved(inner=TWO)
    it.field("z 0 0").focus()
    for z, a in passed:
        for pair in zip(z, a, strict=True):
            for value in pair:
                it.page.keyboard.type(f"{value}\n")
    assert it.page.locator(".nn-gap[data-state=right]").count() == 10
    assert it.page.inner_text("[role=status]") == ""

    outputs = passed[-1][1]
    it.page.keyboard.press("Space")
    for _ in range(outputs.index(max(outputs))):
        it.page.keyboard.press("ArrowRight")
    assert "Well done" in it.page.inner_text("[role=status]")


@pytest.mark.parametrize("activations", [SIGMOIDS, ["relu", "softmax"]], ids=str)
def test_one_slip_counts_once(quiz, activations):
    it = quiz(activations)
    x, thetas = it.givens()
    thetas[0][0][0] += 7.3  # she miscopies a bias
    passed = work_out(x, thetas, activations, rounded=TWO)
    states = it.fill(passed)
    assert states.pop("z 0 0") == "wrong"
    assert states["a 0 0"] == "follows"
    assert set(states.values()) == {"right", "follows"}

    outputs = passed[-1][1]
    it.page.get_by_role("radio").nth(outputs.index(max(outputs))).check()
    assert it.page.get_attribute("fieldset", "data-state") in ("right", "follows")
    assert it.page.inner_text("[role=status]") == ""


def test_a_mistake_is_named_also_after_another(quiz):
    it = quiz()
    (z, _), _ = it.solved(bias=0)
    assert it.answer("z 0 0", z[0]) == "You left out the bias."
    assert it.field("z 0 0").get_attribute("aria-invalid") == "true"
    assert "Multiply each weight" in it.answer("z 0 0", 0.77)
    assert "minus sign" in it.answer("a 0 0", TWO(activate("sigmoid", [-0.77])[0]))
    assert "Not yet" in it.answer("a 0 0", 0.6)
    assert "This step is right" in it.answer("a 0 0", 0.68)


def test_a_value_no_longer_follows_once_its_source_is_corrected(quiz):
    it = quiz()
    (z, _), _ = it.solved()
    it.answer("z 0 0", 0.01)
    assert "This step is right" in it.answer("a 0 0", 0.5)
    it.answer("z 0 0", z[0])
    assert it.page.get_attribute('[data-gap="a 0 0"]', "data-state") == "wrong"


def test_numbers_come_from_any_keyboard(quiz):
    it = quiz()
    (z, _), _ = it.solved()
    gap, typed = f"z 0 {z.index(min(z))}", f"{min(z):.2f}"
    assert typed.startswith("-")
    assert it.answer(gap, typed.replace("-", "−")) == "Right."
    assert it.answer(gap, f" {typed.translate(WIDE_DIGITS)} ") == "Right."
    assert "Type one number" in it.answer(gap, typed.replace(".", ","))
    assert it.field(gap).get_attribute("inputmode") is None


def test_a_finger_opens_the_working_and_asks_for_another(quiz):
    it = quiz(**PHONE)
    page = it.page
    first = it.givens()
    it.field("z 0 0").tap()
    page.keyboard.type("99")
    page.get_by_role("button", name="Show the working").tap()
    _, (_, outputs) = work_out(*first, SIGMOIDS)
    assert str(round(outputs[0], 4)) in page.inner_text('[data-gap="a 1 0"] .nn-working')
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    page.get_by_role("button", name="Another question").tap()
    assert "Question 2 of 12" in page.inner_text("nn-quiz")
    assert it.givens() != first
    assert it.field("z 0 0").input_value() == ""
    assert page.locator(".nn-working:visible").count() == 0
    assert set(it.fill(it.solved()).values()) == {"right"}


def test_paper_has_answers_only_if_she_opened_the_working(quiz):
    it = quiz()
    it.fill(it.solved())
    answers = it.page.locator(":is(.nn-gap input, .nn-remark, .nn-working):visible")
    it.page.emulate_media(media="print")
    assert answers.count() == 0
    it.page.emulate_media(media="screen")
    it.page.get_by_role("button", name="Show the working").click()
    it.page.emulate_media(media="print")
    assert it.page.locator(".nn-working:visible").count() == 11


def test_a_screen_reader_hears_each_gap_and_its_remark(quiz):
    it = quiz()
    it.answer("a 1 2", 7)
    field = it.page.get_by_role("textbox", name="a of unit 3 in layer 3")
    remark = it.page.locator(f"#{field.get_attribute('aria-describedby')}")
    assert remark.inner_text().startswith("Not yet")
    assert remark.get_attribute("aria-live") == "polite"
