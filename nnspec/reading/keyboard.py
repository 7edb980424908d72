"""Characters that an input method or a pasted page puts where plain ones were meant."""

import re
from typing import NamedTuple
from unicodedata import normalize

_LOOKALIKES = {
    "，": ("a full-width comma", ","),
    "、": ("an enumeration comma", ","),
    "：": ("a full-width colon", ": "),
    "。": ("a full-width stop", "."),
    "【": ("a full-width bracket", "["),
    "】": ("a full-width bracket", "]"),
    "［": ("a full-width bracket", "["),
    "］": ("a full-width bracket", "]"),
    "｛": ("a full-width brace", "{"),
    "｝": ("a full-width brace", "}"),
    "“": ("a curly quote", '"'),
    "”": ("a curly quote", '"'),
    "\u200b": ("an invisible character", ""),
    "\ufeff": ("an invisible character", ""),
    "\u3000": ("a full-width space", " "),
    "\u00a0": ("a no-break space", " "),
}
_FULL_WIDTH_ASCII = "！-～"  # as a range in a pattern
_ANY_LOOKALIKE = f"[{''.join(_LOOKALIKES)}{_FULL_WIDTH_ASCII}]"


class Hint(NamedTuple):
    column: int  # from 1
    message: str


def keyboard_hint(text: str) -> Hint | None:
    """About the first such character in the text, if there is one."""
    found = re.search(_ANY_LOOKALIKE, text)
    if not found:
        return None
    character = found[0]
    if character in _LOOKALIKES:
        name, plain = _LOOKALIKES[character]
    else:
        name = "a full-width character"
        plain = normalize("NFKC", character)
    remedy = f"type a plain '{plain}' in its place" if plain else "delete it"
    return Hint(found.start() + 1, f"{character!r} is {name}; {remedy}")
