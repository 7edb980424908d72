"""`nnspec new`."""

import argparse
import os
import re
from pathlib import Path

from nnspec.drafting.draft import COMMAND, Draft
from nnspec.drafting.steps import Order, fill
from nnspec.errors import Place, Problem, SpecError, shown
from nnspec.formats.tables.request import typed_columns
from nnspec.present.terminal import one_line, say
from nnspec.words import command_line, count, is_yaml
from nnspec.writing import create

_EXAMPLES = """\
examples:
  nnspec new churn.keras
  nnspec new churn.onnx test.csv --target left
  nnspec new with-scaler.yaml test.csv --target left -o specs/churn.yaml"""
# A reader's message may offer a key of a spec. Each line says how to give such keys here.
_HOW_TO_GIVE = {
    r"\b(model|inputs|classes|threshold): [{\[0]": (
        "write that key in a small spec with 'model', and give the spec in place of the model"
    ),
    r"\b(rows|encoding|sheet|input):": (
        "that key belongs in a spec's 'data', which this command writes itself; "
        "correct the table, or leave the table out and add 'data' later"
    ),
}


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("model", metavar="MODEL", type=Path, help="a model file, or a spec that names one")
    add("data", metavar="DATA", type=Path, nargs="?", help="a table of the inputs and the target")
    add("--target", metavar="COLUMNS", help="the column of classes, or one for each output: a,b")
    add("-o", "--output", metavar="FILE", type=Path, help="default: specs/NAME.yaml")
    parser.epilog = _EXAMPLES


def run(args: argparse.Namespace) -> int:
    name = Path(os.path.abspath(args.model)).stem  # noqa: PTH100 (a link keeps its own name)
    path = args.output or Path("specs", f"{name}.yaml")
    _check_arguments(args, path)
    order = Order(args.model, args.data, typed_columns(args.target or ""), _again(args, path))
    draft = Draft(path)
    try:
        with draft.unwritten():
            fill(draft, order)
            results = draft.tried().check() if draft.is_finished else None
    except SpecError as error:
        raise _with_advice(error) from None
    create(path, draft.text)

    say(one_line(f"created  {shown(path)}"))
    for warning in draft.warnings:
        say(one_line(warning), "yellow")
    if results is None:
        say("It cannot pass while that line is unfinished.")
        return 0
    if not results.passed:
        say("It does not pass yet. `nnspec check` says why.", "red")
        return 1
    say(f"It passes, with {count(len(results), 'test')}. Read it, and keep what you mean to claim.")
    return 0


def _check_arguments(args: argparse.Namespace, path: Path) -> None:
    if args.target is not None and args.data is None:
        raise SpecError.at(COMMAND, "--target names a column; give the table after the model")
    if os.path.lexists(path):
        raise SpecError.at(Place(path), "this file exists, and is kept; name another with -o")
    if not is_yaml(path.name):
        raise SpecError.at(Place(path), "a spec's name must end in .yaml; name another with -o")


def _again(args: argparse.Namespace, path: Path) -> str:
    words = ["nnspec", "new", shown(path)]
    if args.data is not None:
        words.append(shown(args.data))
    if args.target is not None:
        words += ["--target", args.target]
    words += ["-o", shown(path.with_stem(f"{path.stem}-2"))]
    return command_line(words)


def _with_advice(error: SpecError) -> SpecError:
    for key, advice in _HOW_TO_GIVE.items():
        if re.search(key, str(error)):
            return SpecError(*error.problems, Problem(COMMAND, advice))
    return error
