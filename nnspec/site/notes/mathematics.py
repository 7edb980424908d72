r"""`$…$` or `\(…\)`, and `$$…$$` or `\[…\]`: parsed into `tex` elements, which become MathML last."""

import re
from collections.abc import Callable
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.blockprocessors import BlockProcessor
from markdown.inlinepatterns import InlineProcessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import AtomicString

from nnspec.site.mathml import FormulaError, to_mathml
from nnspec.site.notes.linebreaks import UNBROKEN, cut_after_operators

# Called with the faulty text as it was typed, the line within it (from 0) and the cause.
Complain = Callable[[str, int, str], None]
_Handled = tuple[Element | str, int, int] | tuple[None, None, None]

TEX = "tex"
# As in Pandoc, no space inside the dollars and no digit after them: "$5 or $10" is money.
_IN_DOLLARS = r"(?<![\\$])\$(?![\s$])(?:\\.|[^\\$\x02])++(?<!\s)\$(?!\d)"
_IN_BRACKETS = r"(?<!\\)\\\((?:\\[^)]|[^\\\x02])++\\\)"
_INLINE = f"(?P<typed>{_IN_DOLLARS}|{_IN_BRACKETS})"
_DISPLAY = re.compile(
    r"^ {0,3}(\$\$(?:\\.|[^\\$])++\$\$|\\\[(?:\\[^\]]|[^\\])++\\\]) *$", re.MULTILINE | re.DOTALL
)
_STRAY = "|".join(
    [
        r"(?<!\\)\$\$\s*[^\x02\n]*",
        r"(?<!\\)\$[^$\x02\n]*?(?:\\[A-Za-z]|[_^][{\w])",  # with a command or a script after it
        r"(?<!\\)\$[A-Za-z](?![A-Za-z])[^$\x02\n]*",  # with a variable after it
        r"\A\$\Z",  # what a table leaves of $|x|$
        r"(?<!\\)\\(?:\(|begin\{)[^\x02\n]*",
        # Markdown also escapes brackets so, as in \[1\]. These hold a variable, a command or a sign.
        r"(?<!\\)\\\[(?:\s*[A-Za-z]?\s*(?:\\\]|$)|[^\]\x02]*?(?:\\[A-Za-z]|(?<!\\)[_^=+]))",
    ]
)
_REMEDIES = {
    "$$": "a $$ formula needs lines of its own, a closing $$, and no blank line inside",
    "$": r"this $ opens no formula: write $x$, with no space inside (in a table, \vert for |), "
    r"or \$ for a dollar sign",
    r"\[": r"a \[ formula needs lines of its own, a closing \], and no blank line inside; "
    "for a bracket, write [",
    r"\(": r"this \( opens no formula: close it with \) (in a table, write \vert for |)",
    r"\begin": r"this \begin is outside a formula; put $$ on the lines before and after the environment",
}
_LINK_SO_FAR = re.compile(r"\]\([^\s)]*(?:\\\)[^\s)]*)*$")  # an address may escape its brackets
_CODE = re.compile(r"(?<!`)(`++).+?(?<!`)\1(?!`)", re.DOTALL)
# Browsers would break the line between a formula and its punctuation, or its Korean particle.
_OPENERS = r"(?P<before>(?<!\\)[(（“]|)"
_CLOSERS = r"(?P<after>[가-힣]*[,.;:?)，。、；：！？）”]*)"


def inline_formulas(markdown: str) -> list[str]:
    """The LaTeX of each formula in a paragraph that is not yet parsed."""
    return [_latex(typed) for typed in re.findall(_INLINE, _CODE.sub("\x02", markdown), re.DOTALL)]


def _latex(typed: str) -> str:
    return typed[2:-2] if typed.startswith(("$$", "\\")) else typed[1:-1]


def add_formulas(md: Markdown, complain: Complain) -> None:
    md.ESCAPED_CHARS.append("$")
    # After code, and before tables, lists, escapes and emphasis can misread the LaTeX.
    md.parser.blockprocessors.register(_Display(md.parser), "nnspec-display-formula", 79)
    md.inlinePatterns.register(_Inline(_OPENERS + _INLINE + _CLOSERS), "nnspec-inline-formula", 186)
    md.inlinePatterns.register(_Stray(complain), "nnspec-stray-formula", 185)
    md.treeprocessors.register(_Convert(md, complain), "nnspec-mathml", 19)


class _Display(BlockProcessor):
    def test(self, parent: Element, block: str) -> bool:
        return _DISPLAY.search(block) is not None

    def run(self, parent: Element, blocks: list[str]) -> None:
        before, typed, after = _DISPLAY.split(blocks.pop(0), maxsplit=1)
        if before.strip():
            self.parser.parseBlocks(parent, [before.rstrip("\n")])
        SubElement(parent, TEX, display="block", typed=typed).text = AtomicString(_latex(typed))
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
        self.complain(m[0], 0, next(remedy for sign, remedy in _REMEDIES.items() if m[0].startswith(sign)))
        return m[0], m.start(), m.end()


class _Convert(Treeprocessor):
    def __init__(self, md: Markdown, complain: Complain) -> None:
        super().__init__(md)
        self.complain = complain

    def run(self, root: Element) -> None:
        for formula in list(root.iter(TEX)):
            latex, display = formula.text or "", "display" in formula.attrib
            before, typed, after = (formula.get(part, "") for part in ("before", "typed", "after"))
            formula.attrib.clear()
            try:
                mathml = to_mathml(latex, display=display)
            except FormulaError as error:
                self.complain(typed, latex.count("\n", 0, error.offset), f"bad formula: {error}")
                formula.tag, formula.text = "del", AtomicString(before + latex + after)
                continue
            if display:
                formula.tag, formula.text = "p", self.md.htmlStash.store(mathml)
            else:
                self.set_inline(formula, mathml, before, after)

    def set_inline(self, formula: Element, mathml: str, before: str, after: str) -> None:
        formula.tag, formula.text = "span", None
        pieces = [self.md.htmlStash.store(piece) for piece in cut_after_operators(mathml)] or [""]
        pieces[0] = before + pieces[0]
        pieces[-1] += after
        for piece in pieces:
            if len(formula):
                SubElement(formula, "wbr")
            SubElement(formula, "span", {"class": UNBROKEN}).text = piece
