"""The keys `forward` and `ignore`: the order of a state_dict's modules. None may be forgotten."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np

from nnspec.engine.network import Network
from nnspec.errors import SpecError, shown
from nnspec.formats.arrays import contents_of
from nnspec.formats.arrays.opening import MAX_LISTED
from nnspec.formats.arrays.stored import Arrays, shape_or_empty
from nnspec.formats.files import Files
from nnspec.formats.limits import weights_limit
from nnspec.formats.refusal import Refused
from nnspec.models.chain import Signal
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
_WITH_EPS = re.compile(r"(?P<name>[^(（]+)[(（]\s*(?:eps\s*=)?(?P<eps>.*)[)）]")
# The variance of a batch normalization, as PyTorch and Keras name it.
_VARIANCE = re.compile(r"(?P<module>.*?)[./_]?(running_var|moving_variance)(:0)?")
_UNNAMED = re.compile(r"arr_(?P<position>\d{1,9})")  # as numpy.savez calls an array without a name
_MAX_SUGGESTED_STEPS = 60


class _Step(NamedTuple):
    """An item of `forward`. `name` is a module without its eps, or an activation."""

    node: Node
    name: str


def read_forward(given: dict[str, Node], path: Path, files: Files) -> ModelFile:
    modules = _modules_of(path, given["model"], files)
    if "forward" not in given:
        cause = f"{shown(path)} is a state_dict, which does not say how its modules are used"
        holds = f"It holds {listing(modules, modules)}"
        start = f"forward: [{_guess(modules)}]"
        remedy = f"Write their order and your own activations, starting from {start}"
        raise given["model"].error(f"{cause}. {holds}. {remedy}")

    steps = [_Step(item, _name_of(item, modules)) for item in one_or_list(given["forward"])]
    prefix = _prefix(modules, steps)
    used = []
    for step in steps:
        if prefix + step.name in modules:
            used.append(prefix + step.name)
        elif _needs_weights(step):
            raise _unknown_step(step, modules, path)
    _refuse_forgotten(given, modules, used, prefix)
    if not used:
        raise given["forward"].error(f"forward names no module; start from [{_guess(modules)}]")

    max_weights = weights_limit(path.stat().st_size, files.max_weights)
    x = input_of(modules[used[0]], max_weights)
    for step in steps:
        with _blaming(step):
            x = _apply(x, step, modules.get(prefix + step.name))
    with _blaming(steps[-1]):
        return ModelFile(Network(x.finished()))


def _modules_of(path: Path, node: Node, files: Files) -> Modules:
    contents = contents_of(path, node.place, files)
    modules = modules_in(contents.arrays)
    if not modules:
        remedy = "name them under 'layers', or save model.state_dict()"
        raise Refused(f"it is not a state_dict, but holds {contents.listing()}; {remedy}")
    return modules


def _needs_weights(step: _Step) -> bool:
    return not is_activation(step.name) and not _PASSIVE.fullmatch(step.name)


def _unknown_step(step: _Step, modules: Modules, path: Path) -> SpecError:
    if hint := hint_in(step.node, step.name):
        return hint
    cause = f"{quoted(step.name)} is neither an activation, such as relu, nor a module with weights"
    return step.node.error(f"{cause}; {shown(path)} holds {listing(modules, modules)}")


def _refuse_forgotten(
    given: dict[str, Node], modules: Modules, used: list[str], prefix: str
) -> None:
    named = set(used) | _ignored(given, modules, prefix)
    forgotten = [name for name in modules if name not in named]
    if forgotten:
        names = listed(name.removeprefix(prefix) for name in forgotten)
        cause = f"forward leaves out {listing(modules, forgotten)}"
        if_unused = f"if the model does not use it here, write ignore: [{names}]"
        raise given["forward"].error(f"{cause}; put each in its place or, {if_unused}")


def _apply(x: Signal, step: _Step, module: Arrays | None) -> Signal:
    if module is not None:
        return apply_module(x, module, _eps_of(step.node, step.name, module))
    if is_activation(step.name):
        return x.activated(read_activation(step.node))
    return x  # a dropout or the like


@contextmanager
def _blaming(step: _Step) -> Iterator[None]:
    """Reports a refusal at this step of `forward`."""
    try:
        yield
    except Refused as error:
        raise step.node.error(f"{quoted(step.name)} {error}") from None


def _name_of(step: Node, modules: Modules) -> str:
    """A module's name without its eps, or an activation with its numbers."""
    text = words(step, "a step of forward")
    found = _WITH_EPS.fullmatch(text)
    if not found or text in modules or is_activation(text):
        return text
    return found["name"].strip()


def _eps_of(step: Node, name: str, module: Arrays) -> float:
    found = _WITH_EPS.fullmatch(step.text.strip())
    if not found or found[0] == name:  # the brackets may be part of the module's own name
        return DEFAULT_EPS
    if kind_of(module) != "BatchNorm":
        cause = f"{quoted(name)} is not a batch normalization, so it has no eps"
        raise step.error(f"{cause}; delete the brackets")
    eps = number(Node(step.file, step.mark, found["eps"].strip()))
    if eps < 0:
        raise step.error(f"eps cannot be negative; PyTorch's default is {name}({DEFAULT_EPS:.5f})")
    return eps


def _prefix(modules: Modules, steps: list[_Step]) -> str:
    """What a wrapper put before every name, as DataParallel puts `module.`, if just one fits."""
    names = [step.name for step in steps if _needs_weights(step)]
    if not names or names[0] in modules:
        return ""
    first = names[0]
    prefixes = [name.removesuffix(first) for name in modules if name.endswith(f".{first}")]
    return prefixes[0] if len(prefixes) == 1 else ""


def _guess(modules: Modules) -> str:
    """A `forward` to start from: the modules in the file's order, with relu between layers."""
    steps: list[str] = []
    needs_activation = False
    for name, module in modules.items():
        kind = kind_of(module)
        if kind == "Linear" and needs_activation:
            steps.append("relu")
        steps.append(f"{name}({DEFAULT_EPS:.5f})" if kind == "BatchNorm" else name)
        if kind == "Linear":
            needs_activation = True
        elif kind == "PReLU":
            needs_activation = False
    return listed(steps, _MAX_SUGGESTED_STEPS)


def _ignored(given: dict[str, Node], names: Iterable[str], prefix: str = "") -> set[str]:
    """The names that `ignore` covers. A module covers all that is within it."""
    if "ignore" not in given:
        return set()
    covered: dict[str, set[str]] = {}  # a.b.c is covered by a, by a.b and by itself
    for name in names:
        for end in re.finditer(r"[./]|$", name):
            covered.setdefault(name[: end.start()], set()).add(name)
    ignored = set()
    for item in one_or_list(given["ignore"]):
        name = words(item, "a name in ignore")
        found = covered.get(prefix + name) or covered.get(name)
        if not found:
            remedy = f"choose from {listed(covered, MAX_LISTED)}" if covered else "delete it"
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
            holds = f"{shown(path)} holds the batch normalization {quoted(name)}"
            cause = f"{holds}, which these layers leave out"
            remedy = "name a state_dict under 'model' with 'forward', or a .keras file"
            if_unused = f"If it is not part of this network, write ignore: [{name}]"
            raise given["layers"].error(f"{cause}; {remedy}. {if_unused}")


def _batch_norms(arrays: Arrays) -> Iterator[str]:
    for name in arrays:
        if found := _VARIANCE.fullmatch(name):
            yield found["module"] or name
        elif _is_unnamed_variance(name, arrays):
            yield name


def _is_unnamed_variance(name: str, arrays: Arrays) -> bool:
    """Keras's get_weights() has no names. It gives four flat arrays in a row, the variance last."""
    found = _UNNAMED.fullmatch(name)
    array = arrays[name]
    if not found or not isinstance(array, np.ndarray):
        return False
    if array.ndim != 1 or array.dtype.kind != "f" or not (array >= 0).all():
        return False
    position = int(found["position"])
    three_before = [arrays.get(f"arr_{position - back}") for back in (1, 2, 3)]
    return all(shape_or_empty(other) == array.shape for other in three_before)
