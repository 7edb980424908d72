"""Lines as a table: inputs, hidden units, z, what was computed, what was expected, and the verdict."""

from collections.abc import Callable, Iterator
from math import isinf
from typing import NamedTuple

from nnspec.claims.expectations import OUTPUT, Expectation, Wins, Within
from nnspec.present.labels import Labels
from nnspec.present.markup import Content, Html, join, note, scrolling, tag
from nnspec.present.names import Name
from nnspec.present.numbers import a_text, figure, z_text
from nnspec.present.report import got_text
from nnspec.site.views.lines import Line
from nnspec.site.views.scene import Scene
from nnspec.site.views.verdicts import badge

PLACES = 5
_MAX_INPUTS = 10
_MAX_UNITS = 6


class Column(NamedTuple):
    group: str
    heading: Content
    cell: Callable[[Line], Content]
    cls: str | None = None


def rows_table(scene: Scene, lines: list[Line]) -> Html:
    say = scene.say
    columns = [*_leading(scene, lines), *_computed(scene, lines)]
    columns.append(Column("", say("verdict"), lambda line: _verdict(scene, line), "nn-verdict"))
    body = [
        tag(
            "tr",
            (tag("td", column.cell(line), cls=_classes(columns, i)) for i, column in enumerate(columns)),
            data_state="pass" if line.holds else "fail",
            data_line=number if scene.is_live else None,
        )
        for number, line in enumerate(lines)
    ]
    table = tag(
        "table",
        tag("thead", _head(columns, say)),
        tag("tbody", body),
        cls="nn-grid nn-dense" if len(columns) > 6 else "nn-grid",
    )
    stacked = 'class="nn-expected"' in table
    reasons = _reasons(lines, say)
    return join(
        scrolling(table, label=say("table_of", title=scene.title)),
        note(say("small_is_expected")) if stacked else None,
        reasons,
    )


def expected_text(expectation: Expectation, say: Labels) -> str:
    if isinstance(expectation, Wins):
        return " / ".join(expectation.names)
    low, high = expectation.low, expectation.high
    if expectation.target is not None:
        return expectation.typed.replace("-", "−") or figure(expectation.target, 7)
    if not expectation.closed:
        return say("true" if isinf(high) else "false")
    if isinf(low) or isinf(high):
        return f"≥ {figure(low, 15)}" if isinf(high) else f"≤ {figure(high, 15)}"
    return f"{figure(low, 15)} … {figure(high, 15)}"


def statement(scene: Scene, expectation: Expectation) -> Content:
    """The same, with the unit's name."""
    text = expected_text(expectation, scene.say)
    if isinstance(expectation, Wins):
        return text
    relation = " " if text[0] in "≤≥" else ": " if expectation.target is None else " ≈ "
    return [scene.names[1:][expectation.unit.layer][expectation.unit.position].html(), relation, text]


def winners(line: Line, wins: Wins) -> str:
    return " = ".join(wins.got(line.row.trace, 0)) if line.row.trace.finite[0] else "—"


def _leading(scene: Scene, lines: list[Line]) -> Iterator[Column]:
    say = scene.say
    if scene.is_live:
        choose = tag("button", type="button", cls="nn-choose", aria_label=say("show_sums"))
        yield Column("", tag("span", say("show_sums"), cls="nn-unseen"), lambda _: choose, "nn-control")
    if any(line.row.number for line in lines):
        yield Column("", say("row"), lambda line: f"{line.row.number:,}")
    if any(line.name for line in lines):
        yield Column("", say("case"), lambda line: line.name, "nn-text")
    if len(scene.spec.inputs) <= _MAX_INPUTS:
        yield from (_input(name, i) for i, name in enumerate(scene.names[0]))
    elif not any(line.row.number for line in lines):
        yield Column("", say("input"), lambda line: _many_inputs(line), "nn-text")


def _input(name: Name, position: int) -> Column:
    return Column("input", name.html(), lambda line: figure(line.row.input[position], 9))


def _many_inputs(line: Line) -> str:
    x = line.row.input
    if len(x) <= 32 and set(x) <= {0, 1}:
        return "".join(map(figure, x))
    return f"{', '.join(figure(value) for value in x[:6])}, …"


def _computed(scene: Scene, lines: list[Line]) -> Iterator[Column]:
    say, single = scene.say, len(scene.spec.outputs) == 1
    units = _units_shown(scene, lines)
    yield from (_unit(scene, "hidden", *unit) for unit in units if unit[0] != OUTPUT)
    if single:
        live = scene.live("z", OUTPUT, 0)
        z = tag("math", tag("mi", "z"))
        spare = "nn-spare" if len(units) > 1 else None  # on a phone, it gives way to the hidden units
        yield Column(
            "output", z, lambda line: tag("span", z_text(line.row.trace, OUTPUT, 0), data_live=live), spare
        )
    yield from (_unit(scene, "output", *unit, stacked=not single) for unit in units if unit[0] == OUTPUT)
    if single and any(line.on(OUTPUT, 0) for line in lines):
        yield Column("output", say("expected"), lambda line: _expected(scene, line, OUTPUT, 0))
    if any(line.wins for line in lines):
        yield Column("class", say("computed"), lambda line: _winner(scene, line), "nn-text")
        yield Column("class", say("expected"), lambda ln: ln.wins and expected_text(ln.wins, say), "nn-text")


def _units_shown(scene: Scene, lines: list[Line]) -> list[tuple[int, int]]:
    """All units where they are few; otherwise those that a line misses, then those that one claims."""
    hidden = [(j, i) for j, names in enumerate(scene.names[1:-1]) for i in range(len(names))]
    outputs = [(OUTPUT, i) for i in range(len(scene.spec.outputs))]
    wanted = [unit[1:] for missed in (True, False) for line in lines for unit in line.units(missed)]
    claimed = set(list(dict.fromkeys(wanted))[: 2 * _MAX_UNITS])
    always = next((units for units in (hidden + outputs, outputs) if len(units) <= _MAX_UNITS), [])
    return [unit for unit in hidden + outputs if unit in always or unit in claimed]


def _unit(scene: Scene, group: str, layer: int, position: int, stacked: bool = True) -> Column:
    g = scene.spec.network.layers[layer].activation

    def cell(line: Line) -> Html:
        expected = line.on(layer, position)
        missed = next(filter(line.missed, expected), None)
        text = a_text(line.row.trace, layer, position, g, PLACES)
        if missed and not scene.is_live:
            text = _telling(text, missed, line)
        value = tag("span", text, data_missed=bool(missed), data_live=scene.live("cell", layer, position))
        below = (
            stacked and expected and tag("small", _expected(scene, line, layer, position), cls="nn-expected")
        )
        return join(value, below or None)

    return Column(group, scene.names[1:][layer][position].html(), cell)


def _telling(text: str, missed: Within, line: Line) -> str:
    """More digits, where the usual ones would make a miss look like a hit."""
    got = missed.got(line.row.trace, 0)
    if line.row.trace.finite[0] and missed.low <= float(text.replace("−", "-")) <= missed.high:
        return got_text(missed, got).replace("-", "−")
    return text


def _expected(scene: Scene, line: Line, layer: int, position: int) -> str:
    """A case's number says more than a formula's true or false, which shows only where it adds something."""
    expected = line.on(layer, position)
    shown = expected[:1] + [later for later in expected[1:] if not _implies(expected[0], later)]
    return ", ".join(dict.fromkeys(expected_text(e, scene.say) for e in shown))


def _implies(first: Within, second: Within) -> bool:
    return bool(second.low < first.low and first.high < second.high)


def _winner(scene: Scene, line: Line) -> Content:
    wins = line.wins
    return wins and tag(
        "span", winners(line, wins), data_missed=line.missed(wins), data_live=scene.live("class")
    )


def _verdict(scene: Scene, line: Line) -> Html:
    state, key = ("pass", "right") if line.holds else ("fail", "wrong")
    return badge(state, scene.say(key), scene.live("verdict"))


def _reasons(lines: list[Line], say: Labels) -> Iterator[Html]:
    numbers: dict[str, list[str]] = {}
    for number, line in enumerate(lines, 1):
        if line.fails:
            numbers.setdefault(say.text(line.fails), []).append(str(number))
    for reason, rows in numbers.items():
        key = "row_on_purpose" if len(rows) == 1 else "rows_on_purpose"
        yield note(say(key, rows=say("comma").join(rows), reason=reason))


def _classes(columns: list[Column], i: int) -> str | None:
    starts = i > 0 and columns[i].group != columns[i - 1].group and columns[i - 1].cls != "nn-control"
    return " ".join(filter(None, [columns[i].cls, "nn-first" * starts])) or None


def _head(columns: list[Column], say: Labels) -> Html:
    groups, headings = [], []
    for i, column in enumerate(columns):
        cls = _classes(columns, i)
        if not column.group:
            groups.append(tag("th", column.heading, rowspan=2, scope="col", cls=cls))
            continue
        headings.append(tag("th", column.heading, scope="col", cls=cls))
        if i == 0 or column.group != columns[i - 1].group:
            span = sum(other.group == column.group for other in columns)
            groups.append(tag("th", say(column.group), colspan=span, scope="colgroup", cls=cls))
    return join(tag("tr", groups), tag("tr", headings))
