"""Questions as Moodle XML: each is of the type "Embedded answers (Cloze)", with a gap per value.

A gap is marked alone, and cannot see her other answers. So it lists the values that follow from
the known mistakes, and gives them half a mark. A full one would also reward a lucky wrong answer.
"""

from functools import lru_cache

from nnspec.mistakes.catalogue import Mistake
from nnspec.present.markup import Content, Html, join, tag
from nnspec.quiz.question import Gap, Question, Slip
from nnspec.quiz.statement import Statement
from nnspec.words import exact

_CARRIED_PERCENT = 50
_LONGEST_TITLE = 200  # a name in Moodle has 255 characters at most
_TABLE_CLASS = "table table-sm table-bordered w-auto text-center"  # its themes have Bootstrap

# In an author's words these could open a gap, a formula or a tag of one of Moodle's filters.
_LIVE_IN_TEXT = str.maketrans({sign: f"&#{ord(sign)};" for sign in "{}\\$["})
# In a gap, these would end a part of it, or be decoded too soon.
_LIVE_IN_GAP = str.maketrans({sign: f"&#{ord(sign)};" for sign in "{}~#"} | {"&": "&amp;"})


def moodle_xml(statement: Statement, questions: list[Question], seed: int) -> str:
    title = " ".join(statement.title.split())[:_LONGEST_TITLE]
    lines = ['<?xml version="1.0" encoding="UTF-8"?>', "<quiz>", _category(title)]
    digits = len(str(len(questions)))  # Moodle sorts by name
    for number, question in enumerate(questions, 1):
        name = f"{title} {seed}-{number:0{digits}}"
        lines.append(_question(statement, question, name))
    return "\n".join([*lines, "</quiz>", ""])


def _category(title: str) -> Html:
    name = title.strip("/ ").replace("/", "//") or "?"  # a single slash opens a subcategory
    path = tag("text", f"$course$/top/nnspec/{name}")
    return tag("question", tag("category", path), type="category")


def _question(statement: Statement, question: Question, name: str) -> Html:
    working = [[line, tag("br")] for line in statement.solution(question)]
    return tag(
        "question",
        "\n",
        tag("name", tag("text", name)),
        "\n",
        tag("questiontext", _html(_text(statement, question)), format="html"),
        "\n",
        tag("generalfeedback", _html(_paragraph(working)), format="html"),
        "\n",
        type="cloze",
    )


def _html(content: Content) -> Html:
    return tag("text", Html(f"<![CDATA[{join(content)}]]>"))


def _text(statement: Statement, question: Question) -> list[Html]:
    parts = [_paragraph(statement.task()), _paragraph(statement.inputs(question))]
    for j, asked in enumerate(question.layers):
        parts.append(_paragraph(tag("b", statement.heading(j)), tag("br"), statement.formula(j)))
        parts.append(statement.weights(question, j, _TABLE_CLASS))
        for i, (z, a) in enumerate(zip(asked.z, asked.a, strict=True)):
            z_gap = [statement.label("z", j, i), " = ", _numerical(statement, z)]
            a_gap = [statement.label("a", j, i), " = ", _numerical(statement, a)]
            parts.append(tag("p", z_gap, "\N{EM SPACE}", a_gap))
    if question.winner is not None:
        parts.append(_paragraph(statement.class_rule()))
        choice = _choice(statement, question.winner)
        parts.append(tag("p", statement.say("quiz_which"), " ", choice))
    return parts


def _paragraph(*content: Content) -> Html:
    """Text that Moodle shows as it is. Without `nolink`, "(y)" or "8-)" would become a picture."""
    inert = Html(join(content).translate(_LIVE_IN_TEXT))
    return tag("p", tag("span", inert, cls="nolink"))


def _numerical(statement: Statement, gap: Gap) -> Html:
    """The first alternative that matches is the one that counts."""
    alternatives = [f"={_within(gap)}#{_in_gap(statement.say('quiz_right'))}"]
    for slip in gap.slips:
        if slip.is_carried and _is_easy_guess(slip):
            continue
        percent = _CARRIED_PERCENT if slip.is_carried else 0
        feedback = _feedback(statement, slip.mistake, slip.is_carried)
        alternatives.append(f"%{percent}%{_within(slip)}#{feedback}")
    return _gap("NUMERICAL", alternatives)


@lru_cache  # a few texts fill thousands of gaps
def _feedback(statement: Statement, mistake: Mistake, is_carried: bool) -> str:
    words = statement.mistake(mistake)
    if is_carried:
        words = statement.say("quiz_carried", mistake=words)
    return _in_gap(words)


def _is_easy_guess(slip: Slip) -> bool:
    """These are the ends of most activations. A step has no other values at all."""
    return any(abs(slip.value - guess) <= slip.margin for guess in (-1, 0, 1))


def _choice(statement: Statement, winner: int) -> Html:
    alternatives = []
    for position, name in enumerate(statement.classes):
        mark = "=" if position == winner else "%0%"
        words = statement.say("quiz_right") if position == winner else statement.class_hint()
        alternatives.append(f"{mark}{_in_gap(name)}#{_in_gap(words)}")
    return _gap("MULTICHOICE", alternatives)


def _gap(kind: str, alternatives: list[str]) -> Html:
    return Html("{1:" + kind + ":" + "~".join(alternatives) + "}")


def _within(answer: Gap | Slip) -> str:
    """With the keyboard's minus, and a point."""
    return f"{exact(answer.value)}:{exact(answer.margin)}"


@lru_cache
def _in_gap(text: str) -> str:
    """Moodle decodes a gap's entities once, and then takes the result as HTML."""
    as_html = join(text).replace("&#x27;", "'")
    as_html = as_html.replace("\\", "&#92;")  # a backslash would hide the end of a part
    return as_html.translate(_LIVE_IN_GAP)
