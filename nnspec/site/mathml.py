"""LaTeX to MathML, which browsers draw without a script. `assets/math.css` supplies the font."""

from math_core import LatexError, LatexToMathML

_CONVERTER = LatexToMathML(fancy_error=False)


class FormulaError(ValueError):
    """LaTeX that cannot be converted, with the offset of the fault in it."""

    def __init__(self, reason: str, offset: int) -> None:
        super().__init__(reason)
        self.offset = offset


def to_mathml(latex: str, *, display: bool = False) -> str:
    """One `<math>` element; a display formula comes in a box that scrolls when it is too wide."""
    try:
        mathml = _CONVERTER.convert_with_local_state(latex, displaystyle=display)
    except LatexError as error:
        offset, _, reason = str(error).partition(": ")
        raise FormulaError(reason, int(offset)) from None
    # The tabindex lets a keyboard scroll the box.
    return f'<div class="nn-formula" tabindex="0">{mathml}</div>' if display else mathml
