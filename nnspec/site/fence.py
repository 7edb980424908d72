"""The body of an `nnspec` fence, read into what it asks for."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from nnspec.errors import Place, SpecError
from nnspec.features import VIEWS
from nnspec.reading.keys import KINDS
from nnspec.reading.tree import Node, parse
from nnspec.reading.values import Problems, fields, number, one_or_list, words
from nnspec.words import quoted, suggest

# Places in a fence are in this file, counted from the fence's first line, until its page is known.
FENCE = Path("<fence>")

_OPTIONS = (
    "input",
    "goal",
    "claims",
    "picture",
    "order",
    "values",
    "start",
    "seed",
    "steps",
    "rate",
)
# For each key of a spec, the `kind` of its claims.
_KINDS = {key: kind.noun for key, kind in KINDS.items()}
_MAX_SEED = 2**32 - 1  # the largest that NumPy's RandomState takes
_MAX_STEPS = 10_000
_MAX_RATE = 100
_PICTURE_SIZE = re.compile(r"(\d{1,5})\s*[xX×*]\s*(\d{1,5})")
_ANY_COMMA = re.compile("[,，、]")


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

    def asks_for(self, kind: str) -> bool:
        """Whether the fence shows claims of this kind."""
        return not self.claims or kind in self.claims

    def place(self, key: str) -> Place:
        return self.places.get(key) or self.places["spec"]

    def error(self, key: str, message: str) -> SpecError:
        return SpecError.at(self.place(key), message)


def read_request(body: str) -> FenceRequest:
    root, found = parse(body, FENCE)
    problems = Problems(found)
    problems.raise_any()

    given: dict[str, Node] = {}
    if root:
        given = fields(root, ("spec", "show", *_OPTIONS), "an nnspec fence", problems)
    values: dict[str, Any] = {}
    for key, node in given.items():
        with problems:
            values[key] = _value(key, node)
    if "spec" not in given:
        with problems:
            message = "this fence names no spec; add a line such as 'spec: xor'"
            raise SpecError.at(Place(FENCE, 1, 1), message)
    problems.raise_any()

    places = {key: node.place for key, node in given.items()}
    request = FenceRequest(**values, places=places)
    _check_options(request, given, problems)
    problems.raise_any()
    return request


def _check_options(request: FenceRequest, given: dict[str, Node], problems: Problems) -> None:
    """An option that no view of the fence takes would do nothing, which is never what was meant."""
    shown = [VIEWS[name] for name in request.show]
    for key in _OPTIONS:
        if key in given and not any(key in view.options for view in shown):
            takers = " or ".join(name for name, view in VIEWS.items() if key in view.options)
            problems.add(given[key], f"'{key}' goes with show: {takers}; add that, or delete it")

    needs_rows = any(view.draws_rows and "values" not in view.options for view in shown)
    if needs_rows and request.values is False:
        message = "a picture of a row shows its values; delete this line, or that view"
        problems.add(given["values"], message)


def _value(key: str, node: Node) -> object:
    match key:
        case "show":
            return _choices(node, key, VIEWS)
        case "claims":
            return tuple(_KINDS[name] for name in _choices(node, key, _KINDS))
        case "order":
            return _choice(node, key, ("rows", "columns"))
        case "values":
            return _choice(node, key, ("true", "false")) == "true"
        case "start":
            return _choice(node, key, ("random", "identical"))
        case "seed":
            return _whole_number(node, key, least=0, most=_MAX_SEED)
        case "steps":
            return _whole_number(node, key, least=1, most=_MAX_STEPS)
        case "rate":
            return _rate(node)
        case "input":
            return tuple(number(item) for item in one_or_list(node))
        case "picture":
            return _picture_size(node)
    return words(node, key)


def _whole_number(node: Node, key: str, least: int, most: int) -> int:
    value = number(node)
    if not least <= value <= most or value % 1 != 0:
        raise node.error(f"{key} needs a whole number from {least} to {most:,}")
    return int(value)


def _rate(node: Node) -> float:
    rate = number(node)
    if not 0 < rate <= _MAX_RATE:
        raise node.error(f"rate needs a number above 0 and up to {_MAX_RATE}, as in rate: 0.1")
    return rate


def _picture_size(node: Node) -> tuple[int, int]:
    size = _PICTURE_SIZE.fullmatch(words(node, "picture"))
    if not size:
        raise node.error("picture needs a height and a width, as in picture: 8x8")
    return int(size[1]), int(size[2])


def _choices(node: Node, key: str, known: Collection[str]) -> tuple[str, ...]:
    """One name or a list of them. A name that is repeated counts once."""
    if node.items == []:
        raise node.error(f"{key} is empty; {suggest('', known)}")
    items = one_or_list(node)
    if any(_ANY_COMMA.search(item.text) for item in items):
        example = ", ".join(list(known)[:2])
        raise node.error(f"{key} needs brackets and plain commas, as in [{example}]")
    names = [_choice(item, key, known) for item in items]
    return tuple(dict.fromkeys(names))


def _choice(node: Node, key: str, known: Collection[str]) -> str:
    name = words(node, key).lower()
    if name not in known:
        raise node.error(f"{key} cannot be {quoted(name)}; {suggest(name, known)}")
    return name
