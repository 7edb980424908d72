"""Headings get the original's ids in a translation, and readable formulas in the table of contents."""

import re
from html import escape, unescape
from itertools import pairwise
from xml.etree.ElementTree import Element

from markdown.extensions.toc import remove_fnrefs, render_inner_html, strip_tags, unique
from markdown.treeprocessors import Treeprocessor

from nnspec.site.mathml import as_plain_text
from nnspec.site.notes.blocks import HEADINGS
from nnspec.site.notes.columns import TRANSLATED

_FORMULA = re.compile("<math.*?</math>", re.DOTALL)


class Headings(Treeprocessor):
    def run(self, root: Element) -> None:
        for original in root.iterfind(".//*[@lang][@data-search-exclude]"):
            for element in original.iter():
                element.attrib.pop("id", None)  # An id names one element, and the translation has it.
        if "toc" not in self.md.treeprocessors:
            return
        toc = vars(self.md.treeprocessors["toc"])
        ids = {element.attrib["id"] for element in root.iterfind(".//*[@id]")}
        following = {element: after for parent in root.iter() for element, after in pairwise(parent)}
        for heading in (element for element in root.iter() if element.tag in HEADINGS):
            if not heading.get("id"):
                original = following[heading] if TRANSLATED in heading.get("class", "") else heading
                words = unescape(strip_tags(self._html(original)))
                heading.set("id", unique(toc["slugify"](words, toc["sep"]), ids))
            label, formulas = _FORMULA.subn(lambda math: escape(as_plain_text(math[0])), self._html(heading))
            if formulas:
                heading.attrib.setdefault("data-toc-label", label)

    def _html(self, element: Element) -> str:
        return render_inner_html(remove_fnrefs(element), self.md)
