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
from nnspec.engine.layer import Layer, count_weights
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
_MISSES_SHOWN = 5
_THETA_KEY = "  - theta: "


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("spec", metavar="SPEC", type=Path, help="a spec, with or without a network")
    add("--hidden", type=_widths, default=(), metavar="4,3", help="units per hidden layer")
    add("--seed", type=_seed, default=0, metavar="N", help="one seed gives one result (default: 0)")
    add("-o", "--output", type=Path, metavar="FILE.npz", help="write the arrays to this file")
    add("--force", action="store_true", help="replace the weights that fit wrote there")
    parser.epilog = (
        "Prints a layers: block to paste into the spec, which is never edited.\n\n"
        "examples:\n  nnspec fit nand.yaml\n  nnspec fit xor.yaml --hidden 2\n"
        "  nnspec fit digits.yaml --hidden 32 -o weights.npz"
    )


def _widths(text: str) -> tuple[int, ...]:
    """Commas, Chinese commas or spaces part the numbers. A lone 0 means no hidden layer."""
    widths = text.replace("，", " ").replace(",", " ").split()
    if widths == ["0"]:
        return ()
    if not all(width.isdecimal() and int(width) > 0 for width in widths):
        raise argparse.ArgumentTypeError("give the units of each hidden layer, as in 4 or 4,3")
    return tuple(int(width) for width in widths)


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
        if found.conflict is None:
            lines = _not_found(spec, found, args)
        else:
            lines = _impossible(spec, found.conflict)
        say("\n".join(map(one_line, lines)))
        return 1
    if args.output:
        _refuse_bad_target(args.output, args.force)  # again, as the search may have taken minutes
        thetas = _saved(found.layers, args.output, args.spec)
    else:
        thetas = _written_out(spec, found.layers, args.spec)
    block = _layers_block(spec, found.layers, thetas)
    sys.stdout.buffer.write(block.encode())  # a spec is UTF-8 everywhere
    sys.stdout.flush()
    passed = f"These weights pass {count(len(spec.tests), 'test')} of {args.spec.name}."
    say(one_line(passed), stream=sys.stderr)
    return 0


def _refuse_bad_target(path: Path, force: bool) -> None:
    place = Place(path)
    if path.suffix.lower() != ".npz":
        raise SpecError.at(place, "the weights go to a NumPy archive; end the name with .npz")
    if not path.parent.is_dir():
        raise SpecError.at(place, "its folder does not exist; create it first")
    if not path.exists():
        return
    if not _written_by_fit(path):
        cause = "--force replaces only weights that fit wrote, and this file holds something else"
        raise SpecError.at(place, f"{cause}; choose another name")
    if not force:
        remedy = "choose another name, or add --force to replace it"
        raise SpecError.at(place, f"this file exists; {remedy}")


def _written_by_fit(path: Path) -> bool:
    """Whether it holds only theta1, theta2, …: float64 matrices that feed one another."""
    if not path.is_file():
        return False
    try:
        arrays = open_arrays(path, Place(path)).arrays
    except SpecError:
        return False
    if not arrays or tuple(arrays) != numbered("theta", len(arrays)):
        return False
    thetas = []
    for array in arrays.values():
        if not isinstance(array, np.ndarray) or array.ndim != 2 or array.dtype != float:
            return False
        thetas.append(array)
    return all(after.shape[1] == 1 + len(before) for before, after in pairwise(thetas))


def _saved(layers: tuple[Layer, ...], path: Path, spec_path: Path) -> list[str]:
    """Writes the archive, and gives the YAML by which the spec can name each theta in it."""
    arrays: dict[str, Any] = {f"theta{i}": layer.theta for i, layer in enumerate(layers, 1)}
    with replacing(path) as draft, draft.open("wb") as file:
        np.savez(file, **arrays)
    path = path.resolve()
    folder = spec_path.parent.resolve()
    if path.drive == folder.drive:  # on Windows, no relative path leads to another drive
        path = Path(os.path.relpath(path, folder))
    return [flow({"file": path.as_posix(), "name": name}) for name in arrays]


def _written_out(spec: Spec, layers: tuple[Layer, ...], spec_path: Path) -> list[str]:
    """Each theta as YAML, in few digits, with its rows lined up under one another."""
    if count_weights(layers) > MAX_PRINTED:
        cause = f"over {MAX_PRINTED:,} weights are too many to paste"
        raise SpecError.at(Place(spec_path), f"{cause}; add -o FILE.npz")
    between_rows = ",\n" + " " * len(f"{_THETA_KEY}[")
    thetas = []
    for layer in shortened(spec, layers):
        rows = [flow(row) for row in layer.theta.tolist()]
        thetas.append(f"[{between_rows.join(rows)}]")
    return thetas


def _layers_block(spec: Spec, layers: tuple[Layer, ...], thetas: list[str]) -> str:
    lines = ["layers:"]
    lines += [_THETA_KEY + theta for theta in thetas]
    if layers[-1].activation != SIGMOID:
        lines.append(f"    activation: {layers[-1].activation.name}")
    if spec.outputs != default_outputs(len(spec.outputs)):
        lines.append(f"    units: {flow(spec.outputs)}")
    return "\n".join(lines) + "\n"


def _impossible(spec: Spec, conflict: Block) -> list[str]:
    (expected,) = conflict.expected
    assert isinstance(expected, Within)
    if spec.only_classes:  # a true output, with its lower end at 0.5, means the second class
        wanted = [f"class {spec.classes[int(low > 0)]}" for low in expected.low]
    else:
        wanted = [expected_text(expected.at(i)) for i in range(len(conflict.x))]
    lines = [f"{Place(spec.path)}: no single unit can do it. These rows conflict:"]
    for x, text in zip(conflict.x, wanted, strict=True):
        lines.append(f"  {inputs_text(spec, x)}: {text}")
    repeats_an_input = len(np.unique(conflict.x, axis=0)) < len(conflict.x)
    if repeats_an_input:
        remedy = "The same input has both answers, so no network can; correct one of them."
    else:
        remedy = "No straight boundary separates them. Add a hidden layer, as with --hidden 2."
    return [*lines, remedy]


def _not_found(spec: Spec, found: Fitted, args: argparse.Namespace) -> list[str]:
    wider = ",".join(str(2 * width) for width in args.hidden) or "4"
    return [
        f"{Place(spec.path)}: not found in {found.starts} starts. The best try missed:",
        *(f"  {headline(spec, result)}" for result in found.missed[:_MISSES_SHOWN]),
        f"Try more units (--hidden {wider}), another seed (--seed {args.seed + 1}), "
        "or a looser tolerance or accuracy.",
    ]
