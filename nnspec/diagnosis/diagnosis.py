"""What a check found, for a terminal or a notebook."""

import html
import re
from dataclasses import dataclass
from textwrap import indent

RIGHT, WRONG, CANNOT_TELL = 0, 1, 2
_COLOURS = {RIGHT: "#2e9e5b", WRONG: "#d9483b", CANNOT_TELL: "#c98a00"}


class Code(str):
    """A paragraph that keeps its lines and its spaces."""


@dataclass(frozen=True, repr=False)
class Diagnosis:
    """What `check_code` found. It is true only if the function is right, and prints as the report.

    Attributes:
        status: 0 if the function is right, 1 if it is wrong, and 2 if nnspec cannot tell.
        mistakes: The short names of the mistakes found, such as `bias_last`. It may be empty.
    """

    status: int
    mistakes: tuple[str, ...]
    paragraphs: tuple[str, ...]
    language: str

    def __bool__(self) -> bool:
        return self.status == RIGHT

    def __repr__(self) -> str:
        return "\n".join(map(_as_text, self.paragraphs)).strip()

    def _repr_html_(self) -> str:
        title, *rest = map(_as_html, self.paragraphs)
        style = f"border-left:4px solid {_COLOURS[self.status]};padding-left:1em"
        not_mathematics = "tex2jax_ignore mathjax_ignore"
        start = f'<div lang="{self.language}" class="{not_mathematics}" style="{style}">'
        return f'{start}<div style="font-weight:bold">{title}</div>{"".join(rest)}</div>'


def _as_text(paragraph: str) -> str:
    return indent(paragraph, "  ") if isinstance(paragraph, Code) else f"\n{paragraph}"


def _as_html(paragraph: str) -> str:
    text = html.escape(paragraph)
    if isinstance(paragraph, Code):
        return f'<pre style="overflow-x:auto;white-space:pre">{text}</pre>'
    return "<p>" + re.sub("`([^`]+)`", r"<code>\1</code>", text) + "</p>"
