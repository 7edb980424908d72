"""A spec's claims as parameters of an ordinary test, whose model comes from the user's own fixtures."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, NoReturn

import pytest

from nnspec.claims.claim import Claim
from nnspec.errors import SpecError
from nnspec.functions.function import Function
from nnspec.present.report import describe
from nnspec.present.terminal import printable
from nnspec.reading.specs import load
from nnspec.spec import NOTHING_CHECKED, Spec


def tests(*paths: str | PathLike[str]) -> list[Any]:
    """A parameter for each test of these specs, for `pytest.mark.parametrize`. Call each with a model.

    A claim that a function cannot be held to is skipped, with the reason. A broken spec is one failing test.
    """
    if not paths:
        raise TypeError("name one or more specs")
    return [
        pytest.param(test, id=f"{Path(path).stem}-{name}") for path in paths for name, test in _tests(path)
    ]


tests.__test__ = False  # type: ignore[attr-defined]  # pytest would collect it where it is imported


def _tests(path: str | PathLike[str]) -> Iterator[tuple[str, Callable[[Any], None]]]:
    try:
        spec = load(path)
    except SpecError as error:
        yield "spec", partial(_fail, str(error))
        return
    held = spec.held_to(len)  # any function gives the same tests
    for test in held.tests:
        yield test.id, partial(_run, held, test)
    if held.can_only_skip:
        yield "spec", partial(_fail, f"{spec.path}: {NOTHING_CHECKED}")


def _run(held: Spec, test: Claim, model: Any) -> None:
    __tracebackhide__ = True
    assert isinstance(held.model, Function)
    held = replace(held, model=replace(held.model, call=held.adapter(held.model.only_classes)(model)))
    result = held.run(test)
    if result.skipped:
        pytest.skip(printable(" ".join(result.notes)))
    if result.failed:
        _fail(describe(held, result))


def _fail(message: str, model: Any = None) -> NoReturn:
    pytest.fail(printable(message), pytrace=False)
