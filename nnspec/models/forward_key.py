"""The key `forward`: the order of a state_dict's modules. None may be forgotten."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from nnspec.engine.network import Network
from nnspec.errors import Place, SpecError, shown
from nnspec.formats.arrays import contents_of
from nnspec.formats.arrays.stored import Arrays
from nnspec.formats.files import Files
from nnspec.formats.limits import weights_limit
from nnspec.formats.refusal import Refused
from nnspec.models.ignore_key import ignored_names
from nnspec.models.model_file import ModelFile
from nnspec.models.signals import Signal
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

BLANK_STEP = "ACTIVATION"  # what `nnspec new` leaves for the user to fill in
# Modules without weights that change nothing after training.
_PASSIVE = re.compile(r"(dropout|drop|flatten|identity)_?\d*", re.IGNORECASE)
# A name with a number in brackets, as in bn1(0.001) or bn1(eps=0.001).
_WITH_EPS = re.compile(r"(?P<name>[^(（]+)[(（]\s*(?:eps\s*=)?(?P<eps>.*)[)）]")
_MAX_SUGGESTED_STEPS = 60


class _Step(NamedTuple):
    """An item of `forward`. `name` is a module without its eps, or an activation."""

    node: Node
    name: str


def read_forward(given: dict[str, Node], path: Path, files: Files) -> ModelFile:
    modules = modules_of(path, given["model"].place, files)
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


def modules_of(path: Path, place: Place, files: Files) -> Modules:
    contents = contents_of(path, place, files)
    modules = modules_in(contents.arrays)
    if not modules:
        remedy = "name them under 'layers', or save model.state_dict()"
        raise Refused(f"it is not a state_dict, but holds {contents.listing()}; {remedy}")
    return modules


def _needs_weights(step: _Step) -> bool:
    return not is_activation(step.name) and not _PASSIVE.fullmatch(step.name)


def _unknown_step(step: _Step, modules: Modules, path: Path) -> SpecError:
    if step.name == BLANK_STEP:
        remedy = "what your forward() applies there, such as relu, or with linear for none"
        return step.node.error(f"forward is not finished; replace each {BLANK_STEP} with {remedy}")
    if hint := hint_in(step.node, step.name):
        return hint
    cause = f"{quoted(step.name)} is neither an activation, such as relu, nor a module with weights"
    return step.node.error(f"{cause}; {shown(path)} holds {listing(modules, modules)}")


def _refuse_forgotten(
    given: dict[str, Node], modules: Modules, used: list[str], prefix: str
) -> None:
    named = set(used) | ignored_names(given, modules, prefix)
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
    return listed(steps_with("relu", modules), _MAX_SUGGESTED_STEPS)


def steps_with(activation: str, modules: Modules) -> list[str]:
    """A `forward` to start from: the modules in the file's order, with this between layers."""
    steps: list[str] = []
    needs_activation = False
    for name, module in modules.items():
        kind = kind_of(module)
        if kind == "Linear" and needs_activation:
            steps.append(activation)
        steps.append(f"{name}({DEFAULT_EPS:.5f})" if kind == "BatchNorm" else name)
        if kind == "Linear":
            needs_activation = True
        elif kind == "PReLU":
            needs_activation = False
    return steps
