"""Material's search, set up for Chinese and Korean. `assets/notes.js` does the same for queries."""

import logging
import re
from contextlib import suppress
from pathlib import Path

import jieba
from mkdocs.config.defaults import MkDocsConfig

from nnspec.errors import SpecError
from nnspec.site.notes.glossary import read_glossary

_PARTICLES = "에서는|에서|으로|에는|까지|부터|보다|처럼|[은는이가을를의에와과로도만]"
# Material has jieba put U+200B between Chinese words.
SEPARATOR = "|".join(
    [
        r"[\s\u200b\u3000,:;!?()\[\]\"/·“”‘、。，．？！；：（）《》-]+",
        r"\.(?!\d)",
        rf"(?<=[가-힣A-Za-z0-9]{{2}})(?:{_PARTICLES})(?![가-힣])",  # so that 편향은 finds 편향을
    ]
)


def set_up_search(config: MkDocsConfig, glossary: Path) -> None:
    """What `mkdocs.yml` sets is kept."""
    search = config.plugins.get("material/search")
    if search is None:
        return
    search.config["separator"] = search.config["separator"] or SEPARATOR
    search.config["pipeline"] = search.config["pipeline"] or []  # AND, OR and 与 would be stop words.
    jieba.setLogLevel(logging.WARNING)
    with suppress(SpecError):  # There may be no glossary, and the fence reports a broken one.
        for entry in read_glossary(glossary, []):
            for term in entry.terms.values():
                if re.fullmatch("[\u3400-\u9fff]{2,}", term):
                    jieba.add_word(term)  # so that 同或 is one word, and not "same" and "or"
