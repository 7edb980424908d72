"""What the name of an array, such as `parameters['W1']`, says about it."""

import re

_BIAS = re.compile(r"b\d*|b_?[hio]\d*|b_(hidden|out|output)|(\w+_)?bias(es|_?\d+|_\w+)?")
_INPUT = re.compile(r"x\w*|\w+_x|a|a_?(in|prev|0)|\w*inputs?\w*|data|features|images?|img")
_LABELS = re.compile(r"[yt]|y_\w+|labels?|targets?")
_ACTIVATION = re.compile(r"g|act|act_\w+|activat\w+|nonlinearity")


def _last_word(name: str) -> str:
    words = re.findall(r"[^\W\d]\w*", name.lower())
    return words[-1] if words else ""


def names_bias(name: str) -> bool:
    return bool(_BIAS.fullmatch(_last_word(name)))


def names_input(name: str) -> bool:
    return bool(_INPUT.fullmatch(_last_word(name)))


def names_labels(name: str) -> bool:
    return bool(_LABELS.fullmatch(_last_word(name)))


def names_activation(name: str) -> bool:
    return bool(_ACTIVATION.fullmatch(_last_word(name)))


def names_theta(name: str) -> bool:
    """Weights of this name are the matrices of the notes."""
    return "theta" in name.lower() or "θ" in name.lower()


def family(name: str) -> str:
    """The same for `W1` and `W2`, or for `weights[0]` and `weights[1]`."""
    return re.sub(r"\d+", "", name)


def numbers_in(name: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"\d+", name)]
