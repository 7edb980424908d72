"""The body of an `nnspec` fence, read into what it asks for."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from nnspec.errors import Place, SpecError
from nnspec.reading.tree import Node, parse
from nnspec.reading.values import Problems, fields, number, one_or_list, words
from nnspec.words import quoted, suggest

# Places in a fence are in this file, counted from the fence's first line, until its page is known.
FENCE = Path("<fence>")
KINDS = {"cases": "case", "logic": "logic", "data": "data", "ranges": "range"}

MAY_SHOW_VALUES = ("scores", "boundary", "trace", "report", "fit", "pad", "learning")
_PICTURES = ("samples", "mistakes", "features", "scores", "pad")
# The views that take each option. Anywhere else it would do nothing, which is never what was meant.
_TAKEN_BY = {
    "input": ("trace", "playground"),
    "goal": ("playground",),
    "claims": ("table", "boundary", "playground", "report", "learning"),
    "picture": _PICTURES,
    "order": _PICTURES,
    "values": MAY_SHOW_VALUES,
    **dict.fromkeys(("start", "seed", "steps", "rate"), ("learning",)),
}
_WHOLE_NUMBERS = {"seed": (0, 2**32 - 1), "steps": (1, 10_000)}


@dataclass(frozen=True)
class FenceRequest:
    """What a fence asks for.

    Attributes:
        claims: The kinds of claim to show; none means all.
        picture: Height and width.
        values: Whether the values in a data file are published; None leaves it to each view.
        start: Whether the hidden units of `learning` start random or identical.
        places: Where each key's value stands.
    """

    spec: str
    show: tuple[str, ...] = ("table",)
    input: tuple[float, ...] | None = None
    goal: str | None = None
    claims: tuple[str, ...] = ()
    picture: tuple[int, int] | None = None
    order: str = "rows"
    values: bool | None = None
    start: str = "random"
    seed: int = 0
    steps: int = 200
    rate: float = 0.1
    places: dict[str, Place] = field(default_factory=dict, compare=False)

    def place(self, key: str) -> Place:
        return self.places.get(key) or self.places["spec"]

    def error(self, key: str, message: str) -> SpecError:
        return SpecError.at(self.place(key), message)


def read_request(body: str, views: Collection[str]) -> FenceRequest:
    root, found = parse(body, FENCE)
    problems = Problems(found)
    problems.raise_any()
    given = fields(root, ("spec", "show", *_TAKEN_BY), "an nnspec fence", problems) if root else {}
    values: dict[str, Any] = {}
    for key, node in given.items():
        with problems:
            values[key] = _value(key, node, views)
    if "spec" not in given:
        with problems:
            raise SpecError.at(Place(FENCE, 1, 1), "this fence names no spec; add a line such as 'spec: xor'")
    problems.raise_any()
    request = FenceRequest(**values, places={key: node.place for key, node in given.items()})
    for key, takers in _TAKEN_BY.items():
        if key in given and not set(takers) & set(request.show):
            problems.add(given[key], f"'{key}' goes with show: {' or '.join(takers)}; add that, or delete it")
    if request.values is False and {"samples", "mistakes"} & set(request.show):
        problems.add(given["values"], "a picture of a row shows its values; delete this line, or that view")
    problems.raise_any()
    return request


def _value(key: str, node: Node, views: Collection[str]) -> object:
    match key:
        case "show":
            return _choices(node, key, views)
        case "claims":
            return tuple(KINDS[name] for name in _choices(node, key, KINDS))
        case "order":
            return _choice(node, key, ("rows", "columns"))
        case "values":
            return _choice(node, key, ("true", "false")) == "true"
        case "start":
            return _choice(node, key, ("random", "identical"))
        case "seed" | "steps":
            least, most = _WHOLE_NUMBERS[key]
            if not (least <= number(node) <= most and number(node) % 1 == 0):
                raise node.error(f"{key} needs a whole number from {least} to {most:,}")
            return int(number(node))
        case "rate":
            if not 0 < number(node) <= 100:
                raise node.error("rate needs a number above 0 and up to 100, as in rate: 0.1")
            return number(node)
        case "input":
            return tuple(number(item) for item in one_or_list(node))
        case "picture":
            size = re.fullmatch(r"(\d{1,5})\s*[xX×*]\s*(\d{1,5})", words(node, key))
            if not size:
                raise node.error("picture needs a height and a width, as in picture: 8x8")
            return int(size[1]), int(size[2])
    return words(node, key)


def _choices(node: Node, key: str, known: Collection[str]) -> tuple[str, ...]:
    if node.items == []:
        raise node.error(f"{key} is empty; {suggest('', known)}")
    if any(re.search("[,，、]", item.text) for item in one_or_list(node)):
        raise node.error(f"{key} needs brackets and plain commas, as in [{', '.join(list(known)[:2])}]")
    return tuple(dict.fromkeys(_choice(item, key, known) for item in one_or_list(node)))


def _choice(node: Node, key: str, known: Collection[str]) -> str:
    name = words(node, key).lower()
    if name not in known:
        raise node.error(f"{key} cannot be {quoted(name)}; {suggest(name, known)}")
    return name
