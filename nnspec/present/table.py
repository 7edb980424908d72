"""Rows as a Table of texts. `nnspec show` aligns it, and `table_html` puts it in a page."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from nnspec.claims.claim import Result, Verdict
from nnspec.claims.evidence import Box, Row
from nnspec.claims.expectations import OUTPUT, Within
from nnspec.engine.network import Network
from nnspec.present.labels import Labels
from nnspec.present.lines import Line
from nnspec.present.markup import live_mark
from nnspec.present.numbers import a_text, beside_verdict, figure, z_text
from nnspec.present.wording import Name, Wording
from nnspec.words import Text

_PLACES = 5
_MAX_INPUTS = 10
_MAX_UNITS = 6


class Cell(NamedTuple):
    """A text, and what was expected of it where that has no column of its own.

    Attributes:
        answers: Whether it is what its row is mainly about.
    """

    text: str
    expected: str = ""
    missed: bool = False
    answers: bool = False


class Column(NamedTuple):
    """Its role is number, name, input, hidden, z, output, class or claim."""

    role: str
    heading: str | Name
    cells: list[Cell]
    is_text: bool = False
    live: str | None = None


class Table(NamedTuple):
    """Each row may end in a verdict, given as the key of a label, and have remarks under it."""

    columns: list[Column]
    verdicts: Sequence[str] = ()
    remarks: Sequence[list[str]] = ()


def text_column(role: str, heading: str, texts: Iterable[str]) -> Column:
    return Column(role, heading, list(map(Cell, texts)), is_text=True)


def input_column(name: Name, texts: Iterable[str]) -> Column:
    return Column("input", name, list(map(Cell, texts)))


def verdict_key(result: Result) -> str:
    is_proved = result.verdict is Verdict.HOLDS and isinstance(result.evidence, Box)
    return "proved" if is_proved else result.verdict.value


def on_purpose(reason: Text | None, say: Labels) -> list[str]:
    return [say("on_purpose", reason=say.text(reason))] if reason else []


def table_of_rows(words: Wording, lines: Sequence[Line]) -> Table:
    """Inputs, hidden units, z, what was computed, what was expected, and the verdict."""
    columns = [*_given(words, lines), *_computed(words, lines)]
    return Table(columns, [line.verdict for line in lines], [on_purpose(ln.fails, words.say) for ln in lines])


def _given(words: Wording, lines: Sequence[Line]) -> Iterator[Column]:
    say, is_numbered = words.say, any(line.row.number for line in lines)
    if is_numbered:
        yield Column("number", say("row"), [Cell(f"{line.row.number or 0:,}") for line in lines])
    if any(line.name for line in lines):
        yield text_column("name", say("case"), (line.name for line in lines))
    if len(words.spec.inputs) <= _MAX_INPUTS:
        for k, name in enumerate(words.names[0]):
            yield input_column(name, (figure(line.row.input[k], 9) for line in lines))
    elif not is_numbered:
        yield text_column("name", say("input"), (_many_inputs(line.row) for line in lines))


def _many_inputs(row: Row) -> str:
    if len(row.input) <= 32 and set(row.input) <= {0, 1}:
        return "".join(map(figure, row.input))
    return f"{', '.join(map(figure, row.input[:6]))}, …"


def _computed(words: Wording, lines: Sequence[Line]) -> Iterator[Column]:
    say, single, by_class = words.say, len(words.spec.outputs) == 1, any(line.wins for line in lines)
    for layer, position in _units_shown(words, lines):
        apart = layer == OUTPUT and single and not by_class
        if layer == OUTPUT and single and isinstance(words.spec.model, Network):
            sums = [Cell(z_text(line.row.trace, OUTPUT, 0)) for line in lines]
            yield Column("z", Name("z"), sums, live=live_mark("z", OUTPUT, 0))
        role, name = "output" if layer == OUTPUT else "hidden", words.names[1:][layer][position]
        cells = [_value(words, line, layer, position) for line in lines]
        shown = [cell._replace(expected="") for cell in cells] if apart else cells
        yield Column(role, name, shown, live=live_mark("cell", layer, position))
        if apart and any(cell.expected for cell in cells):
            yield Column(role, say("expected"), [Cell(cell.expected, answers=cell.answers) for cell in cells])
    if by_class:
        won = [Cell(words.winners(ln.row), missed=bool(ln.wins and ln.missed(ln.wins))) for ln in lines]
        yield Column("class", say("computed_class"), won, is_text=True, live=live_mark("class"))
        expected = (words.expected(line.wins) if line.wins else "" for line in lines)
        yield text_column("class", say("expected_class"), expected)


def hidden_and_outputs(words: Wording) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
    """The layer and the position of each unit."""
    hidden = [(j, i) for j, names in enumerate(words.names[1:-1]) for i in range(len(names))]
    return hidden, [(OUTPUT, i) for i in range(len(words.spec.outputs))]


def _units_shown(words: Wording, lines: Sequence[Line]) -> list[tuple[int, int]]:
    """All units where they are few; otherwise those that a line misses, then those that one claims."""
    hidden, outputs = hidden_and_outputs(words)
    wanted = [e.unit[1:] for line in lines for e in line.values if line.missed(e)]
    wanted += [e.unit[1:] for line in lines for e in line.values]
    claimed = set(list(dict.fromkeys(wanted))[: 2 * _MAX_UNITS])
    always = next((units for units in (hidden + outputs, outputs) if len(units) <= _MAX_UNITS), [])
    return [unit for unit in hidden + outputs if unit in always or unit in claimed]


def _value(words: Wording, line: Line, layer: int, position: int) -> Cell:
    trace, expected = line.row.trace, line.on(layer, position)
    text, missed = a_text(trace, layer, position, _PLACES), any(map(line.missed, expected))
    if expected and trace.finite[0]:
        text = beside_verdict(text, expected[0].got(trace, 0), expected, missed)
    # A case's number says more than a formula's true or false, which shows only where it adds something.
    shown = expected[:1] + [later for later in expected[1:] if not _implies(expected[0], later)]
    answers = not line.wins if layer == OUTPUT else not any(e.on_output for e in line.expected)
    asked = ", ".join(dict.fromkeys(map(words.expected, shown)))
    return Cell(text, asked, missed, answers and bool(shown))


def _implies(first: Within, second: Within) -> bool:
    return bool(second.low < first.low and first.high < second.high)
