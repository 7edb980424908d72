"""The ways in which a function such as `predict(Theta1, Theta2, X)` may want its arguments."""

import inspect
import re
from collections.abc import Callable, Iterator
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from nnspec.diagnosis.answer_forms import NUMBERINGS
from nnspec.diagnosis.array_names import names_theta, numbers_in
from nnspec.diagnosis.trials import Activations, Trial, plain_trials, sigmoids
from nnspec.engine.activations import Array

# The first pattern that matches the whole of a parameter's name gives its role.
_ROLES = {
    "weights": r".*(theta|θ|weight|param).*|[wt]_?\d+|ws?|w_\w+|layers",
    "classes": r"(n|num|number)_?(of_)?(labels?|class(es)?|outputs?)|output_(layer_)?size",
    "hidden": r"hidden_(layer_)?size|(n|num)_hidden",
    "inputs": r"input_(layer_)?size|(n|num)_(inputs|features)",
    "rows": r"m|(n|num|number)_?(of_)?(samples|examples|rows)",
    "x": r"xs?|x_\w+|x(train|test|data)|inputs?|data|features|samples?|examples?|images?|a_?[01]",
    "y": r"ys?|y_\w+|y(train|test|true)|(\w+_)?(labels?|targets?)|truth|answers?|actual|expected",
    "bias": r"b_?\d+|bias.*",
}

Roles = tuple[tuple[str, str], ...]  # each parameter's name and role, in the signature's order
Alteration = Callable[[list[Array], Array], tuple[list[Array], Array]]


class Convention(NamedTuple):
    """One way to pass a trial to a function.

    Attributes:
        row_shape: If it is given, the function gets one row at a time, in this shape.
        alter: Gives the arguments that a mistaken function expects.
    """

    roles: Roles
    activations: Activations
    ones: bool = False
    matrix: bool = False
    y_numbering: str = "from_1"
    y_shape: str = "flat"
    row_shape: tuple[int, ...] = ()
    alter: Alteration | None = None

    def name(self, role: str) -> str | None:
        return next((name for name, its_role in self.roles if its_role == role), None)

    @property
    def trials(self) -> list[Trial]:
        return plain_trials(self.activations)

    @property
    def is_of_the_notes(self) -> bool:
        return any(names_theta(name) for name, _ in self.roles)

    def arguments(self, trial: Trial) -> dict[str, Any]:
        """Fresh copies, by the name of the parameter."""
        thetas = list(trial.thetas)
        x = np.insert(trial.x, 0, 1, axis=1) if self.ones else trial.x
        if self.alter:
            thetas, x = self.alter(thetas, x)
        if trial.kind == "whole_numbers":
            x = x.astype(np.int64)
        copy: Callable[[Any], Any] = np.matrix if self.matrix else np.array
        values = {
            "x": copy(x.reshape(self.row_shape or x.shape)),
            "list": [copy(theta) for theta in thetas],
            "classes": len(trial.thetas[-1]),
            "hidden": len(trial.thetas[0]),
            "inputs": trial.x.shape[1],
            "rows": len(trial.x),
            "y": self._labels(trial) if self.name("y") else None,
        }
        values |= {f"theta{index}": copy(theta) for index, theta in enumerate(thetas)}
        return {name: values[role] for name, role in self.roles}

    def _labels(self, trial: Trial) -> Any:
        classes = len(trial.thetas[-1])
        if self.y_shape == "one_hot":
            return np.eye(classes)[trial.y]
        labels = NUMBERINGS[self.y_numbering](trial.y, classes).copy()
        return labels[:, None] if self.y_shape == "column" else labels


def conventions(
    signature: inspect.Signature, matrix: bool, demanded: Activations | None
) -> list[Convention]:
    """Every convention that the signature allows, the commonest first."""
    found = []
    for roles in _possible_roles(signature):
        matrices = sum(role.startswith("theta") for _, role in roles)
        activations = demanded or sigmoids(matrices or 2)
        if matrices and matrices != len(activations):
            continue
        ys = [("from_1", "flat")]
        if any(role == "y" for _, role in roles):
            ys = [*product(NUMBERINGS, ("flat", "column")), ("from_1", "one_hot")]
        as_matrix = (False, True) if matrix else (False,)
        for is_matrix, ones, (numbering, shape) in product(as_matrix, (False, True), ys):
            found.append(Convention(roles, activations, ones, is_matrix, numbering, shape))
    return found


def _role(name: str) -> str:
    for role, pattern in _ROLES.items():
        if re.fullmatch(pattern, name.lower()):
            return role
    return ""


def _in_layer_order(names: list[str]) -> list[str]:
    """`Theta2, Theta1` and `w_out, w_hidden` are in reverse."""
    if all(map(numbers_in, names)):
        return sorted(names, key=numbers_in)
    return sorted(names, key=lambda name: "out" in name.lower())


def _named_roles(signature: inspect.Signature) -> dict[str, str]:
    """The parameters that need an argument, each with the role that its name gives it, or ""."""
    named: dict[str, str] = {}
    for name, parameter in signature.parameters.items():
        is_required = parameter.default is parameter.empty
        if parameter.kind is parameter.VAR_POSITIONAL:
            missing = 3 - len(named) if len(named) < 2 else 0  # of two matrices and the inputs
            named |= {f"{name}[{index}]": "" for index in range(missing)}
        elif parameter.kind is parameter.VAR_KEYWORD:
            continue
        elif is_required or _role(name) in ("weights", "x", "classes"):
            named[name] = _role(name)
    return named


def _possible_roles(signature: inspect.Signature) -> Iterator[Roles]:
    """A telling name fixes the role, so that swapped arguments stay a mistake."""
    named = _named_roles(signature)
    known = list(named.values())
    if "self" in named or "bias" in known or known.count("x") > 1:
        return
    unknown = [name for name in reversed(named) if not named[name]]
    for x in [""] if "x" in known else unknown:
        weights = [name for name in named if named[name] in ("", "weights") and name != x]
        has_unknown = not set(weights).isdisjoint(unknown)
        if not weights or (len(weights) > 2 and has_unknown):
            continue
        roles = {x: "x"}
        for index, name in enumerate(_in_layer_order(weights)):
            roles[name] = f"theta{index}" if len(weights) > 1 else "list"
        yield tuple((name, roles.get(name, role)) for name, role in named.items())
