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


def sheet_facts(archive: ZipFile, title: str) -> SheetFacts:
    links = _links(archive, "")
    book_path = next(path for _, kind, path in links if kind.endswith("/officeDocument"))
    book = ElementTree.fromstring(archive.read(book_path))
    entry = next(sheet for sheet in book.iterfind(".//{*}sheet") if sheet.get("name") == title)
    link_id = next(value for key, value in entry.items() if key.endswith("}id"))
    sheet_path = next(path for name, _, path in _links(archive, book_path) if name == link_id)

    xml = archive.read(sheet_path)
    flags = [settings.get("fullCalcOnLoad") for settings in book.iterfind("{*}calcPr")]
    return SheetFacts(
        merged=[cells.decode() for cells in _MERGED.findall(xml)],
        has_formulas=bool(_FORMULA.search(xml)),
        awaits_calculation="1" in flags or "true" in flags,
    )


def _links(archive: ZipFile, part: str) -> list[tuple[str, str, str]]:
    """The id, kind and path of each file that a part of the archive refers to."""
    folder, name = PurePosixPath(part).parent, PurePosixPath(part).name
    links = []
    for link in ElementTree.fromstring(archive.read(str(folder / "_rels" / f"{name}.rels"))):
        path = normpath(folder / link.attrib["Target"]).lstrip("/")
        links.append((link.attrib["Id"], link.attrib["Type"], path))
    return links
