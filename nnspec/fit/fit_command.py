"""`nnspec fit`."""

import argparse
import os
import sys
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from nnspec.claims.claim import Block
from nnspec.claims.expectations import Within
from nnspec.engine.activations import SIGMOID
from nnspec.engine.layer import Layer
from nnspec.errors import Place, SpecError
from nnspec.fit.weight_search import Fitted, fit, shortened
from nnspec.formats.arrays.opening import open_arrays
from nnspec.present.misses import expected_text, inputs_text
from nnspec.present.report import headline
from nnspec.present.terminal import Meter, one_line, say
from nnspec.present.yaml_text import flow
from nnspec.reading.specs import load_exercise
from nnspec.spec import Spec
from nnspec.tasks import differences_on_outputs, on_outputs
from nnspec.words import count, default_outputs, numbered
from nnspec.writing import replacing

MAX_PRINTED = 100_000


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("spec", metavar="SPEC", type=Path, help="a spec, with or without a network")
    parser.add_argument("--hidden", type=_widths, default=(), metavar="4,3", help="units per hidden layer")
    parser.add_argument(
        "--seed", type=_seed, default=0, metavar="N", help="one seed gives one result (default: 0)"
    )
    parser.add_argument("-o", "--output", type=Path, metavar="FILE.npz", help="write the arrays to this file")
    parser.add_argument("--force", action="store_true", help="replace the weights that fit wrote there")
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
    exercise = load_exercise(args.spec, to_fit=True)
    spec = on_outputs(exercise)
    notes = differences_on_outputs(exercise)
    if args.output:
        _refuse_bad_target(args.output, args.force)
    for note in notes:
        say(one_line(note), stream=sys.stderr)
    with Meter("searching:") as meter:
        found = fit(spec, args.hidden, args.seed, meter)
    if not found.layers:
        lines = _impossible(spec, found.conflict) if found.conflict else _not_found(spec, found, args)
        say("\n".join(map(one_line, lines)))
        return 1
    if args.output:
        _refuse_bad_target(args.output, args.force)  # again, as the search may have taken minutes
        thetas = _saved(found.layers, args.output, args.spec)
    elif sum(layer.theta.size for layer in found.layers) > MAX_PRINTED:
        cause = f"over {MAX_PRINTED:,} weights are too many to paste"
        raise SpecError.at(Place(args.spec), f"{cause}; add -o FILE.npz")
    else:
        layers = shortened(spec, found.layers)
        thetas = ["[" + ",\n            ".join(map(flow, layer.theta.tolist())) + "]" for layer in layers]
    sys.stdout.buffer.write(_block(spec, found.layers, thetas).encode())  # a spec is UTF-8 everywhere
    sys.stdout.flush()
    passed = f"These weights pass {count(len(spec.tests), 'test')} of {args.spec.name}."
    say(one_line(passed), stream=sys.stderr)
    return 0


def _refuse_bad_target(path: Path, force: bool) -> None:
    if path.suffix.lower() != ".npz":
        raise SpecError.at(Place(path), "the weights go to a NumPy archive; end the name with .npz")
    if not path.parent.is_dir():
        raise SpecError.at(Place(path), "its folder does not exist; create it first")
    if path.exists() and not _written_by_fit(path):
        cause = "--force replaces only weights that fit wrote, and this file holds something else"
        raise SpecError.at(Place(path), f"{cause}; choose another name")
    if path.exists() and not force:
        raise SpecError.at(Place(path), "this file exists; choose another name, or add --force to replace it")


def _written_by_fit(path: Path) -> bool:
    """Whether it holds theta1, theta2, … and nothing else: float64 matrices that feed one another."""
    try:
        arrays = open_arrays(path, Place(path)).arrays if path.is_file() else {}
    except SpecError:
        return False
    thetas = [a for a in arrays.values() if isinstance(a, np.ndarray) and a.ndim == 2 and a.dtype == float]
    chained = all(after.shape[1] == 1 + len(before) for before, after in pairwise(thetas))
    return bool(thetas) and tuple(arrays) == numbered("theta", len(thetas)) and chained


def _saved(layers: tuple[Layer, ...], path: Path, spec_path: Path) -> list[str]:
    arrays: dict[str, Any] = {f"theta{i}": layer.theta for i, layer in enumerate(layers, 1)}
    with replacing(path) as draft, draft.open("wb") as file:
        np.savez(file, **arrays)
    path, folder = path.resolve(), spec_path.parent.resolve()
    relative = Path(os.path.relpath(path, folder)) if path.drive == folder.drive else path
    return [flow({"file": relative.as_posix(), "name": name}) for name in arrays]


def _block(spec: Spec, layers: tuple[Layer, ...], thetas: list[str]) -> str:
    lines = ["layers:", *(f"  - theta: {theta}" for theta in thetas)]
    if layers[-1].activation != SIGMOID:
        lines.append(f"    activation: {layers[-1].activation.name}")
    if spec.outputs != default_outputs(len(spec.outputs)):
        lines.append(f"    units: {flow(spec.outputs)}")
    return "\n".join([*lines, ""])


def _impossible(spec: Spec, conflict: Block) -> list[str]:
    (expected,) = conflict.expected
    assert isinstance(expected, Within)
    wanted = [expected_text(expected.at(i)) for i in range(len(conflict.x))]
    if all(claim.only_classes for claim in spec.claims):
        wanted = [f"class {spec.classes[int(low > 0)]}" for low in expected.low]
    rows = [f"  {inputs_text(spec, x)}: {text}" for x, text in zip(conflict.x, wanted, strict=True)]
    if len(np.unique(conflict.x, axis=0)) < len(rows):
        remedy = "The same input has both answers, so no network can; correct one of them."
    else:
        remedy = "No straight boundary separates them. Add a hidden layer, as with --hidden 2."
    return [f"{Place(spec.path)}: no single unit can do it. These rows conflict:", *rows, remedy]


def _not_found(spec: Spec, found: Fitted, args: argparse.Namespace) -> list[str]:
    wider = ",".join(str(2 * width) for width in args.hidden) or "4"
    return [
        f"{Place(spec.path)}: not found in {found.starts} starts. The best try missed:",
        *(f"  {headline(spec, result)}" for result in found.missed[:5]),
        f"Try more units (--hidden {wider}), another seed (--seed {args.seed + 1}), "
        "or a looser tolerance or accuracy.",
    ]
