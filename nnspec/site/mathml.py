"""LaTeX to MathML, which browsers draw without a script. `assets/math.css` supplies the font."""

import html
import re

from math_core import LatexError, LatexToMathML

_CONVERTER = LatexToMathML(fancy_error=False)
_NOT_IN_XML = re.compile(r"&(?!lt;|gt;|amp;|quot;)\w+;")


class FormulaError(ValueError):
    """LaTeX that cannot be converted, with the offset of the fault in it."""

    def __init__(self, reason: str, offset: int) -> None:
        super().__init__(reason)
        self.offset = offset


def to_mathml(latex: str, *, display: bool = False) -> str:
    """One `<math>` element, which is also valid XML. A display formula comes in a box that can scroll."""
    try:
        mathml = _CONVERTER.convert_with_local_state(latex, displaystyle=display)
    except LatexError as error:
        offset, _, reason = str(error).partition(": ")
        raise FormulaError(reason, int(offset)) from None
    mathml = _NOT_IN_XML.sub(lambda entity: html.unescape(entity[0]), mathml)
    # The tabindex lets a keyboard scroll the box.
    return f'<div class="nn-formula" tabindex="0">{mathml}</div>' if display else mathml
