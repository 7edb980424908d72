from textwrap import dedent
from xml.etree import ElementTree

import pytest
from markdown import Markdown

from nnspec.site.notes.notes_extension import Job, NotesExtension
from nnspec.site.notes.outline import PageText

EXTENSIONS = [
    "admonition",
    "attr_list",
    "footnotes",
    "md_in_html",
    "tables",
    "toc",
    "pymdownx.details",
    "pymdownx.superfences",
]


class Rendered:
    def __init__(self, text, original=None, fences=(), **options):
        extension = NotesExtension(**options)
        if original is None:
            job = Job(PageText("a.md", dedent(text)))
        else:
            job = Job(PageText("a.zh.md", dedent(text), "zh"), PageText("a.md", dedent(original)))
        extension.next_job = job
        md = Markdown(
            extensions=[*EXTENSIONS, extension],
            extension_configs={"pymdownx.superfences": {"custom_fences": list(fences)}},
        )
        self.html = md.convert(job.page.body)
        self.faults = job.faults
        self.toc = md.toc_tokens

    def all(self, path):
        return ElementTree.fromstring(f"<page>{self.html}</page>").findall(path)

    def texts(self, path):
        return [" ".join("".join(element.itertext()).split()) for element in self.all(path)]


@pytest.fixture
def render():
    """`render(page)`, or `render(translation, original)`."""
    return Rendered
