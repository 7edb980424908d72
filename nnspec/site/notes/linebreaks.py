"""Where lines may break. Browsers need help with Chinese, Korean particles and formulas."""

import re
from xml.etree.ElementTree import Element, fromstring, tostring

from markdown.postprocessors import Postprocessor

_STOP = "[\u3000-\u303f\uff01-\uff60]"  # full-width punctuation, which brings its own space
_LETTER = "[\u3040-\u30ff\u3400-\u9fff]"  # not Hangul: Korean has spaces
_MARK = "[“”‘’…—]"  # shared with English
_TAGS = r"(?:</?(?:a|b|i|em|strong|span|mark)\b[^>]*>)*"
# A line break of the source that must not become a space. Code is matched only to skip it.
_WRAP = re.compile(
    r"(?P<code><pre.*?</pre>)"
    rf"|(?<={_STOP}){_TAGS} *\n *"
    rf"|\n *(?={_TAGS}{_STOP})"
    rf"|(?<={_LETTER}){_TAGS} *\n *(?={_TAGS}(?:{_LETTER}|{_MARK}))"
    rf"|(?<={_MARK}){_TAGS} *\n *(?={_TAGS}{_LETTER})",
    re.DOTALL,
)
_ONE_WORD = re.compile(
    r"(?P<tag><[^>]*>)"  # matched only to skip it
    r"|[)”’][가-힣]+"  # a Korean particle after a bracket or a quote
    r"|\b\d{1,4}(?:-\d{1,4}){2,4}\b",  # a network's sizes
    re.ASCII,
)

UNBROKEN = "nn-unbroken"
_OPERATORS = set("=≈≠<>≤≥+−")
_MAY_CUT = 8  # characters; a shorter piece of a formula would look lost on its line
_MUST_CUT = 22  # characters; a longer piece may not fit on a phone


class FixLineBreaks(Postprocessor):
    """Wrapped Chinese gets no space, and 편향(bias)은 and 3-3-1 stay in one piece."""

    def run(self, text: str) -> str:
        text = _WRAP.sub(_without_break, text)
        return _ONE_WORD.sub(_in_one_piece, text)


def _without_break(wrap: re.Match[str]) -> str:
    return wrap[0] if wrap["code"] else wrap[0].rstrip()


def _in_one_piece(word: re.Match[str]) -> str:
    return word[0] if word["tag"] else f'<span class="{UNBROKEN}">{word[0]}</span>'


def cut_after_operators(mathml: str) -> list[str]:
    """A line never breaks inside `<math>`, so a long formula becomes several, cut as in TeX."""
    pieces = [Element("math")]
    length = 0  # of the last piece
    depth = 0  # of brackets
    for part in fromstring(mathml):
        pieces[-1].append(part)
        length += len("".join(part.itertext()))
        if part.tag != "mo":
            continue
        if part.text in ("(", "["):
            depth += 1
        elif part.text in (")", "]"):
            depth -= 1
        is_operator = part.text in _OPERATORS
        is_tight = part.get("rspace") == "0"  # the sign of -2, or the comma of 5{,}050
        is_good = is_operator and depth == 0 and length >= _MAY_CUT
        is_needed = (is_operator or part.text == ",") and length >= _MUST_CUT
        if (is_good or is_needed) and not is_tight:
            pieces.append(Element("math"))
            length = 0
    filled = [piece for piece in pieces if len(piece)]
    return [tostring(piece, "unicode", short_empty_elements=False) for piece in filled]
