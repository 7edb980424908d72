"""Words for people: titles, names of tests and reasons."""

import re
import unicodedata
from collections.abc import Sequence

from nnspec.reading import keys
from nnspec.reading.tree import Node
from nnspec.reading.values import hint_in, pairs, words
from nnspec.words import Names, Text, quoted, suggest

_LANGUAGE = re.compile(r"[a-z]{2,3}([-_][a-z0-9]{2,8})?", re.IGNORECASE)
_SWALLOWED_KEY = re.compile(rf"(?:^|[\s，])({'|'.join(keys.SPEC | keys.CASE)})：")
_YES_OR_NO = re.compile(
    "true|false|yes|no|on|off|y|n|null|none|nil|na|"
    "是|是的|否|不|不是|真|假|无|没有|예|네|아니요|아니오|아뇨|아님|참|거짓|없음|"
)


def is_blank(node: Node) -> bool:
    """Whether it is empty, or YAML's word for nothing."""
    nothing = ("",) if node.is_quoted else ("", "~", "null", "Null", "NULL")
    return not node.items and node.text.strip() in nothing


def prose(node: Node, what: str) -> str:
    """With a full-width colon the next key becomes part of the text, and its claim would be lost."""
    if not node.is_quoted and (found := _SWALLOWED_KEY.search(node.text)):
        remedy = "type plain ', ' and ': ', or put the text in quotes"
        raise node.error(f"{what} runs on into '{found[1]}：', which has a full-width colon; {remedy}")
    return words(node, what)


def text(node: Node, what: str) -> Text:
    if not node.is_mapping or not node.items:
        return Text({"en": prose(node, what)})
    translations: dict[str, str] = {}
    for key, value in pairs(node, what):
        if not _LANGUAGE.fullmatch(key.text) or (not value.text and translations):
            remedy = "use en, zh or ko, and put text that holds a comma in quotes"
            raise hint_in(key, key.text) or key.error(f"{quoted(key.text)} is not a language code; {remedy}")
        if key.text.lower() in translations:
            raise key.error(f"'{key.text}' is given twice; delete one")
        if not (value.text and is_blank(value)):
            translations[key.text.lower()] = prose(value, what)
    if not translations:
        raise node.error(f"{what} is empty; fill it in, or delete it")
    return Text(translations)


def translated_names(node: Node, known: Sequence[str]) -> dict[str, Text]:
    """The key `names`. A language that it leaves out keeps the plain name."""
    names, found = Names(list(dict.fromkeys(known))), {}
    for key, value in pairs(node, "names"):
        if (index := names.find(key.text)) is None:
            remedy = suggest(key.text, known)
            raise key.error(f"no input, unit or class is named {quoted(key.text)}; {remedy}")
        if not value.is_mapping:
            raise value.error("a name needs its languages, as in {zh: 行人, ko: 보행자}")
        plain = names.names[index]
        found[plain] = Text({"en": plain} | text(value, "names").translations)
    return found


def reason(node: Node) -> Text:
    why = text(node, "fails")
    for typed in why.translations.values():
        before_comment = unicodedata.normalize("NFKC", typed).partition("#")[0]
        if _YES_OR_NO.fullmatch("".join(filter(str.isalpha, before_comment)).lower()):
            raise node.error("fails needs a reason in words; for a claim that should hold, delete the key")
    return why
