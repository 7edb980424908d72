"""A student's page of feedback. It needs no other file, and tells nothing of secret claims."""

import re
from collections.abc import Iterator
from pathlib import Path

from nnspec.claims.claim import Result, Verdict
from nnspec.claims.evidence import AllRows, Box, OneRow, Robustness, Scores
from nnspec.claims.expectations import OUTPUT
from nnspec.data.score_words import table_of_data
from nnspec.exercises.exercise import SizeLimit
from nnspec.exercises.handed_out import HandedOut, handed_out
from nnspec.exercises.judging import BLANK, Mark, State
from nnspec.exercises.lab import Task
from nnspec.exercises.marks import NOT_MARKED, Marked, total
from nnspec.present.claim_words import tables_of, words_for
from nnspec.present.diagram import diagram
from nnspec.present.labels import Labels
from nnspec.present.lines import Line
from nnspec.present.markup import Content, Html, join, tag
from nnspec.present.misses import arithmetic
from nnspec.present.numbers import beside_verdict, figure, typeset
from nnspec.present.styles import style_sheet
from nnspec.present.table import Table, on_purpose, table_of_rows, verdict_key
from nnspec.present.table_html import badge, table_html
from nnspec.present.wording import Wording
from nnspec.words import listed

_ROWS_SHOWN = 5
_ROWS_WORKED_OUT = 2
_CLAIMS_LISTED = 10
_FEW_UNITS = 12
_LAYERS_DRAWN = 8
OPENING = (
    '<meta charset="utf-8"><meta name="generator" content="nnspec">'
    '<meta name="viewport" content="width=device-width, initial-scale=1">'
)
# On a site, the theme's switch turns the views dark. Here the reader's own setting does.
_THEMES_SWITCH = re.compile(r"(?<=@media screen) {\s*:is\(\[data-md-color-scheme.*\)")
_COLOURS = {State.PASSED: "pass", State.FAILED: "fail", State.MISSING: "fail"}

Files = dict[str, HandedOut]  # what an exercise hands out, by the id of each claim


class Feedback:
    """Makes the pages of one class, in one language."""

    def __init__(self, language: str) -> None:
        self.say = Labels(language)
        views = _THEMES_SWITCH.sub(" and (prefers-color-scheme: dark) {", style_sheet())
        self.style = Html(views + Path(__file__).with_suffix(".css").read_text(encoding="utf-8"))
        self._files: dict[Task, Files] = {}

    def page(self, marked: Marked) -> bytes:
        say = self.say
        title = say("feedback_for", name=marked.student.name)
        sections = [_section(mark, self._files_of(mark.task), say) for mark in marked.marks]
        body = tag("main", tag("h1", title), _total(marked, say), sections, _unmarked(marked, say))
        head = Html(OPENING), tag("title", title), tag("style", self.style)
        page = tag("html", tag("head", head), tag("body", body), lang=say.language)
        return f"<!doctype html>{page}".encode(errors="replace")

    def _files_of(self, task: Task) -> Files:
        if task not in self._files:
            self._files[task] = handed_out(task.spec)
        return self._files[task]


def _total(marked: Marked, say: Labels) -> Html:
    earned = figure(total(marked.points.values()))
    most = figure(total(mark.task.points for mark in marked.marks))
    waiting = [mark for mark in marked.marks if mark.points is None]
    if not waiting:
        return tag("p", say("points_of", n=earned, total=most), cls="total")
    if len(waiting) == len(marked.marks):
        return tag("p", say("no_points_yet"), cls="total")
    so_far = tag("p", say("points_so_far", n=earned, total=most), cls="total")
    return join(so_far, tag("p", say("not_final")))


def _unmarked(marked: Marked, say: Labels) -> Html | None:
    names = [file.name for file, note in marked.others.items() if note.startswith(NOT_MARKED)]
    return tag("p", say("files_not_marked", files=listed(names)), cls="aside") if names else None


def _section(mark: Mark, files: Files, say: Labels) -> Html:
    colour = "undecided" if mark.points is None else _COLOURS[mark.state]
    facts = [badge(colour, say(f"mark_{mark.state}"))]
    if mark.points is not None:
        points = say("points_of", n=figure(mark.points), total=figure(mark.task.points))
        facts.append(tag("span", points))
    if public := [result for result in mark.results if not result.claim.secret]:
        key = "claims_hold" if len(public) == len(mark.results) else "public_claims_hold"
        facts.append(tag("span", say(key, n=sum(map(bool, public)), total=len(public))))
    if mark.answer:
        facts.append(tag("code", mark.answer.name))
    heading = tag("h2", say.text(mark.task.spec.title))
    explanation = _explanation(mark, public, files, say)
    return tag("section", heading, tag("p", facts, cls="facts"), explanation)


def _explanation(mark: Mark, public: list[Result], files: Files, say: Labels) -> Iterator[Content]:
    if mark.points is None:
        yield tag("p", say(f"why_{mark.doubt or mark.state}"))
    if mark.state is State.BROKEN:
        for place, message in mark.problems[:_CLAIMS_LISTED]:
            yield tag("pre", f"{place._replace(file=Path(place.file.name))}: {message}", lang="en")
    if not mark.spec:
        return
    words, failed = Wording(mark.spec, say), [result for result in public if not result]
    claims = [_claim(result, files, words) for result in failed[:_CLAIMS_LISTED]]
    secrets_missed = [result for result in mark.results if result.claim.secret and not result]
    if any(result.verdict is not Verdict.UNDECIDED for result in secrets_missed):
        claims.append(tag("li", badge("fail", say("secret_failed"))))
    yield tag("ul", claims, cls="claims") if claims else None
    if len(mark.spec.network.layers) <= _LAYERS_DRAWN:
        yield _figure(diagram(mark.spec, say))
    yield from _wrong_rows([result for result in failed if not result.claim.fails], files, words)


def _claim(result: Result, files: Files, words: Wording) -> Html:
    say, claim = words.say, result.claim
    claim_words = words_for(claim)
    if claim.id in files:
        name = files[claim.id].claim_name(claim, say)
    else:
        name = claim_words.name(claim, say)
    details = [*claim_words.sentences(result, words), *on_purpose(claim.fails, say)]
    if isinstance(claim, SizeLimit):
        hidden = sum(words.spec.network.sizes[1:-1])
        name, details = "", [say("too_many_units", n=hidden, most=claim.hidden_units)]
    elif claim.id == BLANK:
        name, details = "", [say("all_zero")]
    elif isinstance(result.evidence, OneRow) and not name:
        name = _input_text(words, Line([*result.rows]))
    elif isinstance(result.evidence, Box) and not name:
        details.append(say("range"))
    shown = badge("undecided" if result.verdict is Verdict.UNDECIDED else "fail", say(verdict_key(result)))
    return tag("li", shown, " ", name and tag("code", name), " ", say("comma").join(details))


def _wrong_rows(failed: list[Result], files: Files, words: Wording) -> Iterator[Content]:
    say, by_input = words.say, dict[bytes, Line]()
    for row in (row for r in failed if isinstance(r.evidence, OneRow | AllRows) for row in r.rows):
        by_input.setdefault(row.input.tobytes(), Line([])).rows.append(row)
    lines = list(by_input.values())[:_ROWS_SHOWN]
    tables = [_table(table_of_rows(words, lines), say)] if lines else []
    for result in failed[:_CLAIMS_LISTED]:
        if isinstance(result.evidence, Scores | Robustness) and result.rows:
            tables.append(_rows_of_file(result.evidence, files.get(result.claim.id), words))
    ranges = [result for result in failed if isinstance(result.evidence, Box)]
    tables += [_table(table, say) for table in tables_of(ranges[:_ROWS_SHOWN], words)]
    if tables:
        yield tag("h3", say("where_wrong"))
        yield tables
    others = [Line([r.rows[0]]) for r in failed if r.rows and not isinstance(r.evidence, OneRow | AllRows)]
    for line in [*lines, *others][:_ROWS_WORKED_OUT]:
        if line.row.trace.finite[0] and (sums := list(_sums(words, line))):
            yield tag("h3", say("worked_out", input=_input_text(words, line)))
            yield tag("dl", sums)


def _rows_of_file(evidence: Scores | Robustness, file: HandedOut | None, words: Wording) -> Html:
    caption = None
    if file:
        evidence = file.renumbered(evidence)
        caption = tag("p", words.say("rows_of_file", file=file.name))
    table = table_of_data(words, evidence, evidence.rows[:_ROWS_SHOWN])
    return join(caption, _table(table, words.say))


def _table(table: Table, say: Labels) -> Html:
    return _figure(table_html(table, say, say("where_wrong")))


def _sums(words: Wording, line: Line) -> Iterator[Html]:
    """Every unit's sum where they are few, and else those of the outputs that are wrong."""
    trace, last = line.row.trace, len(words.names) - 2
    missed = {(last, e.unit.position) for e in line.values if e.unit.layer == OUTPUT and line.missed(e)}
    units = [(j, i) for j, names in enumerate(words.names[1:]) for i in range(len(names))]
    for j, i in units if len(units) <= _FEW_UNITS else sorted(missed)[:_FEW_UNITS]:
        for text in arithmetic(trace, j, i):
            g = words.say.activation(words.spec.network.layers[j].activation.name)
            a, is_missed = trace.a[j][0, i], (j, i) in missed
            claimed = line.on(OUTPUT, i) if j == last else []
            shown = beside_verdict(figure(a), a, claimed, is_missed)
            value = tag("span", f"{g} → {shown}", cls=is_missed and "missed")
            yield join(tag("dt", words.names[j + 1][i].html()), tag("dd", tag("span", typeset(text)), value))


def _input_text(words: Wording, line: Line) -> str:
    named = zip(words.names[0], line.row.input, strict=True)
    return listed((f"{name} = {figure(x, 9)}" for name, x in named), 8)


def _figure(content: Html) -> Html:
    return tag("figure", content, cls="nn-view")
