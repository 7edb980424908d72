"""A spec's claims as parameters of an ordinary test, whose model comes from a user's fixture."""

from collections.abc import Callable, Iterator
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, NoReturn

import pytest

from nnspec.claims.claim import Claim
from nnspec.errors import SpecError
from nnspec.functions.holding import Holder
from nnspec.present.report import describe
from nnspec.present.terminal import printable
from nnspec.reading.document import read_document
from nnspec.reading.specs import load
from nnspec.spec import NOTHING_CHECKED

Test = Callable[[Any], None]  # takes the user's model


def tests(*paths: str | PathLike[str]) -> list[Any]:
    """A parameter for each test of these specs, for `pytest.mark.parametrize`.

    Call each with a model. A claim that a function cannot be held to is skipped, with the reason.
    A broken spec is one failing test.
    """
    if not paths:
        raise TypeError("name one or more specs")
    parameters = []
    for path in paths:
        for name, test in _named_tests(path):
            parameters.append(pytest.param(test, id=f"{Path(path).stem}-{name}"))
    return parameters


# Or else pytest would collect `tests` itself, wherever it is imported.
tests.__test__ = False  # type: ignore[attr-defined]


def _named_tests(path: str | PathLike[str]) -> Iterator[tuple[str, Test]]:
    try:
        document = read_document(Path(path))
        has_agreement = document is not None and document.tests_a_function_by_itself
        spec = load(path, need_claims=not has_agreement)
    except SpecError as error:
        yield "spec", partial(_fail, str(error))
        return
    holder = Holder(spec)
    for test in holder.tests:
        yield test.id, partial(_run, holder, test)
    if all(test.needs_weights for test in holder.tests):
        yield "spec", partial(_require_a_verdict, holder)


def _run(holder: Holder, test: Claim, model: Any) -> None:
    __tracebackhide__ = True
    spec = holder.held_to(model)
    result = spec.run(test)
    if result.skipped:
        pytest.skip(printable(" ".join(result.notes)))
    if result.failed:
        _fail(describe(spec, result))


def _require_a_verdict(holder: Holder, model: Any) -> None:
    """A function can refute a claim that it could never be shown to meet."""
    __tracebackhide__ = True
    spec = holder.held_to(model)
    if all(result.skipped for result in spec.check()):
        _fail(f"{spec.path}: {NOTHING_CHECKED}")


def _fail(message: str, model: Any = None) -> NoReturn:
    """As a test of its own it is given the model, which it does not need."""
    pytest.fail(printable(message), pytrace=False)
