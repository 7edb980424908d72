"""The blocks of a parsed page, as the drift check and the layout both see them."""

import re
from xml.etree.ElementTree import Element

from markdown.util import HTML_PLACEHOLDER_RE

from nnspec.site.formula_signs import TEX

HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
LISTS = {"ul", "ol"}
CONTAINERS = {"div", "details", "blockquote", "section", "figure", "li", *LISTS}

_ATTRIBUTES = re.compile(r" +\{:?([^}\n]*)\} *$")
_IMAGE = re.compile(r"!\[[^\]]*\]\([^)]*\)(\{[^}]*\})?")


def text_of(block: Element) -> str:
    return "\n".join(block.itertext()).strip()


def is_stashed(block: Element) -> bool:
    """Whether it stands for a fence or raw HTML, which Python-Markdown puts back at the end."""
    return block.tag == "p" and HTML_PLACEHOLDER_RE.fullmatch(text_of(block)) is not None


def is_shared(block: Element) -> bool:
    """Whether it appears once, across both columns."""
    is_image = block.tag == "p" and _IMAGE.fullmatch(text_of(block)) is not None
    return block.tag in {TEX, "table", "pre", "hr"} or is_image or is_stashed(block)


def is_title(block: Element) -> bool:
    return block.tag == "summary" or block.get("class") == "admonition-title"


def split_heading(heading: Element) -> tuple[str, str | None]:
    """Its words, and the id in its `{#id}`."""
    text = text_of(heading)
    attributes = _ATTRIBUTES.search(text)
    if attributes is None:
        return text, None
    words = text[: attributes.start()]
    anchor = re.search(r"#(\S+)", attributes[1])
    if anchor is None:
        return words, None
    return words, anchor[1]


def blocks_in(container: Element) -> list[Element]:
    """Its children, with the bare text of a tight list's item as paragraphs among them."""
    blocks = _paragraph(container.text)
    for child in container:
        blocks += [child, *_paragraph(child.tail)]
    return blocks


def _paragraph(text: str | None) -> list[Element]:
    """A paragraph with this text, or none if it is blank."""
    if not text or not text.strip():
        return []
    paragraph = Element("p")
    paragraph.text = text
    return [paragraph]
