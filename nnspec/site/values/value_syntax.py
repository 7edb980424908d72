"""What `@nn[spec: quantity names (input) options]` asks for. It is data: nothing in it is run."""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path

from nnspec.errors import Place, SpecError
from nnspec.numerals import PLAIN_DIGITS, parse_number
from nnspec.words import Names, exact, listed, nearest, quoted, suggest

# A fault in a value has this place, until its page is known.
IN_VALUE = Place(Path("<value>"))

SIZES = ("inputs", "outputs", "layers", "units", "weights")
OF_NETWORK = ("theta", "z", "a", "output", "sum", *SIZES)
SCORES = ("accuracy", "recall", "precision", "mae", "rmse")
OF_CLAIMS = (*SCORES, "rows", "right", "wrong", "noise", "proved", "refuted", "undecided", "fooled")
QUANTITIES = (*OF_NETWORK, *OF_CLAIMS)

VALUE = r"@nn\[[^\[\]|]*\]"  # a | would end a table's cell
# What was meant as a value but is none: it is not closed, or it opens in another way.
_OTHER_OPENING = r"(?:[@＠](?:n*|nnspec) ?|(?<![a-z])nn)[\[({［【（]"
_SPEC_AND_QUANTITY = rf" *[\w./-]+ *[:：] *(?:{'|'.join(QUANTITIES)})(?![a-z])"
MISTYPED = rf"(?i:@nn[\[({{]|{_OTHER_OPENING}{_SPEC_AND_QUANTITY})[^\n@]*"
FORM = "write @nn[spec: what], as in @nn[xor: output(0, 1) .2]"

_MAX_PLACES = 15  # a float holds no more digits
_STYLES = ("signed", "factor", "column")
_OPTIONS = (*_STYLES, "times", "claim", "claimed")
_WIDE_SIGNS = str.maketrans("：，、（）％“”", ':,,()%""')  # from a Chinese or Korean keyboard
_TOKEN = re.compile(r'"[^"]*"|\([^()]*\)|[^\s"(),]+|\S')
_ROUNDING = re.compile(r"(?:\.(?P<places>[0-9]{1,9}))?(?P<percent>%)?")
_OTHER_ROUNDING = re.compile(r"[.:%].*|.*%|0\.0+")  # as in Python, C or a spreadsheet


@dataclass
class ValueRequest:
    """One value, as it is typed.

    Attributes:
        names: The words after the quantity: a layer, a unit, a column or a class.
        places: How many decimal places to round to. None leaves that to the kind of value.
        style: One of `signed`, `factor` and `column`, if any.
        claim: The name or the number of an entry under `data`.
        claimed: Whether it asks for a score's limit, and not for the score.
    """

    spec: str
    quantity: str
    names: list[str] = field(default_factory=list)
    input: list[float] | None = None
    places: int | None = None
    percent: bool = False
    style: str | None = None
    times: Fraction = Fraction(1)
    claim: str | None = None
    claimed: bool = False

    def allow_names(self, most: int) -> None:
        if len(self.names) > most:
            surplus = self.names[most]
            remedy = f"round with .2 or .1%, or {suggest(surplus, _OPTIONS)}"
            if most or parse_number(surplus) is not None:
                remedy = f"delete it, {remedy}"
            raise fault(f"{quoted(surplus)} means nothing here; {remedy}")


def fault(message: str) -> SpecError:
    return SpecError.at(IN_VALUE, message)


def values_in(text: str) -> list[str]:
    """Each value, on one line."""
    return [" ".join(typed.split()) for typed in re.findall(VALUE, text)]


def read_value(typed: str) -> ValueRequest:
    inside = " ".join(typed.removeprefix("@nn[").removesuffix("]").split())
    spec, *rest = re.split("[:：]", inside, maxsplit=1)
    tokens = _TOKEN.findall("".join(rest).translate(_WIDE_SIGNS).translate(PLAIN_DIGITS))
    if not spec.strip() or not tokens:
        raise fault(f"this needs a spec, a colon and what to show; {FORM}")
    quantity = tokens.pop(0).lower()
    if quantity not in QUANTITIES:
        raise fault(f"a spec has no value {quoted(quantity)}; {_suggest_quantity(quantity)}")

    request = ValueRequest(spec.strip(), quantity)
    given: set[str] = set()
    while tokens:
        part = _read_part(tokens, request)
        if part in given:
            raise fault(f"{part} is given twice; keep one")
        if part:
            given.add(part)
    _check_parts(request)
    return request


def _suggest_quantity(wrong: str) -> str:
    if joined := re.fullmatch(r"(theta|z|a|sum|units)([0-9]+)", wrong):
        return f"did you mean '{joined[1]} {joined[2]}'?"
    if wrong in ("weight", "bias", "matrix"):
        return "did you mean 'theta'?"
    remedy = suggest(wrong, QUANTITIES)
    return remedy if remedy.endswith("?") else f"choose from {', '.join(QUANTITIES)}"


def _read_part(tokens: list[str], request: ValueRequest) -> str | None:
    """Moves the next part into the request. Returns what it was, if it may stand only once."""
    token = tokens.pop(0)
    word = token.lower()
    if token in ('"', "(", ")"):
        raise fault(f"a {token} lacks its partner; add that, or delete it")
    if token == ",":
        raise fault("commas go only inside the ( ) of an input; put spaces between other parts")
    if token.startswith("("):
        request.input = [_number(item) for item in token[1:-1].split(",")]
        return "the input"
    if rounding := _ROUNDING.fullmatch(token):
        request.percent = bool(rounding["percent"])
        request.places = int(rounding["places"]) if rounding["places"] else None
        return "the rounding"
    if _OTHER_ROUNDING.fullmatch(token):
        raise fault(f"{quoted(token)} is no rounding; round with .2, or with .1% for a percentage")
    if word in _STYLES:
        request.style = word
        return "a style (signed, factor or column)"
    if word == "claimed":
        request.claimed = True
        return word
    if word in ("times", "claim") and not tokens:
        raise fault(f"'{word}' needs a number after it; write it as in '{word} 2'")
    if word == "times":
        request.times = Fraction(exact(_number(tokens.pop(0))))
        return word
    if word == "claim":
        request.claim = tokens.pop(0).strip('"')
        return word
    request.names.append(token.strip('"'))
    return None


def _number(typed: str) -> float:
    value = parse_number(typed)
    if value is None:
        cause = f"{quoted(typed.strip())} is not a number"
        raise fault(f"{cause}; write plain numbers, with commas between those of an input")
    return value


def _check_parts(request: ValueRequest) -> None:
    """A part that would do nothing is never what was meant."""
    quantity = request.quantity
    if request.places is not None and request.places > _MAX_PLACES:
        raise fault(f".{request.places} asks for too many places; the most is .{_MAX_PLACES}")
    if request.input is not None and quantity not in ("z", "a", "output", "sum"):
        raise fault(f"{quantity} takes no ( ); only z, a, output and sum take an input")
    if request.claim is not None and quantity not in OF_CLAIMS:
        raise fault(f"{quantity} belongs to no claim; delete 'claim'")
    if request.claimed and quantity not in SCORES:
        raise fault(f"{quantity} has no limit; use 'claimed' with {listed(SCORES)}")


def position_of(name: str, names: tuple[str, ...], what: str) -> int:
    """By name, or else by a number from 1. Where some name is a number, only names count."""
    index = Names(names).find(name)
    if index is not None:
        return index
    cause = f"there is no {what} {quoted(name)}"
    named = [each for each in names if each]
    if any(parse_number(each) is not None for each in named):
        raise fault(f"{cause}; {suggest(name, named)}")
    numbers = [str(i + 1) for i in range(len(names))]
    if name in numbers:
        return numbers.index(name)
    if meant := nearest(name, named):
        raise fault(f"{cause}; did you mean '{meant}'?")
    choices = [f"1 to {len(names)}" if len(names) > 1 else "1", *named]
    raise fault(f"{cause}; choose from {listed(choices)}")
