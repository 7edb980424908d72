"""The `quiz` view. It shows the first question, and site/assets/quiz.js brings in the others."""

from typing import Any

from nnspec.mistakes.catalogue import Mistake
from nnspec.present.labels import Labels
from nnspec.present.markup import Html, for_script, note, scrolling, tag
from nnspec.present.wording import Name
from nnspec.quiz.generator import questions_of
from nnspec.quiz.question import Gap, NoQuestions, Question
from nnspec.quiz.routes import COMMON, Step, named
from nnspec.quiz.statement import Statement, numeral
from nnspec.site.views.export import layer_data
from nnspec.site.views.scene import Scene

QUESTIONS = 12  # more than a reader works out at one sitting, and still light to load

# The labels that the script writes.
_WORDS = (
    "quiz_right",
    "quiz_follows",
    "quiz_carried",
    "quiz_wrong_z",
    "quiz_wrong_a",
    "quiz_not_a_number",
    "quiz_count",
    "quiz_solved",
    "quiz_show",
    "quiz_hide",
)


def quiz(scene: Scene) -> Html:
    seed = scene.request.seed
    try:
        questions = scene.checked.remember(  # all languages share them
            ("quiz", seed), lambda: questions_of(scene.spec, QUESTIONS, seed)
        )
    except NoQuestions as reason:
        raise scene.refuse("quiz", str(reason)) from None

    say = scene.say
    statement = Statement(scene.spec, say, Name.html)
    first = questions[0]
    count = say("quiz_count", n=1, total=len(questions))
    return tag(
        "nn-quiz",
        tag("p", tag("b", count, data_part="count", tabindex=-1), " ", statement.task()),
        _inputs(statement, first),
        [_layer(statement, first, j) for j in range(len(first.layers))],
        _class_choice(statement) if statement.classes else None,
        _buttons(say),
        tag("noscript", note(say("quiz_needs_script"))),
        role="group",
        aria_label=say("quiz_of", title=scene.title),
        data_model=for_script(_model(statement, questions)),
    )


def _inputs(statement: Statement, question: Question) -> Html:
    inputs = []
    for symbol, value in zip(statement.sources(0), question.x, strict=True):
        inputs.append(tag("span", symbol, " = ", tag("b", numeral(value), data_given=True)))
    return tag("div", inputs, cls="nn-given")


def _layer(statement: Statement, question: Question, j: int) -> Html:
    heading = statement.heading(j)
    theta = question.layers[j].theta
    cells = [[tag("td", numeral(weight), data_given=True) for weight in row] for row in theta]
    matrix = scrolling(statement.matrix(j, cells, "nn-matrix"), label=heading)
    units = range(len(theta))
    if statement.layers[j].activation.couples:  # no a can be found before every z
        gaps = [_gap(statement, step, j, i) for step in ("z", "a") for i in units]
    else:
        gaps = [_gap(statement, step, j, i) for i in units for step in ("z", "a")]
    return tag(
        "div",
        tag("p", tag("b", heading), " ", tag("span", statement.formula(j))),
        matrix,
        tag("div", gaps, cls="nn-gaps"),
        cls="nn-asked",
    )


def _gap(statement: Statement, step: Step, j: int, i: int) -> Html:
    field = tag(
        "input",
        type="text",  # the keypads for numbers have no minus on many phones
        aria_label=_spoken(statement, step, j, i),
        enterkeyhint="next",
        autocomplete="off",
        autocapitalize="off",
        spellcheck="false",
    )
    label = statement.label(step, j, i)
    return tag(
        "div",
        tag("label", tag("span", label, " ="), field),
        tag("span", cls="nn-remark", aria_live="polite"),
        tag("p", label, " ", tag("span"), cls="nn-working"),
        cls="nn-gap",
        data_gap=f"{step} {j} {i}",
    )


def _spoken(statement: Statement, step: Step, j: int, i: int) -> str:
    if len(statement.layers) == 1 and statement.layers[0].units == 1:
        return step
    return statement.say("quiz_gap", step=step, unit=i + 1, layer=j + 2)


def _class_choice(statement: Statement) -> Html:
    options = []
    for name in statement.classes:
        options.append(tag("label", tag("input", type="radio", autocomplete="off"), name))
    return tag(
        "fieldset",
        tag("legend", tag("b", statement.say("quiz_which")), " ", statement.class_rule()),
        tag("div", options),
        tag("span", cls="nn-remark", aria_live="polite"),
        tag("p", tag("span"), cls="nn-working"),
    )


def _buttons(say: Labels) -> Html:
    return tag(
        "p",
        tag("button", say("quiz_show"), type="button", data_action="working"),
        tag("button", say("quiz_another"), type="button", data_action="another"),
        tag("span", data_part="solved", role="status"),
        cls="nn-quiz-buttons",
    )


def _model(statement: Statement, questions: list[Question]) -> dict[str, Any]:
    """What the script is told."""
    say = statement.say
    gaps = [gap for question in questions for asked in question.layers for gap in asked.z + asked.a]
    mistakes = list(dict.fromkeys(slip.mistake for gap in gaps for slip in gap.slips))
    layers = []
    for layer in statement.layers:
        suited = [name for name in COMMON if named(name).suits(layer)]
        layers.append(
            {
                "activation": layer_data(layer)["activation"],
                "couples": layer.activation.couples,
                "common": {name: statement.mistake(named(name)) for name in suited},
            }
        )
    return {
        "layers": layers,
        "decision": statement.decision()._asdict(),
        "mistakes": [statement.mistake(mistake) for mistake in mistakes],
        "questions": [_question_data(statement, question, mistakes) for question in questions],
        "classHint": statement.class_hint(),
        "words": {key: say.template(key) for key in _WORDS},
    }


def _question_data(
    statement: Statement, question: Question, mistakes: list[Mistake]
) -> dict[str, Any]:
    layers = []
    for j, asked in enumerate(question.layers):
        working = statement.working(question, j)
        z = [_gap_data(gap, unit.z, mistakes) for gap, unit in zip(asked.z, working, strict=True)]
        a = [_gap_data(gap, unit.a, mistakes) for gap, unit in zip(asked.a, working, strict=True)]
        layers.append({"theta": asked.theta, "z": z, "a": a})
    data: dict[str, Any] = {"x": question.x, "layers": layers}
    if question.winner is not None:
        data["winner"] = [question.winner, statement.winner(question.winner)]
    return data


def _gap_data(gap: Gap, working: str, mistakes: list[Mistake]) -> list[Any]:
    """As lists, since keys would double the weight of the page."""
    slips = []
    for slip in gap.slips:
        slips.append([slip.value, slip.margin, mistakes.index(slip.mistake), int(slip.is_carried)])
    return [gap.value, gap.margin, slips, working]
