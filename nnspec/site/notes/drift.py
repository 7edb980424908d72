"""Where a translation no longer says what its original says, as far as structure can tell."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from xml.etree.ElementTree import Element

from nnspec.site.notes.blocks import (
    CONTAINERS,
    HEADINGS,
    blocks_in,
    is_stashed,
    split_heading,
    text_of,
)
from nnspec.site.notes.mathematics import TEX, inline_formulas
from nnspec.site.notes.outline import Outline

_NAMES = {
    TEX: "a $$ formula",
    "p": "a paragraph",
    "ul": "a list",
    "ol": "a numbered list",
    "li": "a list item",
    "table": "a table",
    "tr": "a table row",
    "blockquote": "a quotation",
    "pre": "indented code",
    "summary": "a title",
}
_TABLE_PARTS = {"table", "thead", "tbody", "tr"}
_WORDS_IN_FORMULA = re.compile(r"\\text\{[^{}]*\}")


def find_drift(translation: Outline, original: Outline) -> list[str]:
    """One message for each difference, with its place in both files."""
    return list(_Comparison(translation, original).children(translation.root, original.root))


@dataclass
class _Comparison:
    translation: Outline
    original: Outline

    def children(self, ours: Element, theirs: Element) -> Iterator[str]:
        last_ours, last_theirs = ours, theirs
        for our, their in zip_longest(blocks_in(ours), blocks_in(theirs)):
            if our is None:
                lacking = f"{_kind(their, self.original)} at {self.original.place(their)}"
                yield f"{self.translation.place(last_ours)}: {lacking} is missing after this; translate it"
            elif their is None:
                surplus = f"{_kind(our, self.translation)} that is not after"
                yield self.fault(our, surplus, last_theirs, "; add it there, or remove it here")
            elif (kind := _kind(our, self.translation)) != (expected := _kind(their, self.original)):
                remedy = f" has {expected}; keep the same blocks in the same order"
                yield self.fault(our, f"{kind} where", their, remedy)
            else:
                yield from self.contents(our, their)
                last_ours, last_theirs = our, their
                continue
            return  # All that follows is out of step, and would only bury this message.

    def contents(self, our: Element, their: Element) -> Iterator[str]:
        if our.tag in CONTAINERS | _TABLE_PARTS:
            yield from self.children(our, their)
        elif our.tag == TEX:
            if _essence(text_of(our)) != _essence(text_of(their)):
                yield self.fault(our, "this formula differs from", their, "; make them the same")
        elif fence := self.translation.fence(our):
            pairs = enumerate(zip_longest(fence, self.original.fence(their) or []))
            line = next((line for line, (a, b) in pairs if a != b), None)
            if line is not None:
                yield self.fault(our, "this fence differs from", their, "; make them the same", line)
        elif our.tag == "td" and _is_number(text_of(their)) and text_of(our) != text_of(their):
            yield self.fault(our, f"a cell holds {text_of(our)} where", their, f" has {text_of(their)}")
        else:
            ours, theirs = _formulas(our), _formulas(their)
            if lacking := [latex for essence, latex in theirs.items() if essence not in ours]:
                yield self.fault(our, f"{', '.join(lacking)} is missing here, but stands in", their)
            if surplus := [latex for essence, latex in ours.items() if essence not in theirs]:
                yield self.fault(our, f"{', '.join(surplus)} stands here, but not in", their)

    def fault(self, our: Element, cause: str, their: Element, remedy: str = "", line: int = 0) -> str:
        return f"{self.translation.place(our, line)}: {cause} {self.original.place(their, line)}{remedy}"


def _kind(block: Element, page: Outline) -> str:
    """What a block is, in words that are equal for a block and its translation."""
    if block.tag in HEADINGS:
        anchor = split_heading(block)[1]
        return f"a {'#' * int(block.tag[1])} heading " + (f"{{#{anchor}}}" if anchor else "with no {#id}")
    if is_stashed(block):
        return "a fence" if page.fence(block) else "raw HTML"
    if block.get("class") == "admonition-title":
        return "a title"
    if block.tag in {"div", "details"} and (classes := block.get("class")):
        return f'a {"fold-out" if block.tag == "details" else "box"} "{classes.removeprefix("admonition ")}"'
    return _NAMES.get(block.tag, f"a <{block.tag}>")


def _formulas(block: Element) -> dict[str, str]:
    """Languages order and repeat their symbols differently, so only the set of them must agree."""
    return {_essence(latex): f"${latex}$" for latex in inline_formulas(text_of(block))}


def _essence(latex: str) -> str:
    """A formula without what a translator may change: spaces, and words in `\\text`."""
    return "".join(_WORDS_IN_FORMULA.sub(r"\\text{}", latex).split())


def _is_number(text: str) -> bool:
    return re.fullmatch(r"[-−+]?[\d.,]+%?", text) is not None
