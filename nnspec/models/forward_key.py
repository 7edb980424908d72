"""The keys `forward` and `ignore`: the order of a state_dict's modules, none of which may be forgotten."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from nnspec.engine.network import Network
from nnspec.errors import shown
from nnspec.formats.arrays import contents_of
from nnspec.formats.arrays.stored import Arrays
from nnspec.formats.files import Files
from nnspec.formats.limits import weights_limit
from nnspec.formats.refusal import Refused
from nnspec.models.model_file import ModelFile
from nnspec.models.state_dict import (
    DEFAULT_EPS,
    Modules,
    apply_module,
    input_of,
    kind_of,
    listing,
    modules_in,
)
from nnspec.reading.activation_key import is_activation, read_activation
from nnspec.reading.tree import Node
from nnspec.reading.values import hint_in, number, one_or_list, words
from nnspec.words import listed, quoted

# Modules without weights that change nothing after training.
_PASSIVE = re.compile(r"(dropout|drop|flatten|identity)_?\d*", re.IGNORECASE)
# A name with a number in brackets, as in bn1(0.001) or bn1(eps=0.001).
_WITH_EPS = re.compile(r"([^(（]+)[(（]\s*(?:eps\s*=)?(.*)[)）]")


def read_forward(given: dict[str, Node], path: Path, files: Files) -> ModelFile:
    contents = contents_of(path, given["model"].place, files)
    if not (modules := modules_in(contents.arrays)):
        remedy = "name them under 'layers', or save model.state_dict()"
        raise Refused(f"it is not a state_dict, but holds {contents.listing()}; {remedy}")
    if "forward" not in given:
        cause = f"{shown(path)} is a state_dict, which does not say how its modules are used"
        remedy = f"Write their order and your own activations, starting from forward: [{_guess(modules)}]"
        raise given["model"].error(f"{cause}. It holds {listing(modules, modules)}. {remedy}")
    steps = [(item, _name_of(item, modules)) for item in one_or_list(given["forward"])]
    prefix = _prefix(modules, [name for _, name in steps])
    used = [prefix + name for _, name in steps if prefix + name in modules]
    max_weights = weights_limit(path.stat().st_size, files.max_weights)
    x = input_of(modules[used[0]] if used else {}, max_weights)
    for item, name in steps:
        if prefix + name not in modules and not is_activation(name) and not _PASSIVE.fullmatch(name):
            cause = f"{quoted(name)} is neither an activation, such as relu, nor a module with weights"
            raise hint_in(item, name) or item.error(
                f"{cause}; {shown(path)} holds {listing(modules, modules)}"
            )
    named = {*used, *_ignored(given, modules, prefix)}
    if forgotten := [name for name in modules if name not in named]:
        names = listed(name.removeprefix(prefix) for name in forgotten)
        remedy = f"put each in its place or, if the model does not use it here, write ignore: [{names}]"
        raise given["forward"].error(f"forward leaves out {listing(modules, forgotten)}; {remedy}")
    if not used:
        raise given["forward"].error(f"forward names no module; start from [{_guess(modules)}]")
    try:
        for item, name in steps:
            if prefix + name in modules:
                module = modules[prefix + name]
                x = apply_module(x, module, _eps_of(item, name, module))
            elif is_activation(name):
                x = x.activated(read_activation(item))
        return ModelFile(Network(x.finished()))
    except Refused as error:
        raise item.error(f"{quoted(name)} {error}") from None


def _name_of(step: Node, modules: Modules) -> str:
    """A module's name without its eps, or an activation with its numbers."""
    text = words(step, "a step of forward")
    found = _WITH_EPS.fullmatch(text)
    if not found or text in modules or is_activation(text):
        return text
    return found[1].strip()


def _eps_of(step: Node, name: str, module: Arrays) -> float:
    found = _WITH_EPS.fullmatch(step.text.strip())
    if not found or found[0] == name:
        return DEFAULT_EPS
    if kind_of(module) != "BatchNorm":
        cause = f"{quoted(name)} is not a batch normalization, so it has no eps"
        raise step.error(f"{cause}; delete the brackets")
    eps = number(Node(step.file, step.mark, found[2].strip()))
    if eps < 0:
        raise step.error(f"eps cannot be negative; PyTorch's default is {name}({DEFAULT_EPS:.5f})")
    return eps


def _prefix(modules: Modules, names: list[str]) -> str:
    """What a wrapper put before every name, as DataParallel puts `module.`, if only one such fits."""
    needed = [name for name in names if not is_activation(name) and not _PASSIVE.fullmatch(name)]
    if not needed or needed[0] in modules:
        return ""
    found = [name.removesuffix(needed[0]) for name in modules if name.endswith(f".{needed[0]}")]
    return found[0] if len(found) == 1 else ""


def _guess(modules: Modules) -> str:
    steps: list[str] = []
    needs_activation = False
    for name, module in modules.items():
        kind = kind_of(module)
        if kind == "Linear" and needs_activation:
            steps.append("relu")
        steps.append(f"{name}({DEFAULT_EPS:.5f})" if kind == "BatchNorm" else name)
        needs_activation = kind == "Linear" or (needs_activation and kind != "PReLU")
    return listed(steps, 60)


def _ignored(given: dict[str, Node], names: Iterable[str], prefix: str = "") -> set[str]:
    """The names that `ignore` covers. A module covers all that is within it."""
    covered: dict[str, set[str]] = {}
    for name in names:
        for end in re.finditer(r"[./]|$", name):
            covered.setdefault(name[: end.start()], set()).add(name)
    ignored = set()
    for item in one_or_list(given["ignore"]) if "ignore" in given else []:
        name = words(item, "a name in ignore")
        if not (found := covered.get(prefix + name) or covered.get(name)):
            remedy = f"choose from {listed(covered, 24)}" if covered else "delete it"
            raise item.error(f"there is no module {quoted(name)} to ignore; {remedy}")
        ignored |= found
    return ignored


def check_batch_norms(given: dict[str, Node], used: dict[Path, set[str]], files: Files) -> None:
    """`used` has the arrays that `layers` names in each file, in lower case."""
    unused: dict[str, Path] = {}
    for path, names in used.items():
        arrays = contents_of(path, given["layers"].place, files).arrays
        left = {name: array for name, array in arrays.items() if name.casefold() not in names}
        unused |= dict.fromkeys(_batch_norms(left), path)
    ignored = _ignored(given, unused)
    for name, path in unused.items():
        if name not in ignored:
            cause = (
                f"{shown(path)} holds the batch normalization {quoted(name)}, which these layers leave out"
            )
            remedy = "name a state_dict under 'model' with 'forward', or a .keras file"
            raise given["layers"].error(
                f"{cause}; {remedy}. If it is not part of this network, write ignore: [{name}]"
            )


def _batch_norms(arrays: Arrays) -> Iterator[str]:
    for name, array in arrays.items():
        if found := re.fullmatch(r"(.*?)[./_]?(running_var|moving_variance)(:0)?", name):
            yield found[1] or name
        elif (found := re.fullmatch(r"arr_(\d{1,9})", name)) and isinstance(array, np.ndarray):
            # Keras's get_weights() has no names, but gives four flat arrays in a row, with the variance last.
            before = [getattr(arrays.get(f"arr_{int(found[1]) - i}"), "shape", None) for i in (1, 2, 3)]
            is_variance = array.ndim == 1 and array.dtype.kind == "f" and (array >= 0).all()
            if is_variance and before == [array.shape] * 3:
                yield name
