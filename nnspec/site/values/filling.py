"""Puts the text of each value into a page.

It runs between Python-Markdown's two passes. The first has told code blocks from prose, and the
second has not yet read formulas or emphasis.
"""

import re
from collections.abc import Callable
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import AtomicString

from nnspec.errors import Place, SpecError
from nnspec.site import formula_signs as signs
from nnspec.site.library import Checked
from nnspec.site.values.claim_values import claim_value
from nnspec.site.values.network_values import network_value
from nnspec.site.values.value_syntax import (
    FORM,
    IN_VALUE,
    MISTYPED,
    OF_CLAIMS,
    VALUE,
    fault,
    read_value,
)
from nnspec.site.values.value_text import ValueWriter

SpecNamed = Callable[[str, Place], Checked]
Complain = Callable[[str, SpecError], None]  # with the value as it was typed

# Python-Markdown runs the highest priority first.
_BETWEEN_FENCES_AND_HTML = 22  # among the preprocessors
_BETWEEN_FOOTNOTES_AND_INLINE = 30  # among the treeprocessors
_AFTER_ABBREVIATIONS = 6

_LITERAL_TAGS = ("code", "pre", "script", "style")
_LITERAL_HTML = rf"(?i:<(?P<tag>{'|'.join(_LITERAL_TAGS)})\b.*?</(?P=tag)>)|<!--.*?-->"
_LITERAL = re.compile(rf"(?P<escape>\\[\\`])|{signs.CODE_SPAN}|{_LITERAL_HTML}", re.DOTALL)
_FORMULAS = (
    signs.DISPLAY_IN_DOLLARS,
    signs.DISPLAY_IN_BRACKETS,
    signs.IN_DOLLARS,
    signs.IN_BRACKETS,
)
_FORMULA = re.compile("|".join(_FORMULAS), re.DOTALL)
_VALUE = re.compile(f"(?P<value>{VALUE})|{MISTYPED}")
_FENCE = re.compile(r"^[> \t]*(`{3,}+|~{3,}+)[^`\n]*\n(?:.*\n)*?[> \t]*\1[ \t]*$", re.MULTILINE)
_PARAGRAPH = re.compile(r"(?:.+\n?)+")
_UNKNOWN = "?"  # stands for a faulty value under `mkdocs serve`


def add_values(md: Markdown, spec_named: SpecNamed, complain: Complain) -> None:
    fences = _CountFences(md)
    md.preprocessors.register(fences, "nnspec_count_fences", _BETWEEN_FENCES_AND_HTML)
    filler = _Filler(md, fences, spec_named, complain)
    md.treeprocessors.register(filler, "nnspec_values", _BETWEEN_FOOTNOTES_AND_INLINE)
    md.treeprocessors.register(_FillTitles(filler), "nnspec_titles", _AFTER_ABBREVIATIONS)


def text_of_value(typed: str, spec_named: SpecNamed, in_formula: bool) -> str:
    """The one place that decides what a value may publish. It is looked up in nothing else."""
    request = read_value(typed)
    checked = spec_named(request.spec, IN_VALUE)
    if checked.handout:
        cause = "a value of an exercise would give away its answer"
        raise fault(f"{cause}; name a spec without 'exercise'")
    public = checked.without_rows
    if request.quantity in OF_CLAIMS:
        value = claim_value(request, public.results)
    else:
        value = public.remember(("value", typed), lambda: network_value(request, public.spec))
    return ValueWriter(request, in_formula).text(value)


def without_code(text: str) -> str:
    """Each letter of code becomes the sign of a placeholder, so that positions stay true."""
    return _LITERAL.sub(_blanked, text)


def offsets_of(typed: str, page: str) -> list[int]:
    """Where a page has this value outside code. Python-Markdown keeps no positions."""
    is_well_formed = bool(re.fullmatch(VALUE, typed))
    as_typed = re.compile(r"[\s>]+".join(map(re.escape, typed.split())))
    offsets = []
    for paragraph in _PARAGRAPH.finditer(_FENCE.sub(_blanked, page)):
        for found in _VALUE.finditer(without_code(paragraph[0])):
            offset = paragraph.start() + found.start()
            # A value that is not closed may begin like a sound one.
            if bool(found["value"]) == is_well_formed and as_typed.match(page, offset):
                offsets.append(offset)
    return offsets


def _blanked(code: re.Match[str]) -> str:
    if code.lastgroup == "escape":  # \` opens no code
        return code[0]
    return "\x02" * len(code[0])


class _CountFences(Preprocessor):
    """Fences are stashed first, and raw HTML after them. Only raw HTML may hold values."""

    stashed = 0

    def run(self, lines: list[str]) -> list[str]:
        self.stashed = self.md.htmlStash.html_counter
        return lines


class _Filler(Treeprocessor):
    def __init__(
        self, md: Markdown, fences: _CountFences, spec_named: SpecNamed, complain: Complain
    ) -> None:
        super().__init__(md)
        self.fences = fences
        self.spec_named = spec_named
        self.complain = complain

    def run(self, root: Element) -> None:
        self._fill_element(root, in_formula=False)
        stash = self.md.htmlStash.rawHtmlBlocks
        for i in range(self.fences.stashed, len(stash)):
            html = stash[i]
            if isinstance(html, str):
                stash[i] = self.filled(html, in_formula=False)

    def _fill_element(self, element: Element, in_formula: bool) -> None:
        if element.tag == signs.TEX or "arithmatex" in element.get("class", ""):
            in_formula = True
        if element.tag in _LITERAL_TAGS and not in_formula:
            return
        if element.text:
            element.text = self.filled(element.text, in_formula)
        for child in element:
            self._fill_element(child, in_formula)
            if child.tail:
                child.tail = self.filled(child.tail, in_formula)

    def filled(self, text: str, in_formula: bool) -> str:
        """`in_formula` says that all the text is a formula. Else it may hold some."""
        if not _VALUE.search(text):
            return text
        prose = text if in_formula else without_code(text)
        formulas = [range(*formula.span()) for formula in _FORMULA.finditer(prose)]
        pieces = []
        end = 0
        for found in _VALUE.finditer(prose):
            start = found.start()
            is_latex = in_formula or any(start in formula for formula in formulas)
            typed = text[start : found.end()]
            shown = self._shown(typed, bool(found["value"]), is_latex)
            if is_latex and text[end:start].rstrip().endswith(("^", "_")):
                shown = f"{{{shown}}}"  # or only its first sign would be raised
            pieces += [text[end:start], shown]
            end = found.end()
        filled = "".join([*pieces, text[end:]])
        return AtomicString(filled) if isinstance(text, AtomicString) else filled

    def _shown(self, typed: str, is_well_formed: bool, in_formula: bool) -> str:
        try:
            if not is_well_formed:
                raise fault(f"this is no value; {FORM}, with no other [, ] or | inside")
            return text_of_value(typed, self.spec_named, in_formula)
        except SpecError as error:
            self.complain(typed, error)
            return _UNKNOWN


class _FillTitles(Treeprocessor):
    """The title of an abbreviation, or of a link by reference, comes into the tree only late."""

    def __init__(self, filler: _Filler) -> None:
        super().__init__(filler.md)
        self.filler = filler

    def run(self, root: Element) -> None:
        for element in root.iterfind(".//*[@title]"):
            element.set("title", self.filler.filled(element.attrib["title"], in_formula=False))
