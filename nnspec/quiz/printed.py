"""Questions on paper: a sheet for each, and a key in a file of its own."""

from pathlib import Path

from nnspec.present.markup import Content, Html, tag
from nnspec.quiz.question import Question
from nnspec.quiz.statement import Statement

_HEAD = Html('<meta charset="utf-8"><meta name="viewport" content="width=device-width">')


def sheets(statement: Statement, questions: list[Question], seed: int) -> str:
    numbered = enumerate(questions, 1)
    body = [_sheet(statement, question, f"{seed}-{number}") for number, question in numbered]
    return _document(statement, statement.title, body)


def key(statement: Statement, questions: list[Question], seed: int) -> str:
    say = statement.say
    title = say("quiz_key", title=statement.title)
    numbered = enumerate(questions, 1)
    answers = [_answer(statement, question, f"{seed}-{number}") for number, question in numbered]
    body = [tag("h1", title), tag("p", say("quiz_margins")), tag("div", answers, cls="key")]
    return _document(statement, title, body)


def _document(statement: Statement, title: str, body: Content) -> str:
    style = Html(Path(__file__).with_suffix(".css").read_text(encoding="utf-8"))
    head = tag("head", _HEAD, tag("title", title), tag("style", style))
    page = tag("html", head, tag("body", tag("main", body)), lang=statement.say.language)
    return f"<!doctype html>{page}\n"


def _sheet(statement: Statement, question: Question, code: str) -> Html:
    say = statement.say
    header = tag(
        "header",
        tag("h1", statement.title),
        tag("p", say("quiz_question", code=code)),
        tag("p", say("quiz_name"), _blank(), cls="name"),
    )
    inputs = tag("p", statement.inputs(question), cls="inputs")
    layers = [_layer(statement, question, j) for j in range(len(question.layers))]
    parts = [header, tag("p", statement.task()), inputs, *layers]
    if statement.classes:
        parts.append(tag("p", statement.class_rule()))
        parts.append(tag("p", say("quiz_which"), _blank(), cls="name"))
    return tag("article", parts, cls="sheet")


def _layer(statement: Statement, question: Question, j: int) -> Html:
    blanks = []
    for i in range(statement.layers[j].units):
        blanks.append(tag("p", tag("span", statement.label("z", j, i), " ="), _blank()))
        blanks.append(tag("p", tag("span", statement.label("a", j, i), " ="), _blank()))
    return tag(
        "section",
        tag("h2", statement.heading(j), tag("small", statement.formula(j))),
        statement.weights(question, j, "theta"),
        tag("div", blanks, cls="blanks"),
    )


def _blank() -> Html:
    return tag("span", cls="blank")


def _answer(statement: Statement, question: Question, code: str) -> Html:
    lines = [tag("p", line) for line in statement.solution(question, with_margins=True)]
    return tag("section", tag("h2", statement.say("quiz_question", code=code)), lines)
