"""Characters that an input method or a pasted page puts where plain ones were meant."""

import re
from typing import NamedTuple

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
    "\u3000": ("a full-width space", " "),
    "\u00a0": ("a no-break space", " "),
}
_ANY_LOOKALIKE = f"[{''.join(_LOOKALIKES)}]"

# Within a number these can mean only one thing. NFKC would go too far: it reads 10² as 102.
PLAIN_DIGITS = str.maketrans("０１２３４５６７８９．＋－−–", "0123456789.+---")


class Hint(NamedTuple):
    column: int
    message: str


def keyboard_hint(text: str) -> Hint | None:
    found = re.search(_ANY_LOOKALIKE, text)
    if not found:
        return None
    name, plain = _LOOKALIKES[found[0]]
    return Hint(found.start() + 1, f"'{found[0]}' is {name}; type a plain '{plain}' in its place")
