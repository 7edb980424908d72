"""The public objects in a terminal. `repr` is one line, and `str` adds why tests fail."""

import numpy as np

from nnspec.claims.claim import Result
from nnspec.engine.activations import Array
from nnspec.engine.network import Network, Trace
from nnspec.present.change_hint import first_change_hint
from nnspec.present.report import describe, headline
from nnspec.present.terminal import one_line
from nnspec.spec import Results, Spec
from nnspec.words import count, listed, number

_FAILURES_SHOWN = 3
_ITEMS_SHOWN = 6  # numbers of a row, or activations of a network


def as_repr(thing: object) -> str:
    return f"<{type(thing).__name__} {in_one_line(thing)}>"


def as_str(thing: object) -> str:
    if isinstance(thing, Results):
        return "\n".join([counts(thing), *failures(thing)])
    if isinstance(thing, Result) and thing.failed and _may_be_told(thing):
        return "\n".join(failures(Results([thing])))
    return in_one_line(thing)


def in_one_line(thing: object) -> str:
    match thing:
        case Spec():
            return one_line(_spec(thing))
        case Network():
            return _network(thing)
        case Trace():
            return _trace(thing)
        case Result():
            return one_line(_result(thing))
        case Results():
            return one_line(_results(thing))
    raise TypeError(f"{type(thing).__name__} has no words here")


def counts(results: Results) -> str:
    passed = sum(result.passed for result in results)
    failed = sum(result.failed for result in results)
    skipped = sum(result.skipped for result in results)
    text = f"{passed:,} passed, {failed:,} failed"
    return f"{text}, {skipped:,} skipped" if skipped else text


def failures(results: Results) -> list[str]:
    """The first few tests that did not pass, in the words of `nnspec check`."""
    not_passed = [result for result in results if result.failed]
    not_passed += [result for result in results if result.skipped]
    texts = [_in_full(result) for result in not_passed[:_FAILURES_SHOWN]]
    if len(not_passed) > _FAILURES_SHOWN:
        texts.append(f"and {len(not_passed) - _FAILURES_SHOWN:,} more")
    spec = not_passed[0].spec if not_passed else None
    of_spec = [result for result in not_passed if result.spec is spec]
    hint = first_change_hint(spec, of_spec) if spec else None
    return [*texts, hint] if hint else texts


def _may_be_told(result: Result) -> bool:
    """A saved notebook keeps what was printed, and an exercise's failure shows its solution."""
    return result.spec is not None and not result.spec.exercise


def _in_full(result: Result) -> str:
    return describe(result.spec, result) if _may_be_told(result) else in_one_line(result)


def _spec(spec: Spec) -> str:
    tests = count(len(spec.tests), "test")
    if spec.exercise:
        return f"{spec.title}: an exercise, {tests}"
    if isinstance(spec.model, Network):
        return f"{spec.title}: {_network(spec.model)}, {tests}"
    sizes = f"{count(len(spec.inputs), 'input')}, {count(len(spec.outputs), 'output')}"
    return f"{spec.title}: {sizes}, {tests}"


def _network(network: Network) -> str:
    """Such as `2-4-1 (tanh, sigmoid)`."""
    sizes = [str(size) for size in network.sizes]
    if len(sizes) > _ITEMS_SHOWN + 1:
        sizes = [*sizes[: _ITEMS_SHOWN - 1], "...", sizes[-1]]
    names = [layer.activation.name for layer in network.layers]
    if len(set(names)) == 1:
        names = names[:1]
    return f"{'-'.join(sizes)} ({listed(names, _ITEMS_SHOWN)})"


def _trace(trace: Trace) -> str:
    rows = len(trace.x)
    if rows == 0:
        return "of no rows"
    first = f"{_numbers(trace.x[0])} gives {_numbers(trace.a[-1][0])}"
    return first if rows == 1 else f"{first}, and {count(rows - 1, 'more row')}"


def _numbers(row: Array) -> str:
    texts = map(number, np.ravel(row).tolist())
    return f"[{listed(texts, _ITEMS_SHOWN)}]"


def _result(result: Result) -> str:
    name = "a secret test" if result.claim.secret else result.claim.id  # an id spells its input
    if result.passed and result.claim.fails:
        return f"{name}: {result.verdict}, on purpose"
    if result.passed or not _may_be_told(result):
        return f"{name}: {result.verdict}"
    return f"{name}: {result.verdict}; {headline(result.spec, result)}"


def _results(results: Results) -> str:
    first_failure = next((result for result in results if result.failed), None)
    if first_failure is None:
        return counts(results)
    return f"{counts(results)}; {_result(first_failure)}"
