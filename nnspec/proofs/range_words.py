"""Ranges as a Table: each box, what is claimed in it, and its counterexample."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from nnspec.claims.claim import Result, Verdict
from nnspec.claims.evidence import Bounded, Box, Monotone, Row
from nnspec.present.numbers import apart, figure, interval, percent, typeset
from nnspec.present.table import Table, input_column, on_purpose, text_column, verdict_key
from nnspec.present.wording import Wording
from nnspec.words import exact

_MAX_SIDES = 6


def table_of_ranges(words: Wording, results: Sequence[Result]) -> Table:
    """For Results whose evidence is a Box."""
    say, boxes = words.say, [result.evidence for result in results if isinstance(result.evidence, Box)]
    sides = [list(map(interval, box.low, box.high)) for box in boxes]
    columns = []
    if any(result.claim.name for result in results):
        columns.append(text_column("name", say("range"), (r.claim.name for r in results)))
    if len(words.spec.inputs) <= _MAX_SIDES:
        columns += [input_column(name, (side[k] for side in sides)) for k, name in enumerate(words.names[0])]
    else:
        differing = {k for k, seen in enumerate(zip(*sides, strict=True)) if len(set(seen)) > 1}
        texts = ("\n".join(_telling(words, side, differing)) for side in sides)
        columns.append(text_column("claim", say("input"), texts))
    columns.append(text_column("claim", say("expected"), (_claimed(words, box) for box in boxes)))
    return Table(columns, list(map(verdict_key, results)), [list(_remarks(words, r)) for r in results])


def _telling(words: Wording, texts: list[str], first: set[int]) -> list[str]:
    """Of a text per input: a few unlike the commonest, preferring those in `first`, and then the rest."""
    ((usual, alike),) = Counter(texts).most_common(1)
    unusual = [k for k, text in enumerate(texts) if text != usual or alike == 1]
    shown = sorted(unusual, key=lambda k: k not in first)[:_MAX_SIDES]
    rest = words.say("other_inputs" if shown else "every_input", n=len(texts) - len(shown), value=usual)
    if len(shown) < len(unusual):
        rest = words.say("more_inputs", n=len(texts) - len(shown))
    return [*(f"{words.names[0][k]}: {texts[k]}" for k in sorted(shown)), rest]


def _claimed(words: Wording, box: Box) -> str:
    if isinstance(box, Bounded):
        return "\n".join(map(words.statement, box.expected))
    assert isinstance(box, Monotone)
    lines = [_trend(words, box, k, "rises_with", "falls_with") for k in box.rises]
    lines += [_trend(words, box, k, "falls_with", "rises_with") for k in box.falls]
    return "\n".join(lines)


def _trend(words: Wording, box: Monotone, position: int, key: str, opposite: str) -> str:
    """How the unit follows one input. A claim on the class that it speaks against says both."""
    name = str(words.names[0][position])
    of_unit = words.say(key, unit=str(words.unit(box.unit)), input=name)
    if not box.against:
        return of_unit
    of_class = words.say(opposite, unit=words.word(box.against), input=name)
    return f"{of_class} ({of_unit})"


def _remarks(words: Wording, result: Result) -> Iterator[str]:
    say = words.say
    match result.evidence:
        case Bounded(rows=(row,)) as box if result.verdict is Verdict.REFUTED:
            got = say("comma").join(words.got(expectation, row) for expectation in row.expected)
            yield say("counterexample_gives", input=_point(words, box, row), got=got)
        case Monotone(rows=(first, _)) as box:
            yield say("counterexample_pair", input=_point(words, box, first), **pair_texts(words, box))
        case Box(proved=proved) if result.verdict is Verdict.UNDECIDED:
            yield say("share_proved", share=percent(Fraction(str(proved))))
    yield from on_purpose(result.claim.fails, say)


def raised_input(box: Monotone) -> int:
    """The input in which the refuting pair differs."""
    first, second = box.rows
    return int((second.input != first.input).argmax())


def pair_texts(words: Wording, box: Monotone) -> dict[str, str]:
    """The pair raises the input `name` from `low` to `high`, which takes `unit` from `before` to `after`."""
    k = raised_input(box)
    low, high = (typeset(exact(row.input[k])) for row in box.rows)
    values = [row.trace.a[box.unit.layer][0, box.unit.position] for row in box.rows]
    before, after = map(typeset, apart(values))
    name, unit = str(words.names[0][k]), str(words.unit(box.unit))
    return {"name": name, "unit": unit, "low": low, "high": high, "before": before, "after": after}


def _point(words: Wording, box: Box, row: Row) -> str:
    texts = [figure(value, 9) for value in row.input]
    if len(texts) > _MAX_SIDES:
        texts = _telling(words, texts, {k for k in range(len(texts)) if box.low[k] < box.high[k]})
    return f"({', '.join(texts)})"
