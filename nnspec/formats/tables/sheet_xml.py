"""What openpyxl does not tell of a sheet that it reads row by row."""

import re
from pathlib import PurePosixPath
from posixpath import normpath
from typing import NamedTuple
from xml.etree import ElementTree
from zipfile import ZipFile

_MERGED = re.compile(rb"""<(?:\w+:)?mergeCell\s[^<>]*?ref=["']([A-Z]+[0-9]+:[A-Z]+[0-9]+)""")
_FORMULA = re.compile(rb"<(?:\w+:)?f[\s/>]")


class SheetFacts(NamedTuple):
    """Facts from the XML of one sheet.

    Attributes:
        merged: The ranges of merged cells, such as `A2:A4`.
        awaits_calculation: Whether the program that wrote it left the formulas to Excel.
    """

    merged: list[str]
    has_formulas: bool
    awaits_calculation: bool


class _Link(NamedTuple):
    """A reference from one file of the archive to another."""

    id: str
    kind: str
    path: str


def sheet_facts(archive: ZipFile, title: str) -> SheetFacts:
    # The archive links to the book, and the book's entry for a sheet links to the sheet.
    top_links = _links(archive, "")
    book_path = next(link.path for link in top_links if link.kind.endswith("/officeDocument"))
    book = ElementTree.fromstring(archive.read(book_path))
    entry = next(sheet for sheet in book.iterfind(".//{*}sheet") if sheet.get("name") == title)
    link_id = next(value for key, value in entry.items() if key.endswith("}id"))
    sheet_path = next(link.path for link in _links(archive, book_path) if link.id == link_id)

    xml = archive.read(sheet_path)
    flags = [settings.get("fullCalcOnLoad") for settings in book.iterfind("{*}calcPr")]
    return SheetFacts(
        merged=[cells.decode() for cells in _MERGED.findall(xml)],
        has_formulas=bool(_FORMULA.search(xml)),
        awaits_calculation="1" in flags or "true" in flags,
    )


def _links(archive: ZipFile, part: str) -> list[_Link]:
    """The files that one file of the archive refers to."""
    owner = PurePosixPath(part)
    listing = archive.read(str(owner.parent / "_rels" / f"{owner.name}.rels"))
    links = []
    for link in ElementTree.fromstring(listing):
        path = normpath(owner.parent / link.attrib["Target"]).lstrip("/")
        links.append(_Link(link.attrib["Id"], link.attrib["Type"], path))
    return links
