"""`nnspec check-code`."""

import argparse
import sys

from nnspec.diagnosis.diagnose import TIMEOUT, check_file, named_activations
from nnspec.diagnosis.diagnosis import CANNOT_TELL
from nnspec.diagnosis.explainer import Explainer
from nnspec.diagnosis.trials import Activations
from nnspec.present.terminal import say
from nnspec.words import LANGUAGES


def seconds(text: str) -> float:
    if not float(text) > 0:
        raise ValueError(text)
    return float(text)


def _activations(text: str) -> Activations | None:
    try:
        return named_activations(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "code",
        metavar="FILE.py[:FUNCTION]",
        help="the default function is predict; or a .mat or .npz of weights, inputs and results",
    )
    parser.add_argument(
        "--activations",
        type=_activations,
        metavar="NAMES",
        help="demand these, one for each layer, as in tanh,sigmoid",
    )
    parser.add_argument(
        "--language", choices=LANGUAGES, type=str.lower, default="en", help="default: en"
    )
    parser.add_argument(
        "--labels-from", type=int, choices=(0, 1), help="demand labels that count from here"
    )
    parser.add_argument(
        "--timeout",
        type=seconds,
        default=TIMEOUT,
        metavar="SECONDS",
        help="for one call; default: %(default)g",
    )
    parser.epilog = "This runs the file. Exit status: 0 right; 1 wrong; 2 cannot tell."


def run(args: argparse.Namespace) -> int:
    report = Explainer(args.language, args.labels_from, args.timeout, args.activations)
    diagnosis = check_file(args.code, report)
    if diagnosis.status == CANNOT_TELL:
        say(repr(diagnosis), "yellow", sys.stderr)
    else:
        say(repr(diagnosis), "green" if diagnosis else "red", sys.stdout)
    return diagnosis.status
