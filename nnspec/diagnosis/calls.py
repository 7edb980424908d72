"""The ways in which a forward pass may want its arguments."""

import inspect
import re
from collections.abc import Callable, Iterator
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from nnspec.diagnosis.answer_forms import NUMBERINGS
from nnspec.diagnosis.trials import Trial, plain_trials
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

Roles = tuple[tuple[str, str], ...]  # a parameter's name and its role, in the order of the signature
Change = Callable[[list[Array], Array], tuple[list[Array], Array]]


class Convention(NamedTuple):
    """One way to pass a trial to a function."""

    roles: Roles
    ones: bool = False
    row_shape: tuple[int, ...] = ()  # if given, the function gets one row at a time, in this shape
    matrix: bool = False
    y_numbering: str = "from_1"
    y_shape: str = "flat"
    change: Change | None = None  # gives the arguments that a mistaken function expects

    def name(self, role: str) -> str | None:
        return next((name for name, its_role in self.roles if its_role == role), None)

    @property
    def depth(self) -> int:
        return sum(role.startswith("theta") for _, role in self.roles) or 2

    @property
    def trials(self) -> list[Trial]:
        return plain_trials(self.depth)

    def arguments(self, trial: Trial) -> dict[str, Any]:
        """Fresh copies, by the name of the parameter."""
        x = np.insert(trial.x, 0, 1, axis=1) if self.ones else trial.x
        thetas, x = self.change(list(trial.thetas), x) if self.change else (trial.thetas, x)
        x = x.astype(np.int64) if trial.kind == "whole_numbers" else x
        classes = len(trial.thetas[-1])
        copy: Callable[[Any], Any] = np.matrix if self.matrix else np.array
        values = {"x": copy(x.reshape(self.row_shape or x.shape)), "list": [*map(copy, thetas)]}
        values |= {f"theta{index}": copy(theta) for index, theta in enumerate(thetas)}
        values |= {"classes": classes, "hidden": len(trial.thetas[0]), "inputs": trial.x.shape[1]}
        values["rows"] = len(trial.x)
        if self.name("y"):
            y = NUMBERINGS[self.y_numbering](trial.y, classes)
            values["y"] = {"flat": y, "column": y[:, None], "one_hot": np.eye(classes)[trial.y]}[self.y_shape]
        return {name: values[role] for name, role in self.roles}


def possible_calls(signature: inspect.Signature, matrix: bool) -> list[Convention]:
    """Every convention that the signature allows, the commonest first."""
    calls = []
    for roles in _possible_roles(signature):
        ys = [("from_1", "flat")]
        if Convention(roles).name("y"):
            ys = [*product(NUMBERINGS, ("flat", "column")), ("from_1", "one_hot")]
        for as_matrix, ones, y in product(sorted({False, matrix}), (False, True), ys):
            calls.append(Convention(roles, ones, (), as_matrix, *y))
    return calls


def _role(name: str) -> str:
    return next((role for role, pattern in _ROLES.items() if re.fullmatch(pattern, name.lower())), "")


def _in_layer_order(names: list[str]) -> list[str]:
    """`Theta2, Theta1` and `w_out, w_hidden` are in reverse."""
    if all(re.search(r"\d", name) for name in names):
        return sorted(names, key=lambda name: int(re.sub(r"\D", "", name)))
    return sorted(names, key=lambda name: "out" in name.lower())


def _possible_roles(signature: inspect.Signature) -> Iterator[Roles]:
    """A telling name fixes the role, so that swapped arguments stay a mistake. Only other names are tried."""
    named: dict[str, str] = {}
    for name, parameter in signature.parameters.items():
        if parameter.kind is parameter.VAR_POSITIONAL:
            named |= {f"{name}[{index}]": "" for index in range(3 - len(named)) if len(named) < 2}
        elif parameter.kind is not parameter.VAR_KEYWORD and (
            parameter.default is parameter.empty or _role(name) in ("weights", "x", "classes")
        ):
            named[name] = _role(name)
    known = list(named.values())
    if "bias" in known or known.count("x") > 1:
        return
    unknown = [name for name in reversed(named) if not named[name]]
    for x in [""] if "x" in known else unknown:
        weights = [name for name in named if named[name] in ("", "weights") and name != x]
        if not weights or (len(weights) > 2 and set(weights) & set(unknown)):
            continue
        weights = _in_layer_order(weights)
        roles = {name: f"theta{index}" if len(weights) > 1 else "list" for index, name in enumerate(weights)}
        roles[x] = "x"
        yield tuple((name, roles.get(name, role)) for name, role in named.items())
