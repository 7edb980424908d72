"""Words for people: titles, names of tests and reasons."""

import re
import unicodedata
from collections.abc import Sequence

from nnspec.errors import SpecError
from nnspec.reading import keys
from nnspec.reading.tree import Node
from nnspec.reading.values import hint_in, pairs, words
from nnspec.words import Names, Text, quoted, suggest

_LANGUAGE = re.compile(r"[a-z]{2,3}([-_][a-z0-9]{2,8})?", re.IGNORECASE)
_SWALLOWED_KEY = re.compile(rf"(?:^|[\s，])({'|'.join(keys.SPEC | keys.CASE)})：")
_YAML_NOTHING = ("~", "null", "Null", "NULL")
# Answers that are no reason: yes, no and nothing, in English, Chinese and Korean.
_YES_OR_NO = re.compile(
    "true|false|yes|no|on|off|y|n|null|none|nil|na"
    "|是|是的|否|不|不是|真|假|无|没有"
    "|예|네|아니요|아니오|아뇨|아님|참|거짓|없음"
)


def is_blank(node: Node) -> bool:
    """Whether it is empty, or YAML's word for nothing."""
    if node.items:
        return False
    typed = node.text.strip()
    return not typed or (typed in _YAML_NOTHING and not node.is_quoted)


def prose(node: Node, what: str) -> str:
    """Text that has not swallowed a key.

    With a full-width colon the next key becomes part of the text, and its claim would be lost.
    """
    swallowed = _SWALLOWED_KEY.search(node.text)
    if swallowed and not node.is_quoted:
        cause = f"{what} runs on into '{swallowed[1]}：', which has a full-width colon"
        raise node.error(f"{cause}; type plain ', ' and ': ', or put the text in quotes")
    return words(node, what)


def text(node: Node, what: str) -> Text:
    """Plain text, which counts as English, or a mapping from languages to text."""
    if not node.keys:
        return Text({"en": prose(node, what)})
    translations: dict[str, str] = {}
    for key, value in pairs(node, what):
        # In {en: yes, no}, YAML takes what follows the comma for a key with no value.
        follows_a_comma = bool(translations) and not value.text
        if follows_a_comma or not _LANGUAGE.fullmatch(key.text):
            raise hint_in(key, key.text) or _not_a_language(key)
        language = key.text.lower()
        if language in translations:
            raise key.error(f"'{key.text}' is given twice; delete one")
        if value.text and is_blank(value):  # such as `ko: null`, which is yet to be translated
            continue
        translations[language] = prose(value, what)
    if not translations:
        raise node.error(f"{what} is empty; fill it in, or delete it")
    return Text(translations)


def _not_a_language(key: Node) -> SpecError:
    remedy = "use en, zh or ko, and put text that holds a comma in quotes"
    return key.error(f"{quoted(key.text)} is not a language code; {remedy}")


def translated_names(node: Node, known: Sequence[str]) -> dict[str, Text]:
    """The key `names`. A language that it leaves out keeps the plain name."""
    distinct = list(dict.fromkeys(known))  # a class may have the name of its unit
    names = Names(distinct)
    found = {}
    for key, value in pairs(node, "names"):
        index = names.find(key.text)
        if index is None:
            remedy = suggest(key.text, known)
            raise key.error(f"no input, unit or class is named {quoted(key.text)}; {remedy}")
        if not value.is_mapping:
            raise value.error("a name needs its languages, as in {zh: 行人, ko: 보행자}")
        plain = distinct[index]
        found[plain] = Text({"en": plain} | text(value, "names").translations)
    return found


def reason(node: Node) -> Text:
    """The key `fails`. Any text turns it on, so `fails: false` must be refused."""
    why = text(node, "fails")
    if any(_is_no_reason(typed) for typed in why.translations.values()):
        remedy = "for a claim that should hold, delete the key"
        raise node.error(f"fails needs a reason in words; {remedy}")
    return why


def _is_no_reason(typed: str) -> bool:
    plain = unicodedata.normalize("NFKC", typed)
    before_comment = plain.partition("#")[0]
    letters = "".join(character for character in before_comment if character.isalpha())
    return not letters or _YES_OR_NO.fullmatch(letters.lower()) is not None
