"""The global and enclosing variables that a function uses, itself or through its helpers."""

import dis
import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from types import CodeType
from typing import Any


class OuterVariables:
    """Those of one function. For a method, `owner` is its object.

    Attributes:
        values: The variables, by name.
        constants: The constants in the code that uses them.
    """

    def __init__(self, function: Callable[..., Any], owner: object = None) -> None:
        function = inspect.unwrap(function)
        self._scope: dict[str, Any] = getattr(function, "__globals__", {})
        self._cells = {}
        codes = []
        if inspect.isfunction(function):
            names = function.__code__.co_freevars
            self._cells = dict(zip(names, function.__closure__ or (), strict=True))
            codes.append(function.__code__)

        self.values: dict[str, Any] = {}
        self.constants: list[Any] = []
        self._unset: set[str] = set()  # built-in names, and globals that it may create
        for code in codes:  # the list grows
            used = {name: self._scope[name] for name in _globals_in(code) if name in self._scope}
            self._unset.update(name for name in _globals_in(code) if name not in used)
            methods = [getattr(type(owner), name, None) for name in code.co_names]
            self.values |= used
            self.constants += code.co_consts
            for inner in self._codes_among([*used.values(), *methods, *code.co_consts]):
                if inner not in codes:
                    codes.append(inner)
        for name, cell in self._cells.items():
            with suppress(ValueError):  # it has no value yet
                self.values[name] = cell.cell_contents

    def _codes_among(self, values: list[Any]) -> Iterator[CodeType]:
        for value in values:
            if isinstance(value, CodeType):
                yield value
            elif inspect.isfunction(value) and value.__globals__ is self._scope:
                yield value.__code__

    @contextmanager
    def set_to(self, values: dict[str, Any]) -> Iterator[None]:
        """Meanwhile, the variables have these values."""
        try:
            self._assign(values)
            yield
        finally:
            self._assign(self.values)
            for name in self._unset:
                self._scope.pop(name, None)

    def current(self) -> dict[str, Any]:
        """The globals as they are now."""
        names = [*self.values, *sorted(self._unset)]
        return {name: self._scope[name] for name in names if name in self._scope}

    def _assign(self, values: dict[str, Any]) -> None:
        for name, value in values.items():
            if name in self._cells:
                self._cells[name].cell_contents = value
            else:
                self._scope[name] = value


def _globals_in(code: CodeType) -> list[str]:
    steps = dis.get_instructions(code)
    return [step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "STORE_GLOBAL")]
