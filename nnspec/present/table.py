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
from nnspec.present.numbers import INPUT_DIGITS, a_text, beside_verdict, figure, z_text
from nnspec.present.wording import Name, Wording
from nnspec.words import Text

_PLACES = 5
_MAX_INPUTS = 10  # more inputs share one column
_MAX_BITS = 32  # in that column, so many zeros and ones are written in full, as 0110
_FIRST_INPUTS = 6  # of other inputs, it has the first few
_MAX_UNITS = 6  # so few are all shown, whether or not anything is claimed of them
_MAX_CLAIMED_UNITS = 12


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
    """A heading, and a cell for each row.

    Attributes:
        role: number, name, input, hidden, z, output, class or claim.
        is_text: Whether it holds words, which may wrap, and not numbers.
        live: The mark by which the playground's script finds its cells.
    """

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
    return Column(role, heading, [Cell(text) for text in texts], is_text=True)


def input_column(name: Name, texts: Iterable[str]) -> Column:
    return Column("input", name, [Cell(text) for text in texts])


def verdict_key(result: Result) -> str:
    is_proved = result.verdict is Verdict.HOLDS and isinstance(result.evidence, Box)
    return "proved" if is_proved else result.verdict.value


def on_purpose(reason: Text | None, say: Labels) -> list[str]:
    """The remark on a claim that is marked `fails`, or no remark."""
    return [say("on_purpose", reason=say.text(reason))] if reason else []


def table_of_rows(words: Wording, lines: Sequence[Line]) -> Table:
    """Inputs, hidden units, z, what was computed, what was expected, and the verdict."""
    columns = [*_given(words, lines), *_computed(words, lines)]
    verdicts = [line.verdict for line in lines]
    remarks = [on_purpose(line.fails, words.say) for line in lines]
    return Table(columns, verdicts, remarks)


def _given(words: Wording, lines: Sequence[Line]) -> Iterator[Column]:
    say = words.say
    is_numbered = any(line.row.number for line in lines)
    if is_numbered:
        numbers = [Cell(f"{line.row.number or 0:,}") for line in lines]
        yield Column("number", say("row"), numbers)
    if any(line.name for line in lines):
        yield text_column("name", say("case"), [line.name for line in lines])
    if len(words.spec.inputs) <= _MAX_INPUTS:
        for k, name in enumerate(words.names[0]):
            yield input_column(name, [figure(line.row.input[k], INPUT_DIGITS) for line in lines])
    elif not is_numbered:
        yield text_column("name", say("input"), [_many_inputs(line.row) for line in lines])


def _many_inputs(row: Row) -> str:
    is_binary = set(row.input) <= {0, 1}
    if is_binary and len(row.input) <= _MAX_BITS:
        return "".join(map(figure, row.input))
    first = ", ".join(map(figure, row.input[:_FIRST_INPUTS]))
    return f"{first}, …"


def _computed(words: Wording, lines: Sequence[Line]) -> Iterator[Column]:
    by_class = any(line.wins for line in lines)
    for layer, position in _units_shown(words, lines):
        column = _unit_column(words, lines, layer, position)
        is_only_output = layer == OUTPUT and len(words.spec.outputs) == 1
        if is_only_output and isinstance(words.spec.model, Network):
            yield _z_column(lines)
        if is_only_output and not by_class:
            yield from _with_expected_apart(column, words.say)
        else:
            yield column
    if by_class:
        yield from _class_columns(words, lines)


def _unit_column(words: Wording, lines: Sequence[Line], layer: int, position: int) -> Column:
    role = "output" if layer == OUTPUT else "hidden"
    names_of_units = words.names[1:]
    name = names_of_units[layer][position]
    cells = [_value(words, line, layer, position) for line in lines]
    return Column(role, name, cells, live=live_mark("cell", layer, position))


def _z_column(lines: Sequence[Line]) -> Column:
    sums = [Cell(z_text(line.row.trace, OUTPUT, 0)) for line in lines]
    return Column("z", Name("z"), sums, live=live_mark("z", OUTPUT, 0))


def _with_expected_apart(column: Column, say: Labels) -> Iterator[Column]:
    """The column without what is expected of its cells, and then a column of that."""
    computed = [cell._replace(expected="") for cell in column.cells]
    yield column._replace(cells=computed)
    if any(cell.expected for cell in column.cells):
        expected = [Cell(cell.expected, answers=cell.answers) for cell in column.cells]
        yield Column(column.role, say("expected"), expected)


def _class_columns(words: Wording, lines: Sequence[Line]) -> Iterator[Column]:
    say = words.say
    computed = []
    expected = []
    for line in lines:
        wins = line.wins
        is_missed = wins is not None and line.missed(wins)
        computed.append(Cell(words.winners(line.row), missed=is_missed))
        expected.append(words.expected(wins) if wins else "")
    yield Column("class", say("computed_class"), computed, is_text=True, live=live_mark("class"))
    yield text_column("class", say("expected_class"), expected)


def hidden_and_outputs(words: Wording) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
    """The layer and the position of each unit."""
    hidden = []
    for layer, names in enumerate(words.names[1:-1]):
        hidden += [(layer, position) for position in range(len(names))]
    outputs = [(OUTPUT, position) for position in range(len(words.spec.outputs))]
    return hidden, outputs


def _units_shown(words: Wording, lines: Sequence[Line]) -> list[tuple[int, int]]:
    """All units of a small network. Of a larger one, its few outputs and the claimed units."""
    hidden, outputs = hidden_and_outputs(words)
    units = hidden + outputs
    if len(units) <= _MAX_UNITS:
        return units
    shown = set(_claimed_units(lines)[:_MAX_CLAIMED_UNITS])
    if len(outputs) <= _MAX_UNITS:
        shown.update(outputs)
    return [unit for unit in units if unit in shown]


def _claimed_units(lines: Sequence[Line]) -> list[tuple[int, int]]:
    """Each unit once. Those that some line misses come first."""
    missed = []
    claimed = []
    for line in lines:
        for expectation in line.values:
            unit = (expectation.unit.layer, expectation.unit.position)
            claimed.append(unit)
            if line.missed(expectation):
                missed.append(unit)
    return list(dict.fromkeys(missed + claimed))


def _value(words: Wording, line: Line, layer: int, position: int) -> Cell:
    trace = line.row.trace
    text = a_text(trace, layer, position, _PLACES)
    expected = line.on(layer, position)
    if not expected:
        return Cell(text)
    first, *others = expected
    missed = any(map(line.missed, expected))
    if trace.finite[0]:
        text = beside_verdict(text, first.got(trace, 0), expected, missed)
    # A case's number says more than a formula's true or false, which then adds nothing.
    telling = [first, *(other for other in others if not _implies(first, other))]
    asked = ", ".join(dict.fromkeys(map(words.expected, telling)))
    return Cell(text, asked, missed, answers=_is_about(line, layer))


def _is_about(line: Line, layer: int) -> bool:
    """A line is mainly about its class; without one, its outputs; without those, hidden units."""
    if layer == OUTPUT:
        return not line.wins
    return not any(expectation.on_output for expectation in line.expected)


def _implies(first: Within, second: Within) -> bool:
    return bool(second.low < first.low and first.high < second.high)
