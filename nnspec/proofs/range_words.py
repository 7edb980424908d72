"""The words of ranges and monotony: each box, what is claimed in it, and its counterexample."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from nnspec.claims.claim import Result, Verdict
from nnspec.claims.evidence import Bounded, Box, Monotone, Row
from nnspec.present.claim_words import ClaimWords
from nnspec.present.misses import wrong_rows
from nnspec.present.numbers import (
    INPUT_DIGITS,
    apart,
    figure,
    interval,
    percent,
    typeset,
    untypeset,
)
from nnspec.present.table import Column, Table, input_column, on_purpose, text_column, verdict_key
from nnspec.present.wording import Wording
from nnspec.present.yaml_text import flow
from nnspec.reading.writers import case_entry
from nnspec.words import exact

_MAX_SIDES = 6  # a box with more inputs gets one column for them all
_PAIR_REFUTES = "refuted: raising {name} from {low} to {high} takes {unit} from {before} to {after}"


class RangeWords(ClaimWords):
    def failure(self, result: Result, words: Wording) -> Iterator[str]:
        match result.evidence:
            case Box(rows=(row,)):
                if result.verdict is Verdict.REFUTED:
                    yield "refuted; to keep this input as a test, paste it under 'cases:'"
                    yield f"- {flow(case_entry(words.spec, row.input, row.expected))}"
                yield from wrong_rows(words.spec, [row])
            case Monotone(rows=(_, _)) as box:
                yield untypeset(_PAIR_REFUTES.format_map(pair_texts(words, box)))
                for row in box.rows:
                    yield f"input {flow(row.input.tolist())}"

    def tables(self, results: Sequence[Result], words: Wording) -> list[Table]:
        """One table, with a row for each range that was checked."""
        say = words.say
        checked = [result for result in results if isinstance(result.evidence, Box)]
        if not checked:
            return []
        boxes = [result.evidence for result in checked if isinstance(result.evidence, Box)]
        names = [result.claim.name for result in checked]
        columns = [text_column("name", say("range"), names)] if any(names) else []
        columns += _input_columns(words, boxes)
        claimed = [_claimed(words, box) for box in boxes]
        columns.append(text_column("claim", say("expected"), claimed))
        verdicts = [verdict_key(result) for result in checked]
        remarks = [list(_remarks(words, result)) for result in checked]
        return [Table(columns, verdicts, remarks)]


def _input_columns(words: Wording, boxes: list[Box]) -> list[Column]:
    sides_by_box = [list(map(interval, box.low, box.high)) for box in boxes]
    sides_by_input = list(zip(*sides_by_box, strict=True))
    if len(words.spec.inputs) <= _MAX_SIDES:
        return list(map(input_column, words.names[0], sides_by_input))
    differing = {k for k, sides in enumerate(sides_by_input) if len(set(sides)) > 1}
    texts = ["\n".join(_in_short(words, sides, differing)) for sides in sides_by_box]
    return [text_column("claim", words.say("input"), texts)]


def _in_short(words: Wording, texts: list[str], preferred: set[int]) -> list[str]:
    """Shortens a text per input to a few unusual ones, and a remark on the other inputs."""
    commonest, times = Counter(texts).most_common(1)[0]
    all_differ = times == 1
    unusual = [k for k, text in enumerate(texts) if all_differ or text != commonest]
    preferred_first = sorted(unusual, key=lambda k: k not in preferred)
    shown = sorted(preferred_first[:_MAX_SIDES])
    others = len(texts) - len(shown)
    if len(shown) < len(unusual):
        remark = words.say("more_inputs", n=others)
    elif shown:
        remark = words.say("other_inputs", n=others, value=commonest)
    else:
        remark = words.say("every_input", n=others, value=commonest)
    named = [f"{words.names[0][k]}: {texts[k]}" for k in shown]
    return [*named, remark]


def _claimed(words: Wording, box: Box) -> str:
    if isinstance(box, Bounded):
        return "\n".join(map(words.statement, box.expected))
    assert isinstance(box, Monotone)
    lines = [_trend(words, box, k, "rises_with", "falls_with") for k in box.rises]
    lines += [_trend(words, box, k, "falls_with", "rises_with") for k in box.falls]
    return "\n".join(lines)


def _trend(words: Wording, box: Monotone, position: int, key: str, opposite_key: str) -> str:
    """How the unit follows one input. If the claim names the opposite class, both are said."""
    name = str(words.names[0][position])
    of_unit = words.say(key, unit=str(words.unit(box.unit)), input=name)
    if not box.against:
        return of_unit
    of_class = words.say(opposite_key, unit=words.word(box.against), input=name)
    return f"{of_class} ({of_unit})"


def _remarks(words: Wording, result: Result) -> Iterator[str]:
    say = words.say
    match result.evidence:
        case Bounded(rows=(row,)) as box if result.verdict is Verdict.REFUTED:
            got = say("comma").join(words.got(expectation, row) for expectation in row.expected)
            yield say("counterexample_gives", input=_point(words, box, row), got=got)
        case Monotone(rows=(first, _)) as box:
            point = _point(words, box, first)
            yield say("counterexample_pair", input=point, **pair_texts(words, box))
        case Box(proved=proved) if result.verdict is Verdict.UNDECIDED:
            yield say("share_proved", share=percent(Fraction(proved)))
    yield from on_purpose(result.claim.fails, say)


def raised_input(box: Monotone) -> int:
    """The input in which the refuting pair differs."""
    first, second = box.rows
    return int((second.input != first.input).argmax())


def pair_texts(words: Wording, box: Monotone) -> dict[str, str]:
    """Raising the input `name` from `low` to `high` takes `unit` from `before` to `after`."""
    raised = raised_input(box)
    first, second = box.rows
    values = [row.trace.a[box.unit.layer][0, box.unit.position] for row in box.rows]
    before, after = apart(values)
    return {
        "name": str(words.names[0][raised]),
        "unit": str(words.unit(box.unit)),
        "low": typeset(exact(first.input[raised])),
        "high": typeset(exact(second.input[raised])),
        "before": typeset(before),
        "after": typeset(after),
    }


def _point(words: Wording, box: Box, row: Row) -> str:
    texts = [figure(value, INPUT_DIGITS) for value in row.input]
    if len(texts) > _MAX_SIDES:
        free_inputs = {k for k in range(len(texts)) if box.low[k] < box.high[k]}
        texts = _in_short(words, texts, free_inputs)
    return f"({', '.join(texts)})"
