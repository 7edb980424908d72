"""LaTeX to MathML, which browsers draw without a script. `assets/math.css` supplies the font."""

import html
import re
from xml.etree.ElementTree import Element, fromstring

from math_core import LatexError, LatexToMathML

_CONVERTER = LatexToMathML(fancy_error=False)
# A named entity of HTML, such as &nbsp;, that XML lacks.
_NOT_IN_XML = re.compile(r"&(?!lt;|gt;|amp;|quot;)\w+;")
# An equation's number, as in \tag{1}, with one more level of braces allowed inside.
_TAG = re.compile(r"\\tag\*?\s*\{(?:[^{}]|\{[^{}]*\})*\}")
_TAKES_TAGS = re.compile(r"\\begin\{(equation|align|alignat|gather|multline|eqnarray)\*?\}")
_RAISED = dict(zip("0123456789+−()in′", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁱⁿ′", strict=True))
_LOWERED = dict(zip("0123456789+−()ijkn", "₀₁₂₃₄₅₆₇₈₉₊₋₍₎ᵢⱼₖₙ", strict=True))


class FormulaError(ValueError):
    """LaTeX that cannot be converted, with the offset of the fault in it."""

    def __init__(self, reason: str, offset: int) -> None:
        super().__init__(reason)
        self.offset = offset


def to_mathml(latex: str, *, display: bool = False) -> str:
    """One `<math>` element, which is also valid XML. A display formula gets a box that scrolls."""
    opening = ""
    tags = _TAG.findall(latex)
    if display and tags and not _TAKES_TAGS.search(latex):
        # math-core takes a \tag only directly inside such an environment, so tags move to its end.
        # They leave spaces behind, so that the offset of a fault stays true.
        opening = r"\begin{equation*}"
        without_tags = _TAG.sub(lambda tag: " " * len(tag[0]), latex)
        latex = without_tags + "\n" + "".join(tags) + r"\end{equation*}"
    try:
        mathml = _CONVERTER.convert_with_local_state(opening + latex, displaystyle=display)
    except LatexError as error:
        offset, _, reason = str(error).partition(": ")
        own_offset = max(int(offset) - len(opening), 0)
        raise FormulaError(reason, own_offset) from None
    mathml = _NOT_IN_XML.sub(lambda entity: html.unescape(entity[0]), mathml)
    if not display:
        return mathml
    return f'<div class="nn-formula" tabindex="0">{mathml}</div>'  # a keyboard can scroll it


def as_plain_text(mathml: str) -> str:
    """A formula for a title or the table of contents, where markup cannot go: (1/2)x²."""
    return _plain(fromstring(mathml))


def _plain(element: Element) -> str:
    match element.tag, [_plain(child) for child in element]:
        case "mfrac", [above, below] if element.get("linethickness") == "0":  # a binomial
            return f"{above}, {below}"
        case "mfrac", [above, below]:
            return f"({_grouped(above)}/{_grouped(below)})"
        case "msqrt", parts:
            return "√" + _grouped("".join(parts))
        case "mroot", [base, degree]:
            return f"{_grouped(base)}^(1/{_grouped(degree)})"
        case "msub" | "munder", [base, low]:
            return base + _script(low, _LOWERED, "_")
        case "msup" | "mover", [base, high] if not element.get("accent"):
            return base + _script(high, _RAISED, "^")
        case "msubsup" | "munderover", [base, low, high]:
            return base + _script(low, _LOWERED, "_") + _script(high, _RAISED, "^")
        case "mtable", rows:
            return "; ".join(rows)
        case "mtr", cells:
            return " ".join(cells)
        case _, parts:
            own_text = (element.text or "").replace("\N{FUNCTION APPLICATION}", " ")
            return own_text + "".join(parts)


def _script(text: str, small: dict[str, str], sign: str) -> str:
    """In small letters if Unicode has all of them, as in x²; or else after a sign, as in x^y."""
    if all(letter in small for letter in text):
        return "".join(small[letter] for letter in text)
    return sign + _grouped(text)


def _grouped(text: str) -> str:
    """In brackets, unless it is one letter or one number."""
    return text if re.fullmatch(r".|[\d.]+", text) else f"({text})"
