"""Lays the original beside its translation, block by block.

`our` blocks are the translation's, and `their` blocks are the original's.
`assets/bilingual.css` makes the columns.
"""

import re
from xml.etree.ElementTree import Element

from nnspec.site.notes.blocks import (
    CONTAINERS,
    HEADINGS,
    LISTS,
    blocks_in,
    is_shared,
    is_title,
    split_heading,
    text_of,
)

ORIGINAL = "nn-original"
TRANSLATED = "nn-translated"

_CODE_OR_FOOTNOTE = re.compile(r"(?P<code>(`+).*?\2)|\[\^[^\]]+\]")


def original_element(tag: str, language: str) -> Element:
    """Use a tag that never nests: Material's search skips only up to its next closing tag."""
    return Element(tag, {"class": ORIGINAL, "lang": language, "data-search-exclude": "true"})


def interleave(translation: Element, original: Element, language: str) -> None:
    """Moves the original's prose into the translation's tree. `find_drift` has passed the two."""
    laid_out = []
    for our, their in zip(blocks_in(translation), blocks_in(original), strict=True):
        our.tail = their.tail = None
        laid_out += _pair(our, their, language)
    translation.text = None
    translation[:] = laid_out


def _pair(our: Element, their: Element, language: str) -> list[Element]:
    if our.tag in HEADINGS:
        return _headings(our, their, language)
    if is_shared(our) or text_of(our) == text_of(their) or our.tag == "label":
        return [our]
    if our.tag in CONTAINERS and not _is_plain_list(our):
        interleave(our, their, language)
        return [our]
    _drop_footnotes(their)
    if is_title(our) or our.tag == "figcaption":
        title = original_element("small", language)
        words = re.sub(r"^\d+\. ", "", text_of(their))  # An exercise is numbered once.
        title.text = f" {words}"
        our.append(title)
        return [our]
    beside = original_element("aside", language)
    beside.append(their)
    pair = Element("div", {"class": "nn-pair"})
    pair.extend([our, beside])
    return [pair]


def _headings(our: Element, their: Element, language: str) -> list[Element]:
    """The original is no heading, which keeps it out of the table of contents.

    Nor is the pair wrapped: MkDocs takes the title, and search its sections, from the top level.
    """
    words = split_heading(their)[0]
    if words == split_heading(our)[0]:
        return [our]
    our.set("class", TRANSLATED)
    beside = original_element("aside", language)
    beside.set("class", f"{ORIGINAL} nn-{our.tag}")
    beside.text = words
    _drop_footnotes(beside)
    return [our, beside]


def _is_plain_list(block: Element) -> bool:
    """A tight list of short items reads best whole; any other goes item by item."""
    return block.tag in LISTS and all(part.tag in {"li", *LISTS} for part in block.iter())


def _drop_footnotes(block: Element) -> None:
    """A footnote appears once, in the translation."""
    for element in block.iter():
        if element.text and element.tag != "code":
            element.text = _CODE_OR_FOOTNOTE.sub(r"\g<code>", element.text)
