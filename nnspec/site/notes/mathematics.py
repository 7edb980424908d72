r"""Formulas: `$…$` or `\(…\)` in a line, and `$$…$$` or `\[…\]` on lines of their own.

They are parsed into `tex` elements, which become MathML last. In the patterns, `\x02` starts one
of Python-Markdown's placeholders, such as that for code. No formula reaches across one.
"""

import re
from collections.abc import Callable
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.blockprocessors import BlockProcessor
from markdown.inlinepatterns import InlineProcessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import AtomicString

from nnspec.site.formula_signs import (
    CODE_SPAN,
    DISPLAY_IN_BRACKETS,
    DISPLAY_IN_DOLLARS,
    IN_BRACKETS,
    IN_DOLLARS,
    TEX,
)
from nnspec.site.mathml import FormulaError, to_mathml
from nnspec.site.notes.linebreaks import UNBROKEN, cut_after_operators

# Called with the faulty text as it was typed, the line within it (from 0) and the cause.
Complain = Callable[[str, int, str], None]
_Handled = tuple[Element | str, int, int] | tuple[None, None, None]

_INLINE = f"(?P<typed>{IN_DOLLARS}|{IN_BRACKETS})"
_DISPLAY = re.compile(
    rf"^ {{0,3}}({DISPLAY_IN_DOLLARS}|{DISPLAY_IN_BRACKETS}) *$", re.MULTILINE | re.DOTALL
)
# What looks like the start of a formula, once all true formulas are taken out.
_STRAY = "|".join(
    [
        r"(?<!\\)\$\$\s*[^\x02\n]*",
        r"(?<!\\)\$[^$\x02\n]*?(?:\\[A-Za-z]|[_^][{\w])",  # with a command or a script after it
        r"(?<!\\)\$[A-Za-z](?![A-Za-z])[^$\x02\n]*",  # with a variable after it
        r"\A\$\Z",  # what a table leaves of $|x|$
        r"(?<!\\)\\(?:\(|begin\{)[^\x02\n]*",
        # Markdown escapes brackets so, as in \[1\]. A formula has a variable, a command or a sign.
        r"(?<!\\)\\\[(?:\s*[A-Za-z]?\s*(?:\\\]|$)|[^\]\x02]*?(?:\\[A-Za-z]|(?<!\\)[_^=+]))",
    ]
)
_REMEDIES = {
    "$$": "a $$ formula needs lines of its own, a closing $$, and no blank line inside",
    "$": r"this $ opens no formula: write $x$, with no space inside "
    r"(in a table, \vert for |), "
    r"or \$ for a dollar sign",
    r"\[": r"a \[ formula needs lines of its own, a closing \], and no blank line inside; "
    "for a bracket, write [",
    r"\(": r"this \( opens no formula: close it with \) (in a table, write \vert for |)",
    r"\begin": r"this \begin is outside a formula; "
    "put $$ on the lines before and after the environment",
}
_LINK_SO_FAR = re.compile(r"\]\([^\s)]*(?:\\\)[^\s)]*)*$")  # an address may escape its brackets
_CODE = re.compile(CODE_SPAN, re.DOTALL)
# Browsers would break the line between a formula and its punctuation, or its Korean particle.
_OPENERS = r"(?P<before>(?<!\\)[(（“]|)"
_CLOSERS = r"(?P<after>[가-힣]*[,.;:?)，。、；：！？）”]*)"


def inline_formulas(markdown: str) -> list[str]:
    """The LaTeX of each formula in a paragraph that is not yet parsed."""
    without_code = _CODE.sub("\x02", markdown)
    return [_latex(typed) for typed in re.findall(_INLINE, without_code, re.DOTALL)]


def _latex(typed: str) -> str:
    """A formula without the signs around it."""
    if typed.startswith(("$$", "\\")):
        return typed[2:-2]
    return typed[1:-1]


def add_formulas(md: Markdown, complain: Complain) -> None:
    md.ESCAPED_CHARS.append("$")
    # After code, and before tables, lists, escapes and emphasis can misread the LaTeX.
    md.parser.blockprocessors.register(_Display(md.parser), "nnspec-display-formula", 79)
    inline = _Inline(_OPENERS + _INLINE + _CLOSERS)
    md.inlinePatterns.register(inline, "nnspec-inline-formula", 186)
    md.inlinePatterns.register(_Stray(complain), "nnspec-stray-formula", 185)
    md.treeprocessors.register(_Convert(md, complain), "nnspec-mathml", 19)  # after inline markup


class _Display(BlockProcessor):
    def test(self, parent: Element, block: str) -> bool:
        return _DISPLAY.search(block) is not None

    def run(self, parent: Element, blocks: list[str]) -> None:
        before, typed, after = _DISPLAY.split(blocks.pop(0), maxsplit=1)
        if before.strip():
            self.parser.parseBlocks(parent, [before.rstrip("\n")])
        formula = SubElement(parent, TEX, display="block", typed=typed)
        formula.text = AtomicString(_latex(typed))
        if after.strip():
            blocks.insert(0, after.lstrip("\n"))


class _Inline(InlineProcessor):
    def handleMatch(self, m: re.Match[str], data: str) -> _Handled:  # type: ignore[override]
        if m["typed"].startswith("\\") and _LINK_SO_FAR.search(data, 0, m.start("typed")):
            return None, None, None
        formula = Element(TEX, m.groupdict())
        formula.text = AtomicString(_latex(m["typed"]))
        return formula, m.start(), m.end()


class _Stray(InlineProcessor):
    """Signs that made no formula, and would reach the reader as raw TeX."""

    def __init__(self, complain: Complain) -> None:
        super().__init__(_STRAY)
        self.complain = complain

    def handleMatch(self, m: re.Match[str], data: str) -> _Handled:  # type: ignore[override]
        if _LINK_SO_FAR.search(data, 0, m.start()):
            return None, None, None
        sign = next(sign for sign in _REMEDIES if m[0].startswith(sign))
        self.complain(m[0], 0, _REMEDIES[sign])
        return m[0], m.start(), m.end()


class _Convert(Treeprocessor):
    def __init__(self, md: Markdown, complain: Complain) -> None:
        super().__init__(md)
        self.complain = complain

    def run(self, root: Element) -> None:
        for formula in list(root.iter(TEX)):
            self._convert(formula)

    def _convert(self, formula: Element) -> None:
        latex = formula.text or ""
        display = "display" in formula.attrib
        typed = formula.get("typed", "")
        before = formula.get("before", "")
        after = formula.get("after", "")
        formula.attrib.clear()
        try:
            mathml = to_mathml(latex, display=display)
        except FormulaError as error:
            line = latex.count("\n", 0, error.offset)
            self.complain(typed, line, f"bad formula: {error}")
            formula.tag = "del"
            formula.text = AtomicString(before + latex + after)
            return
        if display:
            formula.tag = "p"
            formula.text = self.md.htmlStash.store(mathml)
        else:
            self._set_inline(formula, mathml, before, after)

    def _set_inline(self, formula: Element, mathml: str, before: str, after: str) -> None:
        """A line may break between the formula's pieces, but not next to its punctuation."""
        formula.tag = "span"
        formula.text = None
        pieces = [self.md.htmlStash.store(piece) for piece in cut_after_operators(mathml)]
        if not pieces:
            pieces = [""]
        pieces[0] = before + pieces[0]
        pieces[-1] += after
        for index, piece in enumerate(pieces):
            if index > 0:
                SubElement(formula, "wbr")
            span = SubElement(formula, "span", {"class": UNBROKEN})
            span.text = piece
