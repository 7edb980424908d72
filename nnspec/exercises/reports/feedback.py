"""A student's page of feedback. It needs no other file, and tells nothing of secret claims."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from nnspec.claims.claim import Result, Verdict
from nnspec.claims.evidence import AllRows, Box, OneRow, Robustness, Row, Scores
from nnspec.claims.expectations import OUTPUT
from nnspec.data.score_words import table_of_data
from nnspec.exercises.handed_out import HandedOut, handed_out
from nnspec.exercises.lab import Task
from nnspec.exercises.marking.judging import BLANK, Mark, State
from nnspec.exercises.marking.marks import NOT_MARKED, Marked, total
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
from nnspec.tasks import SizeLimit
from nnspec.words import listed

# The most that a page shows of each, for one exercise.
_ROWS_SHOWN = 5
_ROWS_WORKED_OUT = 2
_CLAIMS_LISTED = 10
_UNITS_WORKED_OUT = 12
_INPUTS_NAMED = 8
_LAYERS_DRAWN = 8

_INPUT_DIGITS = 9  # enough for a student to try that input again
# Every page has this, so that a later run knows which files it may replace.
OPENING = (
    '<meta charset="utf-8"><meta name="generator" content="nnspec">'
    '<meta name="viewport" content="width=device-width, initial-scale=1">'
)
# On a site, the theme's switch turns the views dark. Here the reader's own setting does.
_THEMES_SWITCH = re.compile(r"(?<=@media screen) {\s*:is\(\[data-md-color-scheme.*\)")
_COLOURS = {State.PASSED: "pass", State.FAILED: "fail", State.MISSING: "fail"}

_HandedOutFiles = dict[str, HandedOut]  # by the id of each claim


class Feedback:
    """Makes the pages of one class, in one language."""

    def __init__(self, language: str) -> None:
        self.say = Labels(language)
        views = _THEMES_SWITCH.sub(" and (prefers-color-scheme: dark) {", style_sheet())
        own_style = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
        self.style = Html(views + own_style)
        self._files: dict[Task, _HandedOutFiles] = {}

    def page(self, marked: Marked) -> bytes:
        say = self.say
        title = say("feedback_for", name=marked.student.name)
        sections = [_section(mark, self._files_of(mark.task), say) for mark in marked.marks]
        heading = tag("h1", title)
        body = tag("main", heading, _total(marked, say), sections, _unmarked(marked, say))
        head = Html(OPENING), tag("title", title), tag("style", self.style)
        page = tag("html", tag("head", head), tag("body", body), lang=say.language)
        return f"<!doctype html>{page}".encode(errors="replace")

    def _files_of(self, task: Task) -> _HandedOutFiles:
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
    if not names:
        return None
    return tag("p", say("files_not_marked", files=listed(names)), cls="aside")


def _section(mark: Mark, files: _HandedOutFiles, say: Labels) -> Html:
    public = [result for result in mark.results if not result.claim.secret]
    heading = tag("h2", say.text(mark.task.spec.title))
    facts = tag("p", _facts(mark, public, say), cls="facts")
    return tag("section", heading, facts, _explanation(mark, public, files, say))


def _facts(mark: Mark, public: list[Result], say: Labels) -> list[Html]:
    """The state, the points, how many claims hold, and which file was marked."""
    colour = "undecided" if mark.points is None else _COLOURS[mark.state]
    facts = [badge(colour, say(f"mark_{mark.state}"))]
    if mark.points is not None:
        points = say("points_of", n=figure(mark.points), total=figure(mark.task.points))
        facts.append(tag("span", points))
    if public:
        key = "claims_hold" if len(public) == len(mark.results) else "public_claims_hold"
        held = sum(1 for result in public if result)
        facts.append(tag("span", say(key, n=held, total=len(public))))
    if mark.answer:
        facts.append(tag("code", mark.answer.name))
    return facts


def _explanation(
    mark: Mark, public: list[Result], files: _HandedOutFiles, say: Labels
) -> Iterator[Content]:
    if mark.points is None:
        yield tag("p", say(f"why_{mark.doubt or mark.state}"))
    if mark.state is State.BROKEN:
        for place, message in mark.problems[:_CLAIMS_LISTED]:
            without_folder = place._replace(file=Path(place.file.name))
            yield tag("pre", f"{without_folder}: {message}", lang="en")
    if not mark.spec:
        return
    words = Wording(mark.spec, say)
    failed = [result for result in public if not result]
    claims = [_claim(result, files, words) for result in failed[:_CLAIMS_LISTED]]
    secrets_missed = [result for result in mark.results if result.claim.secret and not result]
    if any(result.verdict is not Verdict.UNDECIDED for result in secrets_missed):
        claims.append(tag("li", badge("fail", say("secret_failed"))))
    if claims:
        yield tag("ul", claims, cls="claims")
    if len(mark.spec.network.layers) <= _LAYERS_DRAWN:
        yield _figure(diagram(mark.spec, say))
    # A claim with `fails` is missed by being met, so it has no wrong rows.
    with_wrong_rows = [result for result in failed if not result.claim.fails]
    yield from _wrong_rows(with_wrong_rows, files, words)


def _claim(result: Result, files: _HandedOutFiles, words: Wording) -> Html:
    """One item in the list of failed claims."""
    say = words.say
    claim = result.claim
    claim_words = words_for(claim)
    if claim.id in files:
        name = files[claim.id].claim_name(claim, say)
    else:
        name = claim_words.name(claim, say)
    details = [*claim_words.sentences(result, words), *on_purpose(claim.fails, say)]
    if isinstance(claim, SizeLimit):
        hidden = words.spec.network.hidden_units
        name = ""
        details = [say("too_many_units", n=hidden, most=claim.hidden_units)]
    elif claim.id == BLANK:
        name = ""
        details = [say("all_zero")]
    elif isinstance(result.evidence, OneRow) and not name:
        name = _input_text(words, Line([*result.rows]))
    elif isinstance(result.evidence, Box) and not name:
        details.append(say("range"))
    colour = "undecided" if result.verdict is Verdict.UNDECIDED else "fail"
    verdict = badge(colour, say(verdict_key(result)))
    label = tag("code", name) if name else None
    return tag("li", verdict, " ", label, " ", say("comma").join(details))


def _wrong_rows(failed: list[Result], files: _HandedOutFiles, words: Wording) -> Iterator[Content]:
    """Tables of the inputs where the network is wrong, and the sums for the first of them."""
    say = words.say
    lines = _lines_by_input(failed)[:_ROWS_SHOWN]
    tables = []
    if lines:
        tables.append(_table(table_of_rows(words, lines), say))
    for result in failed[:_CLAIMS_LISTED]:
        if isinstance(result.evidence, Scores | Robustness) and result.rows:
            tables.append(_rows_of_file(result.evidence, files.get(result.claim.id), words))
    ranges = [result for result in failed if isinstance(result.evidence, Box)]
    tables += [_table(table, say) for table in tables_of(ranges[:_ROWS_SHOWN], words)]
    if tables:
        yield tag("h3", say("where_wrong"))
        yield tables

    for result in failed:
        if result.rows and not isinstance(result.evidence, OneRow | AllRows):
            lines.append(Line([result.rows[0]]))
    for line in lines[:_ROWS_WORKED_OUT]:
        yield from _worked_out(words, line)


def _lines_by_input(failed: list[Result]) -> list[Line]:
    """The wrong rows of cases and truth tables. Rows with the same input share a line."""
    by_input: dict[bytes, list[Row]] = defaultdict(list)
    for result in failed:
        if isinstance(result.evidence, OneRow | AllRows):
            for row in result.rows:
                by_input[row.input.tobytes()].append(row)
    return [Line(rows) for rows in by_input.values()]


def _rows_of_file(evidence: Scores | Robustness, file: HandedOut | None, words: Wording) -> Html:
    caption = None
    if file:
        evidence = file.renumbered(evidence)
        caption = tag("p", words.say("rows_of_file", file=file.name))
    table = table_of_data(words, evidence, evidence.rows[:_ROWS_SHOWN])
    return join(caption, _table(table, words.say))


def _table(table: Table, say: Labels) -> Html:
    return _figure(table_html(table, say, say("where_wrong")))


def _worked_out(words: Wording, line: Line) -> Iterator[Html]:
    """Every unit's sum where they are few, and else those of the outputs that are wrong."""
    if not line.row.trace.finite[0]:
        return
    layers = words.spec.network.layers
    units = [(j, i) for j, layer in enumerate(layers) for i in range(layer.units)]
    missed = set()
    for expected in line.values:
        if expected.unit.layer == OUTPUT and line.missed(expected):
            missed.add((len(layers) - 1, expected.unit.position))
    if len(units) > _UNITS_WORKED_OUT:
        units = sorted(missed)[:_UNITS_WORKED_OUT]

    sums: list[Html] = []
    for layer, position in units:
        sums += _sums(words, line, layer, position, is_missed=(layer, position) in missed)
    if sums:
        yield tag("h3", words.say("worked_out", input=_input_text(words, line)))
        yield tag("dl", sums)


def _sums(words: Wording, line: Line, layer: int, position: int, is_missed: bool) -> list[Html]:
    """One unit's name, its sum and its value."""
    layers = words.spec.network.layers
    trace = line.row.trace
    a = trace.a[layer][0, position]
    claimed = line.on(OUTPUT, position) if layer == len(layers) - 1 else []
    shown = beside_verdict(figure(a), a, claimed, is_missed)
    activation = words.say.activation(layers[layer].activation.name)
    value = tag("span", f"{activation} → {shown}", cls="missed" if is_missed else None)
    name = tag("dt", words.names[layer + 1][position].html())
    return [
        join(name, tag("dd", tag("span", typeset(text)), value))
        for text in arithmetic(trace, layer, position)
    ]


def _input_text(words: Wording, line: Line) -> str:
    named = zip(words.names[0], line.row.input, strict=True)
    values = [f"{name} = {figure(x, _INPUT_DIGITS)}" for name, x in named]
    return listed(values, _INPUTS_NAMED)


def _figure(content: Html) -> Html:
    return tag("figure", content, cls="nn-view")
