"""`nnspec quiz`."""

import argparse
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from nnspec.errors import Place, SpecError
from nnspec.present.labels import Labels
from nnspec.present.terminal import one_line, say
from nnspec.quiz import printed
from nnspec.quiz.generator import questions_of
from nnspec.quiz.moodle_xml import moodle_xml
from nnspec.quiz.question import NoQuestions, Question
from nnspec.quiz.statement import Statement
from nnspec.reading.specs import load
from nnspec.words import LANGUAGES, count
from nnspec.writing import replacing

Writer = Callable[[Statement, list[Question], int], str]  # the int is the seed

MAX_QUESTIONS = 10_000
_MAX_SEED = 2**32 - 1  # the largest that NumPy's RandomState takes

_EXAMPLES = """\
FILE.xml is for Moodle. FILE.html has sheets to print, and FILE-key.html their answers.
A page with `show: quiz` and the same seed has the same questions, and shows their answers.
So give an exam a seed of its own.

examples:
  nnspec quiz specs/xor.yaml -n 30 -o xor.xml
  nnspec quiz specs/xor.yaml -n 30 -o exam.html --seed 2718 --language ko"""


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("spec", metavar="SPEC", type=Path, help="its shape and activations are used")
    add("-n", type=_how_many, default=30, metavar="N", help="how many questions (default: 30)")
    add("-o", "--output", type=Path, required=True, metavar="FILE.xml|FILE.html")
    add("--seed", type=_seed, default=0, metavar="N", help="one seed gives one set (default: 0)")
    add("--language", choices=LANGUAGES, default="en", help="(default: en)")
    add("--force", action="store_true", help="replace the files, if they exist")
    parser.epilog = _EXAMPLES


def _how_many(text: str) -> int:
    return _whole_number(text, least=1, most=MAX_QUESTIONS)


def _seed(text: str) -> int:
    return _whole_number(text, least=0, most=_MAX_SEED)


def _whole_number(text: str, least: int, most: int) -> int:
    if not text.isdecimal() or not least <= int(text) <= most:
        raise argparse.ArgumentTypeError(f"give a whole number from {least} to {most}")
    return int(text)


def run(args: argparse.Namespace) -> int:
    writers = _writers(args.output)
    _refuse_existing(list(writers), args.force)
    spec = load(args.spec, need_claims=False)
    try:
        questions = questions_of(spec, args.n, args.seed)
    except NoQuestions as reason:
        raise SpecError.at(Place(args.spec), str(reason)) from None

    statement = Statement(spec, Labels(args.language))
    texts = {path: write(statement, questions, args.seed) for path, write in writers.items()}
    _refuse_existing(list(writers), args.force)  # again, as that took a while
    with ExitStack() as drafts:  # sheets must never stand beside the key of other sheets
        for path, text in texts.items():
            draft = drafts.enter_context(replacing(path))
            draft.write_text(text, encoding="utf-8", errors="replace", newline="\n")

    for line in _report(list(writers), questions):
        say(one_line(line))
    return 0


def _writers(path: Path) -> dict[Path, Writer]:
    """Each file to write, with the function that gives its text."""
    suffix = path.suffix.lower()
    if suffix == ".xml":
        return {path: moodle_xml}
    if suffix in (".html", ".htm"):
        return {path: printed.sheets, path.with_stem(f"{path.stem}-key"): printed.key}
    remedy = "end the name with .xml for Moodle, or with .html for sheets to print"
    raise SpecError.at(Place(path), f"this name does not say what to write; {remedy}")


def _refuse_existing(paths: list[Path], force: bool) -> None:
    for path in paths:
        if path.exists() and not force:
            remedy = "choose another name, or add --force to replace it"
            raise SpecError.at(Place(path), f"this file exists; {remedy}")


def _report(paths: list[Path], questions: list[Question]) -> list[str]:
    written = f"Wrote {count(len(questions), 'question')} to {paths[0]}"
    if len(paths) == 1:
        lines = [f"{written}. Import it into a question bank, as Moodle XML."]
    else:
        lines = [f"{written}, and the key to {paths[1]}. Print them from a browser."]
    different = len({_numbers_of(question) for question in questions})
    if different < len(questions):
        lines.append(f"Only {different:,} are different, since this network is so small.")
    return lines


def _numbers_of(question: Question) -> tuple[float, ...]:
    weights = [weight for layer in question.layers for row in layer.theta for weight in row]
    return (*question.x, *weights)
