"""Where a translation no longer says what its original says, as far as structure can tell."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from xml.etree.ElementTree import Element

from nnspec.site.formula_signs import CODE_SPAN, TEX
from nnspec.site.notes.blocks import (
    CONTAINERS,
    HEADINGS,
    blocks_in,
    is_stashed,
    split_heading,
    text_of,
)
from nnspec.site.notes.mathematics import inline_formulas
from nnspec.site.notes.outline import Outline
from nnspec.site.values.value_syntax import values_in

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
    comparison = _Comparison(translation, original)
    return list(comparison.children(translation.root, original.root))


@dataclass
class _Comparison:
    """`our` blocks are the translation's, and `their` blocks are the original's."""

    translation: Outline
    original: Outline

    def children(self, ours: Element, theirs: Element) -> Iterator[str]:
        """Stops where the blocks get out of step: more messages would only bury that one."""
        last_ours, last_theirs = ours, theirs
        for our, their in zip_longest(blocks_in(ours), blocks_in(theirs)):
            if our is None:
                here = self.translation.place(last_ours)
                lacking = f"{_kind(their, self.original)} at {self.original.place(their)}"
                yield f"{here}: {lacking} is missing after this; translate it"
                return
            our_kind = _kind(our, self.translation)
            if their is None:
                remedy = "; add it there, or remove it here"
                yield self.fault(our, f"{our_kind} that is not after", last_theirs, remedy)
                return
            their_kind = _kind(their, self.original)
            if our_kind != their_kind:
                remedy = f" has {their_kind}; keep the same blocks in the same order"
                yield self.fault(our, f"{our_kind} where", their, remedy)
                return
            yield from self.contents(our, their)
            last_ours, last_theirs = our, their

    def contents(self, our: Element, their: Element) -> Iterator[str]:
        """The differences between two blocks of one kind."""
        if our.tag in CONTAINERS or our.tag in _TABLE_PARTS:
            yield from self.children(our, their)
            return
        our_text, their_text = text_of(our), text_of(their)
        if our.tag == TEX:
            same_values = _values(our).keys() == _values(their).keys()  # also inside \text
            if _essence(our_text) != _essence(their_text) or not same_values:
                yield self.fault(our, "this formula differs from", their, "; make them the same")
        elif self.translation.fence(our):
            yield from self.fences(our, their)
        elif our.tag == "td" and _is_number(their_text) and our_text != their_text:
            yield self.fault(our, f"a cell holds {our_text} where", their, f" has {their_text}")
        else:
            yield from self.formulas(our, their)

    def fences(self, our: Element, their: Element) -> Iterator[str]:
        our_lines = self.translation.fence(our) or []
        their_lines = self.original.fence(their) or []
        for line, (our_line, their_line) in enumerate(zip_longest(our_lines, their_lines)):
            if our_line != their_line:
                remedy = "; make them the same"
                yield self.fault(our, "this fence differs from", their, remedy, line)
                return

    def formulas(self, our: Element, their: Element) -> Iterator[str]:
        """Languages order and repeat symbols and values differently, so only the sets agree."""
        ours, theirs = _formulas(our), _formulas(their)
        if ours.keys() == theirs.keys():  # or else a value in a formula would be named twice
            ours, theirs = _values(our), _values(their)
        lacking = [typed for essence, typed in theirs.items() if essence not in ours]
        surplus = [typed for essence, typed in ours.items() if essence not in theirs]
        if lacking:
            yield self.fault(our, f"{', '.join(lacking)} is missing here, but stands in", their)
        if surplus:
            yield self.fault(our, f"{', '.join(surplus)} stands here, but not in", their)

    def fault(
        self, our: Element, cause: str, their: Element, remedy: str = "", line: int = 0
    ) -> str:
        here = self.translation.place(our, line)
        there = self.original.place(their, line)
        return f"{here}: {cause} {there}{remedy}"


def _kind(block: Element, page: Outline) -> str:
    """What a block is, in words that are equal for a block and its translation."""
    if block.tag in HEADINGS:
        hashes = "#" * int(block.tag.removeprefix("h"))
        _, anchor = split_heading(block)
        if anchor:
            return f"a {hashes} heading {{#{anchor}}}"
        return f"a {hashes} heading with no {{#id}}"
    if is_stashed(block):
        return "a fence" if page.fence(block) else "raw HTML"
    if block.get("class") == "admonition-title":
        return "a title"
    classes = block.get("class")
    if classes and block.tag in ("div", "details"):
        shape = "fold-out" if block.tag == "details" else "box"
        style = classes.removeprefix("admonition ")
        return f'a {shape} "{style}"'
    return _NAMES.get(block.tag, f"a <{block.tag}>")


def _formulas(block: Element) -> dict[str, str]:
    """Each formula in its text, under that formula's essence."""
    return {_essence(latex): f"${latex}$" for latex in inline_formulas(text_of(block))}


def _values(block: Element) -> dict[str, str]:
    """Each value of a spec in its text, under that value without spaces."""
    prose = re.sub(CODE_SPAN, "", text_of(block), flags=re.DOTALL)
    return {"".join(typed.split()): typed for typed in values_in(prose)}


def _essence(latex: str) -> str:
    """A formula without what a translator may change: spaces, and words in `\\text`."""
    without_words = _WORDS_IN_FORMULA.sub(r"\\text{}", latex)
    return "".join(without_words.split())


def _is_number(text: str) -> bool:
    return re.fullmatch(r"[-−+]?[\d.,]+%?", text) is not None
