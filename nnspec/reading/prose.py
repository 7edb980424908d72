"""Words for people: titles, names of tests and reasons."""

import re
import unicodedata

from nnspec.reading import keys
from nnspec.reading.tree import Node
from nnspec.reading.values import hint_in, pairs, words
from nnspec.words import Text, quoted

_LANGUAGE = re.compile(r"[a-z]{2,3}([-_][a-z0-9]{2,8})?", re.IGNORECASE)
_SWALLOWED_KEY = re.compile(rf"(?:^|[\s，])({'|'.join(keys.SPEC | keys.CASE)})：")
_YES_OR_NO = re.compile(
    "true|false|yes|no|on|off|y|n|null|none|nil|na|"
    "是|是的|否|不|不是|真|假|无|没有|예|네|아니요|아니오|아뇨|아님|참|거짓|없음|"
)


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
        translations[key.text.lower()] = prose(value, what)
    return Text(translations)


def reason(node: Node) -> Text:
    why = text(node, "fails")
    for typed in why.translations.values():
        before_comment = unicodedata.normalize("NFKC", typed).partition("#")[0]
        if _YES_OR_NO.fullmatch("".join(filter(str.isalpha, before_comment)).lower()):
            raise node.error("fails needs a reason in words; for a claim that should hold, delete the key")
    return why
