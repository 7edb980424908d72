"""LaTeX to MathML, which browsers draw without a script. `assets/math.css` supplies the font."""

import html
import re
from xml.etree.ElementTree import Element, fromstring

from math_core import LatexError, LatexToMathML

_CONVERTER = LatexToMathML(fancy_error=False)
_NOT_IN_XML = re.compile(r"&(?!lt;|gt;|amp;|quot;)\w+;")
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
    """One `<math>` element, which is also valid XML. A display formula comes in a box that can scroll."""
    opening = ""
    if display and (tags := _TAG.findall(latex)) and not _TAKES_TAGS.search(latex):
        opening = r"\begin{equation*}"  # math-core takes a \tag only directly inside such an environment
        latex = _TAG.sub(lambda tag: " " * len(tag[0]), latex) + "\n" + "".join(tags) + r"\end{equation*}"
    try:
        mathml = _CONVERTER.convert_with_local_state(opening + latex, displaystyle=display)
    except LatexError as error:
        offset, _, reason = str(error).partition(": ")
        raise FormulaError(reason, max(int(offset) - len(opening), 0)) from None
    mathml = _NOT_IN_XML.sub(lambda entity: html.unescape(entity[0]), mathml)
    # The tabindex lets a keyboard scroll the box.
    return f'<div class="nn-formula" tabindex="0">{mathml}</div>' if display else mathml


def as_plain_text(mathml: str) -> str:
    """A formula for a title or the table of contents, where markup cannot go: (1/2)x²."""
    return _plain(fromstring(mathml))


def _plain(element: Element) -> str:
    match element.tag, [_plain(child) for child in element]:
        case "mfrac", [above, below] if element.get("linethickness") == "0":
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
        case "mtable" | "mtr" as tag, parts:
            return ("; " if tag == "mtable" else " ").join(parts)
        case _, parts:
            return (element.text or "").replace("\N{FUNCTION APPLICATION}", " ") + "".join(parts)


def _script(text: str, small: dict[str, str], sign: str) -> str:
    return "".join(small[c] for c in text) if set(text) <= set(small) else sign + _grouped(text)


def _grouped(text: str) -> str:
    return text if re.fullmatch(r".|[\d.]+", text) else f"({text})"
