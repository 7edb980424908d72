"""A call that the student made, which can be repeated with other numbers in its arrays.

The arrays may lie in its arguments, in lists, dicts and objects there, or in outer variables.
"""

import copy
import inspect
from collections.abc import Callable
from functools import partial
from types import FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

from nnspec.diagnosis.answer_forms import Parts, differing, parts_of, without_copies_of
from nnspec.diagnosis.array_names import names_activation, names_bias
from nnspec.diagnosis.guard import Run, within
from nnspec.diagnosis.outer_variables import OuterVariables
from nnspec.diagnosis.search import OUTPUT
from nnspec.diagnosis.wiring import Values
from nnspec.engine.activations import Activation, Array

_DEEPEST = 8  # containers inside containers
_LONGEST = 200  # a longer list or dict is a history or a data set, and holds no layers
_NOT_DATA = (type, ModuleType, FunctionType, MethodType)


class OwnCall:
    """Nothing that she passed is changed: each run gets copies.

    Attributes:
        values: The numbers of her own call, by the name of their array.
        outer_names: The names of those arrays that lie in outer variables.
        owner_names: The names of those that lie in the object of a method.

    Raises:
        TypeError: The arguments do not fit the function.
    """

    def __init__(
        self,
        function: Callable[..., Any],
        arguments: tuple[Any, ...],
        keywords: dict[str, Any],
        timeout: float,
    ) -> None:
        self.function, arguments, keywords = _unbound(function, arguments, keywords)
        self._signature = inspect.signature(self.function)
        bound = self._signature.bind(*arguments, **keywords)
        bound.apply_defaults()
        self.arguments = dict(bound.arguments)
        self._timeout = timeout
        owner = arguments[0] if arguments else None
        self.is_method = hasattr(type(owner), getattr(self.function, "__name__", ""))
        self._outer = OuterVariables(self.function, owner)

        self.values: Values = {}
        _copied(self.arguments, self._collect)
        in_arguments = set(self.values)
        _copied(self._outer.values, self._collect, prefix="global ")
        self.outer_names = set(self.values) - in_arguments
        in_owner = f"{next(iter(self.arguments))}." if self.is_method else ()
        self.owner_names = {name for name in self.values if name.startswith(in_owner)}
        self._stored_at: set[str] = set()

    def _collect(self, name: str, original: Any, numbers: Array) -> Any:
        self.values[name] = numbers
        return original

    def run(self, values: Values) -> Run:
        """Calls the function with these numbers. Other arrays are as in her own call."""
        given: dict[str, Any] = {}

        def refill(name: str, original: Any, numbers: Array) -> Any:
            given[name] = _like(original, values[name]) if name in values else copy.copy(original)
            return given[name]

        bound = self._signature.bind_partial()
        bound.arguments.update(_copied(self.arguments, refill))
        with self._outer.set_to(_copied(self._outer.values, refill, prefix="global ")):
            work = partial(self.function, *bound.args, **bound.kwargs)
            returned, error = within(self._timeout, work)
            variables = bound.arguments | self._outer.current()
        if error:
            return Run({}, error=error)
        before = self.values | values
        changed = [name for name in given if not _still_holds(given[name], before[name])]
        parts = self._stored(variables, before) if returned is None else parts_of(returned)
        return Run(parts, returned, changed=tuple(changed))

    def run_as_she_did(self) -> Run:
        """Calls the function with her own numbers."""
        run = self.run({})
        if run.error or run.returned is not None:
            return run
        # Her notebook may have stored these very results already. Other numbers show where.
        self.run({name: np.asarray(numbers + 1) for name, numbers in self.values.items()})
        return self.run({})

    def _stored(self, variables: dict[str, Any], before: Values) -> Parts:
        """The results that the function left in its object, in a dict or in a global variable."""
        held = _held_by(variables)
        at_first = _held_by(self.arguments | self._outer.values)
        new = {path: held[path] for path in differing(held, at_first)}
        self._stored_at.update(without_copies_of(before.values(), new))
        return {path: part for path, part in held.items() if path in self._stored_at}

    def has_constant(self, number: int) -> bool:
        """Whether her code spells out this number."""
        return number in self._outer.constants

    def passed_activations(self) -> list[Activation]:
        """The known activations among her arguments, such as `g=sigmoid` or `activation="relu"`."""
        passed = [value for name, value in self.arguments.items() if names_activation(name)]
        return [g for g in OUTPUT if any(self._is(value, g) for value in passed)]

    def _is(self, value: Any, g: Activation) -> bool:
        if not callable(value):
            return isinstance(value, str) and value.lower() == g.name
        z = np.array([-2.0, -0.5, 0.3, 1.5])
        returned, _ = within(self._timeout, partial(value, z.copy()))
        parts = parts_of(returned).values()
        first = next(iter(parts), np.zeros(0))
        return first.shape == z.shape and np.allclose(first, g.apply(z[:, None])[:, 0])


def _held_by(variables: dict[str, Any]) -> Parts:
    parts: Parts = {}
    for name, value in variables.items():
        if hasattr(value, "__dict__") and not isinstance(value, (dict, *_NOT_DATA)):
            for key, item in vars(value).items():
                parts |= parts_of(item, f"{name}.{key}")
        else:
            parts |= parts_of(value, name)
    return parts


def _still_holds(value: Any, numbers: Array) -> bool:
    return np.array_equal(_with_blank_as_0(value), numbers)


def _with_blank_as_0(value: Any) -> Any:
    """A row of data may end in `None`, where its label would be."""
    if isinstance(value, list) and len(value) > 1 and value[-1] is None:
        return [*value[:-1], 0]
    return value


def _unbound(
    function: Any, arguments: tuple[Any, ...], keywords: dict[str, Any]
) -> tuple[Callable[..., Any], tuple[Any, ...], dict[str, Any]]:
    """The plain function, with all that was bound to it among its arguments."""
    if isinstance(function, partial):
        return _unbound(function.func, (*function.args, *arguments), function.keywords | keywords)
    if isinstance(function, MethodType):
        return function.__func__, (function.__self__, *arguments), keywords
    if inspect.isfunction(type(function).__call__):
        return type(function).__call__, (function, *arguments), keywords
    return function, arguments, keywords


def _numbers(name: str, value: Any) -> Array | None:
    """The value as an array, if it may be inputs, weights or biases."""
    if isinstance(value, int | float | np.number):
        return np.array(value, dtype=float) if names_bias(name) else None
    value = _with_blank_as_0(value)
    is_table = isinstance(value, np.ndarray) or hasattr(type(value), "iloc")  # as in pandas
    if not is_table and not _is_list_of_numbers(value):
        return None
    try:
        array = np.asarray(value)
    except ValueError:  # rows of different lengths
        return None
    return array if array.size and array.dtype.kind in "biuf" else None


def _is_list_of_numbers(value: Any) -> bool:
    """A flat list, or a list of rows. A list of arrays is a list of layers."""
    if not isinstance(value, list | tuple) or not value:
        return False
    row = value[0] if isinstance(value[0], list | tuple) else value
    return all(isinstance(item, int | float | np.number) for item in row)


def _like(original: Any, numbers: Array) -> Any:
    """A copy of the numbers, in the type that she used."""
    if isinstance(original, np.ndarray):
        return numbers.copy().view(type(original))
    if hasattr(type(original), "iloc"):
        labels = {"columns": original.columns} if numbers.ndim == 2 else {}
        return type(original)(numbers.copy(), **labels)
    return numbers.tolist()


Replace = Callable[[str, Any, Array], Any]


def _copied(variables: dict[str, Any], replace: Replace, prefix: str = "") -> dict[str, Any]:
    return {name: _Copier(replace).copy(prefix + name, value) for name, value in variables.items()}


class _Copier:
    """Copies one value, with each array replaced. An array that it meets twice stays one array."""

    def __init__(self, replace: Replace) -> None:
        self._replace = replace
        self._copies: dict[int, Any] = {}

    def copy(self, name: str, value: Any, depth: int = 0) -> Any:
        if id(value) in self._copies:
            return self._copies[id(value)]
        numbers = _numbers(name, value)
        if numbers is not None:
            replaced = self._replace(name, value, numbers)
            if numbers.ndim:  # Python may share one 0 among many biases
                self._copies[id(value)] = replaced
            return replaced
        if depth > _DEEPEST or isinstance(value, _NOT_DATA):
            return value
        if isinstance(value, tuple):
            items = [self.copy(f"{name}[{i}]", item, depth + 1) for i, item in enumerate(value)]
            return type(value)(*items) if hasattr(value, "_fields") else tuple(items)
        if isinstance(value, dict | list) or hasattr(value, "__dict__") or _holds_arrays(value):
            return self._container(name, value, depth)
        return value

    def _container(self, name: str, value: Any, depth: int) -> Any:
        try:
            clone = copy.copy(value)
        except Exception:  # an open file, say, which holds no weights
            return value
        if clone is value:
            return value
        self._copies[id(value)] = clone
        if not isinstance(value, dict | list | np.ndarray):
            for key, item in vars(value).items():
                vars(clone)[key] = self.copy(f"{name}.{key}", item, depth + 1)
        elif len(value) <= _LONGEST:
            for key in value if isinstance(value, dict) else range(len(value)):
                clone[key] = self.copy(f"{name}[{key!r}]", value[key], depth + 1)
        return clone


def _holds_arrays(value: Any) -> bool:
    return isinstance(value, np.ndarray) and value.dtype == object and value.ndim == 1
