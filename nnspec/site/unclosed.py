"""A fence that is never closed. Markdown would run it into the next one, or show it as text."""

import re
from typing import NamedTuple

_FENCE_LINE = re.compile(r"(?P<margin>[> ]*)(?P<mark>`{3,}+|~{3,}+)(?P<name>[^`]*)")


class Unclosed(NamedTuple):
    line: int
    message: str


class _Opening(NamedTuple):
    line: int
    margin: int
    mark: str
    has_name: bool


def first_unclosed(page: str) -> Unclosed | None:
    """A fence must end before its mark opens another, before its indent ends, and in its page."""
    lines = page.expandtabs(4).split("\n")
    opening = None
    last_named = None
    for number, line in enumerate(lines, start=1):
        fence = _fence_at(number, line)
        if opening is None:
            opening = fence
            if fence and fence.has_name:
                last_named = fence
        elif fence and (fence.margin, fence.mark) == (opening.margin, opening.mark):
            if fence.has_name:
                break
            opening = None
        elif line[: opening.margin].strip("> \r"):
            break
    if opening is None:
        return None
    return _fault(opening, last_named, lines)


def _fence_at(number: int, line: str) -> _Opening | None:
    found = _FENCE_LINE.fullmatch(line)
    if found is None:
        return None
    return _Opening(number, len(found["margin"]), found["mark"], bool(found["name"].strip()))


def _fault(opening: _Opening, last_named: _Opening | None, lines: list[str]) -> Unclosed:
    next_line = "".join(lines[opening.line : opening.line + 1])
    looks_like_an_end = not opening.has_name and not next_line.strip("> \r")
    if last_named and looks_like_an_end:
        # That fence took the start of a nameless one for its own end.
        surplus = f"the {opening.mark} at line {opening.line} is one too many"
        return Unclosed(last_named.line, f"this fence is not closed, or {surplus}")
    remedy = f"end it with {opening.mark} alone on a line, and indent all its lines alike"
    return Unclosed(opening.line, f"this fence is not closed; {remedy}")
