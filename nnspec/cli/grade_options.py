"""The options of `nnspec check --against`.

They are not in exercises/, because a plain check must parse them and must load no feature.
"""

import argparse
from pathlib import Path

from nnspec.errors import Place, SpecError
from nnspec.words import LANGUAGES

_NEED_AGAINST = (
    "--gradebook",
    "--roster",
    "--column",
    "--replace-marks",
    "--scale",
    "--force",
    "--feedback",
    "--language",
    "--encoding",
    "--timeout",
)


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("marking, with --against").add_argument
    add("--gradebook", metavar="FILE.csv", type=Path, help="write the marks to this file")
    add(
        "--roster",
        metavar="FILE.csv",
        type=Path,
        help="make the gradebook from the course system's sheet",
    )
    add(
        "--column",
        metavar="NAME",
        help="the roster's column for the marks, where that is not clear",
    )
    add("--replace-marks", action="store_true", help="replace marks that the roster already has")
    add("--scale", action="store_true", help="scale the marks to the roster's maximum")
    add("--force", action="store_true", help="replace the gradebook, if there is one")
    add("--feedback", metavar="FOLDER|FILE.zip", type=Path, help="write a page for each student")
    add("--language", choices=LANGUAGES, help="the language of the pages (default: en)")
    add(
        "--encoding",
        type=_encoding,
        help="of a roster, or the names in a zip, from Windows: gbk or cp949",
    )
    add("--timeout", metavar="SECONDS", type=_seconds, help="for each answer (default: 30)")


def refuse_without_against(args: argparse.Namespace) -> None:
    for option in _NEED_AGAINST:
        attribute = option.removeprefix("--").replace("-", "_")
        if getattr(args, attribute):
            message = "this is for marking; name the exercises with --against"
            raise SpecError.at(Place(Path(option)), message)


def _encoding(name: str) -> str:
    try:
        "a".encode(name)
    except LookupError:
        raise argparse.ArgumentTypeError(f"{name!r} is not an encoding; try gbk or cp949") from None
    return name


def _seconds(text: str) -> float:
    digits = text.replace(".", "", 1)
    if not digits.isdecimal() or float(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds above 0")
    return float(text)
