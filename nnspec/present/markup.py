"""HTML, SVG and MathML, built so that text stays text: only `Html` is ever written unescaped."""

import json
import re
from collections.abc import Iterable
from functools import lru_cache
from html import escape

# Python-Markdown marks its placeholders with control characters, and XML allows none.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f]")
_SPECIAL = re.compile("[\x00-\x1f\x7f&<>\"']")
_VOID = {"input", "img", "br"}  # elements without an end tag


class Html(str):
    """Markup that is safe as it stands."""


Content = str | None | Iterable["Content"]
Attribute = str | float | bool | None


def join(*parts: Content) -> Html:
    return Html(_written(parts))


def tag(element: str, /, *children: Content, **attributes: Attribute) -> Html:
    """`cls` is the class, and `aria_label` is aria-label. None and False leave one out."""
    written = "".join(map(_attribute, attributes.keys(), attributes.values()))
    if element in _VOID:
        return Html(f"<{element}{written}>")
    return Html(f"<{element}{written}>{_written(children)}</{element}>")


def scrolling(*children: Content, label: str) -> Html:
    """A box for what may be wider than the page. The tabindex lets a keyboard scroll it."""
    return tag("div", *children, cls="nn-scroll", tabindex=0, role="group", aria_label=label)


def note(*children: Content) -> Html:
    return tag("p", *children, cls="nn-note")


def caption(text: str) -> Html:
    return tag("p", text, cls="nn-caption")


def legend(*keys: Content) -> Html:
    return tag("p", *keys, cls="nn-legend")


def ramp(low: str, high: str) -> Html:
    """A key of the legend, for the shades from orange to blue."""
    return tag("span", low, tag("i", cls="nn-ramp"), high)


def matrix(
    head: Iterable[Content], body: Iterable[Content], cls: str, title: Html | None = None
) -> Html:
    """A table, from the cells of each row."""
    head_rows = [tag("tr", cells) for cells in head]
    body_rows = [tag("tr", cells) for cells in body]
    return tag("table", title, tag("thead", head_rows), tag("tbody", body_rows), cls=cls)


def for_script(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def live_mark(what: str, *indices: int) -> str:
    """The `data-live` of an element that site/assets/playground/display.js keeps up to date."""
    return " ".join([what, *map(str, indices)])


def _written(part: Content) -> str:
    if isinstance(part, Html):
        return part
    if isinstance(part, str):
        return _escaped(part)
    if part is None:
        return ""
    return "".join(map(_written, part))


@lru_cache(maxsize=4096, typed=True)  # drawings repeat the same few classes and coordinates
def _attribute(name: str, value: Attribute) -> str:
    if value is None or value is False:
        return ""
    name = "class" if name == "cls" else name.replace("_", "-")
    return f' {name}="{_value(value)}"'


def _value(value: str | float) -> str:
    if isinstance(value, str):
        return _escaped(value)
    if value is True:
        return ""
    return f"{round(value, 2):g}"  # a hundredth of a pixel is fine enough


def _escaped(text: str) -> str:
    if not _SPECIAL.search(text):  # most text is plain, and one search is quicker
        return text
    return escape(_CONTROL.sub("\ufffd", text))
