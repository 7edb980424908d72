"""`nnspec fit`."""

import argparse
import io
import os
import re
import sys
from pathlib import Path

import numpy as np
import yaml

from nnspec.claims.claim import Block
from nnspec.claims.expectations import Within
from nnspec.engine.activations import SIGMOID
from nnspec.engine.layer import Layer
from nnspec.errors import Place, SpecError
from nnspec.fit.search import Answer, fit, shortened
from nnspec.formats.arrays.opening import open_arrays
from nnspec.present.report import expected_text, headline, inputs_text
from nnspec.present.terminal import Meter, say
from nnspec.reading.specs import load_exercise
from nnspec.spec import Exercise
from nnspec.words import count, default_outputs, exact

MAX_PRINTED = 100_000


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("spec", metavar="SPEC", type=Path, help="a spec, with or without a network")
    parser.add_argument("--hidden", type=_widths, default=(), metavar="4,3", help="units per hidden layer")
    parser.add_argument(
        "--seed", type=_seed, default=0, metavar="N", help="one seed gives one result (default: 0)"
    )
    parser.add_argument("-o", "--output", type=Path, metavar="FILE.npz", help="write the arrays to this file")
    parser.add_argument("--force", action="store_true", help="replace that file if it exists")
    parser.epilog = (
        "Prints a layers: block to paste into the spec, which is never edited.\n\n"
        "examples:\n  nnspec fit nand.yaml\n  nnspec fit xor.yaml --hidden 2\n"
        "  nnspec fit digits.yaml --hidden 32 -o weights.npz"
    )


def _widths(text: str) -> tuple[int, ...]:
    widths = text.replace("，", ",").replace(",", " ").split()
    if not all(width.isdecimal() and int(width) for width in widths) and widths != ["0"]:
        raise argparse.ArgumentTypeError("give the units of each hidden layer, as in 4 or 4,3")
    return tuple(int(width) for width in widths if int(width))


def _seed(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError("give a whole number, 0 or more")
    return int(text)


def run(args: argparse.Namespace) -> int:
    exercise, notes = load_exercise(args.spec, to_fit=True).on_outputs()
    if args.output:
        _refuse_bad_target(args.output, args.force, exercise)
    for note in notes:
        _note(note)
    with Meter("searching:") as meter:
        answer = fit(exercise, args.hidden, args.seed, meter)
    if not answer.layers:
        say(_impossible(exercise, answer.conflict) if answer.conflict else _not_found(exercise, answer, args))
        return 1
    if args.output:
        thetas = _saved(answer.layers, args.output, args.force, args.spec)
    elif sum(layer.theta.size for layer in answer.layers) > MAX_PRINTED:
        raise SpecError.at(
            Place(args.spec), f"over {MAX_PRINTED:,} weights are too many to paste; add -o FILE.npz"
        )
    else:
        thetas = [_inline(layer) for layer in shortened(exercise, answer.layers)]
    print(_block(exercise, answer.layers, thetas))
    _note(f"These weights pass {count(len(exercise.tests), 'test')} of {args.spec.name}.")
    return 0


def _note(text: str) -> None:
    sys.stdout.flush()
    say(text, stream=sys.stderr)


def _refuse_bad_target(path: Path, force: bool, exercise: Exercise) -> None:
    if path.suffix.lower() != ".npz" or path.resolve() == exercise.path.resolve():
        raise SpecError.at(Place(path), "the weights go to a NumPy archive; end the name with .npz")
    if path.resolve() in exercise.files and path.exists() and not _holds_only_fitted_weights(path):
        raise SpecError.at(Place(path), "the spec reads other arrays from this file; choose another name")
    if path.exists() and not force:
        raise SpecError.at(Place(path), "this file exists; choose another name, or add --force to replace it")
    if not path.parent.is_dir():
        raise SpecError.at(Place(path), "its folder does not exist; create it first")


def _holds_only_fitted_weights(path: Path) -> bool:
    return all(re.fullmatch(r"theta\d+", name) for name in open_arrays(path, Place(path)).arrays)


def _saved(layers: tuple[Layer, ...], path: Path, force: bool, spec: Path) -> list[str]:
    arrays = {f"theta{i}": layer.theta for i, layer in enumerate(layers, 1)}
    np.savez(archive := io.BytesIO(), allow_pickle=False, **arrays)
    try:
        with path.open("wb" if force else "xb") as file:
            file.write(archive.getvalue())
    except OSError as error:
        raise SpecError.at(Place(path), f"cannot be written: {error.strerror}; choose another name") from None
    path, folder = path.resolve(), spec.parent.resolve()
    relative = Path(os.path.relpath(path, folder)) if path.drive == folder.drive else path
    return [_flow({"file": relative.as_posix(), "name": name}) for name in arrays]


def _inline(layer: Layer) -> str:
    rows = [f"[{', '.join(map(exact, row))}]" for row in layer.theta]
    return "[" + ",\n            ".join(rows) + "]"


def _flow(value: object) -> str:
    """One line of YAML. What is not ASCII is escaped unless the output can carry it."""
    unicode = (sys.stdout.encoding or "").lower().startswith("utf")
    return yaml.safe_dump(value, default_flow_style=True, allow_unicode=unicode, width=1 << 30).strip()


def _block(exercise: Exercise, layers: tuple[Layer, ...], thetas: list[str]) -> str:
    lines = ["layers:", *(f"  - theta: {theta}" for theta in thetas)]
    if layers[-1].activation is not SIGMOID:
        lines.append(f"    activation: {layers[-1].activation.name}")
    if exercise.outputs != default_outputs(len(exercise.outputs)):
        lines.append(f"    units: {_flow(list(exercise.outputs))}")
    return "\n".join(lines)


def _impossible(exercise: Exercise, conflict: Block) -> str:
    (expected,) = conflict.expected
    assert isinstance(expected, Within)
    wanted = [expected_text(expected.at(i)) for i in range(len(conflict.x))]
    if all(claim.only_classes for claim in exercise.claims):
        wanted = [f"class {exercise.classes[int(low > 0)]}" for low in expected.low]
    rows = [f"  {inputs_text(exercise, x)}: {text}" for x, text in zip(conflict.x, wanted, strict=True)]
    if len(np.unique(conflict.x, axis=0)) < len(rows):
        remedy = "The same input has both answers, so no network can; correct one of them."
    else:
        remedy = "No straight boundary parts them. Add a hidden layer, as with --hidden 2."
    return "\n".join(
        [f"{Place(exercise.path)}: no single unit can do it. These rows conflict:", *rows, remedy]
    )


def _not_found(exercise: Exercise, answer: Answer, args: argparse.Namespace) -> str:
    wider = ",".join(str(2 * width) for width in args.hidden) or "4"
    return "\n".join(
        [
            f"{Place(exercise.path)}: not found in {answer.starts} starts. The best try missed:",
            *(f"  {headline(exercise, result)}" for result in answer.missed[:5]),
            f"Try more units (--hidden {wider}), another seed (--seed {args.seed + 1}), "
            "or a looser tolerance or accuracy.",
        ]
    )
