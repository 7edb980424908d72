"""A page of feedback for each student, which needs no other file and tells nothing of secret claims."""

import re
from collections.abc import Iterator
from pathlib import Path

from nnspec.claims.claim import Result, Verdict
from nnspec.claims.evidence import AllRows, Box, OneRow, Robustness, Scores
from nnspec.claims.exercise import SizeLimit
from nnspec.claims.expectations import OUTPUT
from nnspec.errors import Place, SpecError
from nnspec.marking.entries import on_disk
from nnspec.marking.judging import BLANK, Mark, State
from nnspec.marking.marks import NOT_MARKED, Marked, total
from nnspec.marking.systems import Student
from nnspec.present.data_claims import claim_name
from nnspec.present.diagram import diagram
from nnspec.present.labels import Labels
from nnspec.present.lines import Line
from nnspec.present.markup import Content, Html, join, tag
from nnspec.present.numbers import figure, typeset
from nnspec.present.range_table import table_of_ranges
from nnspec.present.report import arithmetic
from nnspec.present.scores import sentences, table_of_data
from nnspec.present.styles import style_sheet
from nnspec.present.table import on_purpose, table_of_rows, verdict_key
from nnspec.present.table_html import badge, table_html
from nnspec.present.wording import Wording
from nnspec.words import listed

_ROWS_SHOWN = 5
_ROWS_WORKED_OUT = 2
_CLAIMS_LISTED = 10
_FEW_UNITS = 12
_LAYERS_DRAWN = 8
_OPENING = (
    '<meta charset="utf-8"><meta name="generator" content="nnspec">'
    '<meta name="viewport" content="width=device-width, initial-scale=1">'
)
# On a site, the theme's switch turns the views dark. Here the reader's own setting does.
_THEMES_SWITCH = re.compile(r"(?<=@media screen) {\s*:is\(\[data-md-color-scheme.*\)")
_BADGES = {State.PASSED: "pass", State.UNDECIDED: "undecided", State.UNCLEAR: "undecided"}


class Pages:
    """Writes to one folder, where it replaces only its own pages."""

    def __init__(self, folder: Path, students: list[Student], language: str) -> None:
        self.say, self.paths, taken = Labels(language), {}, set()
        views = _THEMES_SWITCH.sub(" and (prefers-color-scheme: dark) {", style_sheet())
        self.style = Html(views + Path(__file__).with_suffix(".css").read_text(encoding="utf-8"))
        for student in students:
            name = re.sub(r"[^\w ()+,-]+", "_", str(student))[:60].strip() or "_"
            while name.casefold() in taken:
                name += "_"
            taken.add(name.casefold())
            path = self.paths[student] = folder / on_disk(f"{name}.html")
            if path.exists() and _OPENING.encode() not in path.read_bytes():
                raise SpecError.at(
                    Place(path), "this is not a page of feedback; move it, or name another folder"
                )
        folder.mkdir(parents=True, exist_ok=True)

    def write(self, marked: Marked) -> None:
        say, marks = self.say, marked.marks
        title = say("feedback_for", name=marked.student.name)
        earned, most = total(marked.points.values()), total(mark.task.points for mark in marks)
        points = tag("p", say("points_of", n=figure(earned), total=figure(most)), cls="total")
        waits = tag("p", say("not_final")) if None in marked.points.values() else None
        unread = [file.name for file, note in marked.others.items() if note.startswith(NOT_MARKED)]
        footer = tag("p", say("files_not_marked", files=listed(unread)), cls="aside") if unread else None
        body = tag("main", tag("h1", title), points, waits, (_section(mark, say) for mark in marks), footer)
        head = Html(_OPENING), tag("title", title), tag("style", self.style)
        page = tag("html", tag("head", head), tag("body", body), lang=say.language)
        self.paths[marked.student].write_text(f"<!doctype html>{page}", encoding="utf-8", errors="replace")


def _section(mark: Mark, say: Labels) -> Html:
    facts = [badge(_BADGES.get(mark.state, "fail"), say(f"mark_{mark.state}"))]
    if mark.points is not None:
        facts.append(tag("span", say("points_of", n=figure(mark.points), total=figure(mark.task.points))))
    if public := [result for result in mark.results if not result.claim.secret]:
        key = "claims_hold" if len(public) == len(mark.results) else "public_claims_hold"
        facts.append(tag("span", say(key, n=sum(map(bool, public)), total=len(public))))
    facts += [tag("code", mark.answer.name)] if mark.answer else []
    heading = tag("h2", say.text(mark.task.spec.title))
    return tag("section", heading, tag("p", facts, cls="facts"), _explanation(mark, public, say))


def _explanation(mark: Mark, public: list[Result], say: Labels) -> Iterator[Content]:
    if mark.points is None or mark.state is State.BROKEN:
        yield tag("p", say(f"why_{mark.state}"))
    for place, message in mark.problems[:_CLAIMS_LISTED] if mark.state is State.BROKEN else ():
        yield tag("pre", f"{place._replace(file=Path(place.file.name))}: {message}", lang="en")
    if not mark.spec:
        return
    words, failed = Wording(mark.spec, say), [result for result in public if not result]
    claims = [_claim(result, words) for result in failed[:_CLAIMS_LISTED]]
    if any(r.claim.secret and not r and r.verdict is not Verdict.UNDECIDED for r in mark.results):
        claims.append(tag("li", badge("fail", say("secret_failed"))))
    yield tag("ul", claims, cls="claims") if claims else None
    if len(mark.spec.network.layers) <= _LAYERS_DRAWN:
        yield _figure(diagram(mark.spec, say))
    yield from _wrong_rows([result for result in failed if not result.claim.fails], words)


def _claim(result: Result, words: Wording) -> Html:
    say, claim = words.say, result.claim
    name = claim_name(claim, say)
    details = [*sentences(result.evidence, words), *on_purpose(claim.fails, say)]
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


def _wrong_rows(failed: list[Result], words: Wording) -> Iterator[Content]:
    say, by_input = words.say, dict[bytes, Line]()
    for row in (row for r in failed if isinstance(r.evidence, OneRow | AllRows) for row in r.rows):
        by_input.setdefault(row.input.tobytes(), Line([])).rows.append(row)
    lines = list(by_input.values())[:_ROWS_SHOWN]
    tables = [table_of_rows(words, lines)] if lines else []
    for result in failed[:_CLAIMS_LISTED]:
        if isinstance(result.evidence, Scores | Robustness) and result.rows:
            tables.append(table_of_data(words, result.evidence, result.rows[:_ROWS_SHOWN]))
    if ranges := [result for result in failed if isinstance(result.evidence, Box)][:_ROWS_SHOWN]:
        tables.append(table_of_ranges(words, ranges))
    if tables:
        yield tag("h3", say("where_wrong"))
        yield (_figure(table_html(table, say, say("where_wrong"))) for table in tables)
    others = [Line([r.rows[0]]) for r in failed if r.rows and not isinstance(r.evidence, OneRow | AllRows)]
    for line in [*lines, *others][:_ROWS_WORKED_OUT]:
        if line.row.trace.finite[0] and (sums := list(_sums(words, line))):
            yield tag("h3", say("worked_out", input=_input_text(words, line)))
            yield tag("dl", sums)


def _sums(words: Wording, line: Line) -> Iterator[Html]:
    """Every unit's sum where they are few, and else those of the outputs that are wrong."""
    trace, last = line.row.trace, len(words.names) - 2
    missed = {(last, e.unit.position) for e in line.values if e.unit.layer == OUTPUT and line.missed(e)}
    units = [(j, i) for j, names in enumerate(words.names[1:]) for i in range(len(names))]
    for j, i in units if len(units) <= _FEW_UNITS else sorted(missed)[:_FEW_UNITS]:
        for text in arithmetic(trace, j, i):
            g = words.say.activation(words.spec.network.layers[j].activation.name)
            value = tag("span", f"{g} → {figure(trace.a[j][0, i])}", cls=(j, i) in missed and "missed")
            yield join(tag("dt", words.names[j + 1][i].html()), tag("dd", tag("span", typeset(text)), value))


def _input_text(words: Wording, line: Line) -> str:
    named = zip(words.names[0], line.row.input, strict=True)
    return listed((f"{name} = {figure(x, 9)}" for name, x in named), 8)


def _figure(content: Html) -> Html:
    return tag("figure", content, cls="nn-view")
