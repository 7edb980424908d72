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
_ANY_LOOKALIKE = f"[{''.join(_LOOKALIKES)}！-～]"


class Hint(NamedTuple):
    column: int
    message: str


def keyboard_hint(text: str) -> Hint | None:
    found = re.search(_ANY_LOOKALIKE, text)
    if not found:
        return None
    name, plain = _LOOKALIKES.get(found[0]) or ("a full-width character", normalize("NFKC", found[0]))
    remedy = f"type a plain '{plain}' in its place" if plain else "delete it"
    return Hint(found.start() + 1, f"{found[0]!r} is {name}; {remedy}")
