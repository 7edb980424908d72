"""Fixtures that render a view and read it back, for the site and for each feature."""

import base64
import re
import struct
import zlib
from textwrap import dedent
from xml.etree import ElementTree

import numpy as np
import pytest
from markdown import markdown

AND = """\
title: {en: AND gate, zh: 与门, ko: AND 게이트}
inputs: 2
layers: [{theta: [-30, 20, 20]}]
cases:
  - {input: [0, 0], output: 0}
  - {input: [1, 1], output: 1}
logic: x1 and x2
"""


class Shown:
    """HTML that must also be well-formed XML, so that text which got loose as markup is noticed."""

    def __init__(self, html):
        self.html = re.sub(r"<(style|script)\b.*?</\1>", "", html, count=3, flags=re.DOTALL)
        self.root = ElementTree.fromstring(re.sub(r"<((?:input|img)\b[^>]*)>", r"<\1/>", self.html))

    def all(self, path):
        return self.root.findall(f".//{path}")

    def of_class(self, name):
        return [element for element in self.root.iter() if name in element.get("class", "").split()]

    def rows(self, part="tbody"):
        rows = (row for row in self.all(f"{part}/tr") if row.get("class") != "nn-under")  # remarks
        return [[self.text_of(cell) for cell in row] for row in rows]

    def texts(self, name):
        return [self.text_of(element) for element in self.of_class(name)]

    @property
    def text(self):
        return self.text_of(self.root)

    @staticmethod
    def text_of(element):
        return "".join(element.itertext())


@pytest.fixture
def and_gate(write):
    """Writes specs/and.yaml."""
    return write(AND, "specs/and.yaml")


@pytest.fixture
def show(write):
    """`show(spec, "table", input="[0, 1]")` renders that spec with the extension alone."""

    def show(spec, views, language="en", **options):
        write(dedent(spec), "specs/it.yaml")
        body = "".join(f"{key}: {value}\n" for key, value in options.items())
        fence = f"```nnspec\nspec: it\nshow: [{views}]\n{body}```"
        configs = {"nnspec.site": {"language": language}}
        return Shown(markdown(fence, extensions=["nnspec.site"], extension_configs=configs))

    return show


@pytest.fixture
def pixels():
    """Reads the data URL of a PNG with a palette, as height × width × RGBA."""

    def pixels(url):
        content, chunks = base64.b64decode(url.removeprefix("data:image/png;base64,"))[8:], {}
        while content:
            size, kind = struct.unpack(">I4s", content[:8])
            chunks[kind], content = content[8 : 8 + size], content[12 + size :]
        width, height = struct.unpack(">II", chunks[b"IHDR"][:8])
        indices = np.array(list(zlib.decompress(chunks[b"IDAT"]))).reshape(height, 1 + width)[:, 1:]
        return np.column_stack([np.reshape(list(chunks[b"PLTE"]), (-1, 3)), list(chunks[b"tRNS"])])[
            indices
        ]

    return pixels
