"""`nnspec check-code`."""

import argparse
import sys

from nnspec.diagnosis.diagnose import TIMEOUT, check_file
from nnspec.diagnosis.diagnosis import LANGUAGES
from nnspec.present.terminal import say


def seconds(text: str) -> float:
    if not float(text) > 0:
        raise ValueError(text)
    return float(text)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("code", metavar="FILE.py[:FUNCTION]", help="the default function is predict")
    parser.add_argument("--language", choices=LANGUAGES, type=str.lower, default="en", help="default: en")
    parser.add_argument("--labels-from", type=int, choices=(0, 1), help="demand labels that count from here")
    parser.add_argument(
        "--timeout",
        type=seconds,
        default=TIMEOUT,
        metavar="SECONDS",
        help="for one call; default: %(default)g",
    )
    parser.epilog = "This runs the file. Exit status: 0 right; 1 wrong; 2 it could not be tested."


def run(args: argparse.Namespace) -> int:
    diagnosis = check_file(args.code, args.language, args.labels_from, args.timeout)
    say(repr(diagnosis), "green" if diagnosis else "red", sys.stderr if diagnosis.status == 2 else sys.stdout)
    return diagnosis.status
