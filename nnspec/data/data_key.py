"""The key `data`. A file is opened only when its claim is checked."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from math import inf
from typing import Any

import numpy as np

from nnspec.claims.claim import Claim
from nnspec.claims.expectations import OUTPUT
from nnspec.data.data_claim import CLASS_METRICS, ERROR_METRICS, Data, Limit
from nnspec.data.sources import DataSource, read_source
from nnspec.engine.activations import Array
from nnspec.numerals import PLAIN_DIGITS
from nnspec.reading import keys
from nnspec.reading.entries import Heading, by_unit, heading, one_each, timeout_of
from nnspec.reading.scope import Scope
from nnspec.reading.tree import Node
from nnspec.reading.values import as_data, entries, fields, interval, number, pairs
from nnspec.spec import Spec
from nnspec.words import exact


def read(node: Node, scope: Scope) -> Iterator[Claim]:
    for entry in entries(node, "data"):
        with scope.problems:
            given = fields(entry, keys.DATA, "a data entry", scope.problems)
            yield _claim(entry, given, scope)


def _claim(entry: Node, given: dict[str, Node], scope: Scope) -> Claim:
    if "file" not in given:
        raise entry.error("this entry needs 'file', as in file: test.csv")
    has_values, has_labels = _subjects(entry, given, scope)
    limits = tuple(_limits(given, scope))
    accuracy = _accuracy(given, limits)
    has_accuracy = accuracy > 0
    _refuse_unclaimed(given, has_values, has_labels, has_accuracy)
    tolerance, origin = scope.tolerance_of(given)
    if "agrees" in given and has_labels:
        # The class decides a row, unless a tolerance asks for the outputs too.
        judges_values = has_accuracy and tolerance is not None
        has_values = has_values or judges_values
    else:
        judges_values = has_accuracy and has_values
    # Under a tolerance the digits still tell True and False from numbers.
    source = read_source(entry, given, scope, has_values, has_labels, digits=judges_values)
    about = heading("data", entry, given, source.label, scope)
    about["name"] = about["name"] or source.label
    data = Data(
        **about,
        source=source,
        outputs=tuple(scope.outputs) if has_values else (),
        classes=scope.classes if has_labels else (),
        accuracy=accuracy,
        judges_values=judges_values,
        limits=limits,
        tolerance=tolerance,
        origin=origin,
        is_agreement="agrees" in given,
    )
    if "noise" in given:
        return _with_noise(about, data, given, scope)
    return data


def _subjects(entry: Node, given: dict[str, Node], scope: Scope) -> tuple[bool, bool]:
    """Whether each row has expected outputs, and whether it has an expected class."""
    if "agrees" in given:
        return _subjects_of_agreement(given, scope)
    if "output" not in given and "class" not in given:
        cause = "this entry expects nothing, so it cannot fail"
        raise entry.error(f"{cause}; add output, class or agrees")
    if "class" in given and not scope.guessed:
        scope.classes_for(given["class"])  # raises if the spec has none
    return "output" in given, "class" in given


def _subjects_of_agreement(given: dict[str, Node], scope: Scope) -> tuple[bool, bool]:
    """The other network gives both outputs and classes. The metrics say which are compared."""
    if "output" in given or "class" in given:
        cause = "'agrees' supplies what is expected"
        raise given["agrees"].error(f"{cause}; delete 'output' and 'class'")
    sums_errors = any(key in given for key in ERROR_METRICS)
    counts_rows = any(key in given for key in ("accuracy", *CLASS_METRICS))
    has_classes = bool(scope.classes)
    has_values = sums_errors or not has_classes
    has_labels = has_classes and (counts_rows or not sums_errors)
    return has_values, has_labels


def _accuracy(given: dict[str, Node], limits: tuple[Limit, ...]) -> Fraction:
    """By default every row must hold, unless the entry claims other metrics instead."""
    if "accuracy" in given:
        return _share(given["accuracy"], "accuracy")
    return Fraction(0) if limits else Fraction(1)


def _refuse_unclaimed(
    given: dict[str, Node], has_values: bool, has_labels: bool, has_accuracy: bool
) -> None:
    """A key that nothing would check is a mistake."""
    subjects = [("output", has_values, ERROR_METRICS), ("class", has_labels, CLASS_METRICS)]
    for key, is_there, metrics in subjects:
        claimed = [metric for metric in metrics if metric in given]
        if claimed and not is_there:
            raise given[claimed[0]].error(f"{claimed[0]} needs '{key}' in this entry; add it")
        if key in given and not claimed and not has_accuracy:
            remedy = f"add accuracy, {' or '.join(metrics)}"
            raise given[key].error(f"nothing is claimed of '{key}'; {remedy}")
    if "tolerance" in given and not has_accuracy:
        cause = "a tolerance counts only towards 'accuracy'"
        raise given["tolerance"].error(f"{cause}; add that, or delete this")
    for key in ("within", "timeout"):
        if key in given and "noise" not in given:
            raise given[key].error(f"'{key}' goes with 'noise'; add that, or delete this")


def _limits(given: dict[str, Node], scope: Scope) -> Iterator[Limit]:
    for metric in CLASS_METRICS:
        if metric in given:
            yield from _class_limits(metric, given[metric], scope)
    for metric in ERROR_METRICS:
        if metric in given:
            yield from _error_limits(metric, given[metric], scope)


def _class_limits(metric: str, node: Node, scope: Scope) -> Iterator[Limit]:
    """A share for each class that is named, or one share for all classes."""
    if node.is_mapping and node.items:
        for name, least in pairs(node, metric):
            yield Limit(metric, scope.class_named(name), _share(least, metric))
    else:
        share = _share(node, metric)
        for position in range(len(scope.classes_for(node))):
            yield Limit(metric, position, share)


def _error_limits(metric: str, node: Node, scope: Scope) -> Iterator[Limit]:
    """A number for each output that is named, or one number for all outputs."""
    if node.is_mapping:
        limits = by_unit(node, metric, scope)
    else:
        limits = [(unit, node) for unit in scope.outputs]
    for unit, most in limits:
        if unit.layer != OUTPUT or number(most) < 0:
            raise most.error(f"{metric} needs a number that is not negative, for an output")
        yield Limit(metric, unit.position, _as_typed(most))


def _share(node: Node, what: str) -> Fraction:
    is_percentage = node.text.strip().endswith(("%", "％"))
    if is_percentage or not 0 < number(node) <= 1:
        raise node.error(f"{what} is a share above 0 and at most 1; for 97.5%, write 0.975")
    return _as_typed(node)


def _as_typed(node: Node) -> Fraction:
    """The exact number. In floats, 0.07 × 100 is more than 7, so 7 rows of 100 would not do."""
    return Fraction(Decimal(node.text.strip().translate(PLAIN_DIGITS)))


def _with_noise(about: Heading, data: Data, given: dict[str, Node], scope: Scope) -> Claim:
    from nnspec.data.noise import Noise  # this loads the prover

    if data.limits:
        metric = data.limits[0].metric
        cause = "under noise only 'accuracy' is proved"
        raise given[metric].error(f"{cause}; give {metric} another entry")

    noise: Array = np.array([number(item) for item in _per_input(given, "noise", scope)])
    if (noise < 0).any():
        rule = "noise is how far an input may move either way"
        raise given["noise"].error(f"{rule}, so it cannot be negative")

    if "within" in given:
        intervals = [_within(item) for item in _per_input(given, "within", scope)]
    else:
        intervals = [(-inf, inf)] * len(noise)
    return Noise(
        **about,
        data=data,
        noise=noise,
        within_low=np.array([low for low, _ in intervals]),
        within_high=np.array([high for _, high in intervals]),
        timeout=timeout_of(given),
    )


def _per_input(given: dict[str, Node], key: str, scope: Scope) -> list[Node]:
    """A value for each input: from a list, or the same for all."""
    node = given[key]
    if node.is_list:
        return one_each(node, key, scope.inputs)
    return [node] * len(scope.inputs)


def _within(node: Node) -> tuple[float, float]:
    ends = interval(node)
    if ends is None:
        forms = "an interval, as in 0..16, or a list with one for each input"
        raise node.error(f"within needs {forms}")
    return ends


def write(spec: Spec, claims: list[Any]) -> list[dict[str, Any]]:
    """As they were typed, so their paths are relative to the spec."""
    written = []
    for claim in claims:
        data: Data = claim if isinstance(claim, Data) else claim.data
        assert isinstance(data.source, DataSource)
        entry = {key: as_data(node) for key, node in data.source.given.items() if key != "secret"}
        if data.tolerance is not None and data.judges_values:
            entry["tolerance"] = exact(data.tolerance)  # it may have been set outside the entry
        written.append(entry)
    return written
