"""A translated heading gets its original's id. In the table of contents, a formula is text."""

import re
from html import escape, unescape
from itertools import pairwise
from xml.etree.ElementTree import Element

from markdown.extensions.toc import remove_fnrefs, render_inner_html, strip_tags, unique
from markdown.treeprocessors import Treeprocessor

from nnspec.site.mathml import as_plain_text
from nnspec.site.notes.blocks import HEADINGS
from nnspec.site.notes.side_by_side import TRANSLATED

_FORMULA = re.compile("<math.*?</math>", re.DOTALL)


class Headings(Treeprocessor):
    def run(self, root: Element) -> None:
        _drop_ids_of_originals(root)
        if "toc" not in self.md.treeprocessors:
            return
        ids = {element.attrib["id"] for element in root.iterfind(".//*[@id]")}
        next_sibling: dict[Element, Element] = {}
        for parent in root.iter():
            next_sibling.update(pairwise(parent))

        for heading in root.iter():
            if heading.tag not in HEADINGS:
                continue
            if not heading.get("id"):
                is_translated = TRANSLATED in heading.get("class", "")
                original = next_sibling[heading] if is_translated else heading
                heading.set("id", unique(self._slug(original), ids))
            html = self._html(heading)
            if _FORMULA.search(html):
                heading.attrib.setdefault("data-toc-label", _FORMULA.sub(_as_text, html))

    def _slug(self, heading: Element) -> str:
        """The id that the table of contents would give it."""
        toc = vars(self.md.treeprocessors["toc"])
        words = unescape(strip_tags(self._html(heading)))
        return str(toc["slugify"](words, toc["sep"]))

    def _html(self, element: Element) -> str:
        return render_inner_html(remove_fnrefs(element), self.md)


def _drop_ids_of_originals(root: Element) -> None:
    """An id names one element, and the translation has it."""
    for original in root.iterfind(".//*[@lang][@data-search-exclude]"):
        for element in original.iter():
            element.attrib.pop("id", None)


def _as_text(formula: re.Match[str]) -> str:
    return escape(as_plain_text(formula[0]))
