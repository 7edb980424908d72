"""Where lines break: browsers get it wrong in wrapped Chinese, before Korean particles and in formulas."""

import re
from xml.etree.ElementTree import Element, fromstring, tostring

from markdown.postprocessors import Postprocessor

_STOP = "[\u3000-\u303f\uff01-\uff60]"  # full-width punctuation, which brings its own space
_LETTER = "[\u3040-\u30ff\u3400-\u9fff]"  # not Hangul: Korean has spaces
_MARK = "[“”‘’…—]"  # shared with English
_TAGS = r"(?:</?(?:a|b|i|em|strong|span|mark)\b[^>]*>)*"
_WRAP = re.compile(
    r"(?P<code><pre.*?</pre>)"
    rf"|(?<={_STOP}){_TAGS} *\n *"
    rf"|\n *(?={_TAGS}{_STOP})"
    rf"|(?<={_LETTER}){_TAGS} *\n *(?={_TAGS}(?:{_LETTER}|{_MARK}))"
    rf"|(?<={_MARK}){_TAGS} *\n *(?={_TAGS}{_LETTER})",
    re.DOTALL,
)
_ONE_WORD = re.compile(r"(?P<tag><[^>]*>)|[)”’][가-힣]+|\b\d{1,4}(?:-\d{1,4}){2,4}\b", re.ASCII)

UNBROKEN = "nn-unbroken"
_OPERATORS = set("=≈≠<>≤≥+−")
_SHORT, _LONG = 8, 22  # characters


class FixLineBreaks(Postprocessor):
    """Chinese has no space where its source was wrapped, and 편향(bias)은 and 3-3-1 stay in one piece."""

    def run(self, text: str) -> str:
        text = _WRAP.sub(lambda wrap: wrap["code"] or wrap[0].rstrip(), text)
        return _ONE_WORD.sub(lambda word: word["tag"] or f'<span class="{UNBROKEN}">{word[0]}</span>', text)


def cut_after_operators(mathml: str) -> list[str]:
    """A line never breaks inside `<math>`, so a long inline formula becomes several, cut as in TeX."""
    pieces = [Element("math")]
    length = depth = 0
    for part in fromstring(mathml):
        pieces[-1].append(part)
        length += len("".join(part.itertext()))
        if part.tag != "mo":
            continue
        depth += (part.text in {"(", "["}) - (part.text in {")", "]"})
        is_tight = part.get("rspace") == "0"  # the sign of -2, or the comma of 5{,}050
        is_good = part.text in _OPERATORS and depth == 0 and length >= _SHORT
        is_needed = part.text in {*_OPERATORS, ","} and length >= _LONG
        if (is_good or is_needed) and not is_tight:
            pieces.append(Element("math"))
            length = 0
    return [tostring(piece, "unicode", short_empty_elements=False) for piece in pieces if len(piece)]
