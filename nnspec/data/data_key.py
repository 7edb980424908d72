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
            yield _claim(entry, fields(entry, keys.DATA, "a data entry", scope.problems), scope)


def _claim(entry: Node, given: dict[str, Node], scope: Scope) -> Claim:
    if "file" not in given:
        raise entry.error("this entry needs 'file', as in file: test.csv")
    has_values, has_labels = _subjects(entry, given, scope)
    limits = tuple(_limits(given, scope))
    accuracy = _share(given["accuracy"], "accuracy") if "accuracy" in given else Fraction(0 if limits else 1)
    _refuse_unclaimed(given, has_values, has_labels, accuracy > 0)
    tolerance, origin = scope.tolerance_of(given)
    judges_values = has_values and accuracy > 0
    if "agrees" in given and has_labels:
        # The class decides a row, unless a tolerance asks for the outputs too.
        judges_values = accuracy > 0 and tolerance is not None
        has_values = has_values or judges_values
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
    return _with_noise(about, data, given, scope) if "noise" in given else data


def _subjects(entry: Node, given: dict[str, Node], scope: Scope) -> tuple[bool, bool]:
    """Whether each row has expected outputs, and whether it has an expected class."""
    if "agrees" in given:
        if "output" in given or "class" in given:
            raise given["agrees"].error("'agrees' supplies what is expected; delete 'output' and 'class'")
        sums_errors = any(key in given for key in ERROR_METRICS)
        counts = any(key in given for key in ("accuracy", *CLASS_METRICS))
        has_values = sums_errors or not scope.classes
        return has_values, bool(scope.classes) and (counts or not sums_errors)
    if "output" not in given and "class" not in given:
        raise entry.error("this entry expects nothing, so it cannot fail; add output, class or agrees")
    if "class" in given and not scope.guessed:
        scope.classes_for(given["class"])
    return "output" in given, "class" in given


def _refuse_unclaimed(given: dict[str, Node], has_values: bool, has_labels: bool, has_accuracy: bool) -> None:
    """A key that nothing would check is a mistake."""
    subjects = ("output", has_values, ERROR_METRICS), ("class", has_labels, CLASS_METRICS)
    for key, is_there, metrics in subjects:
        claimed = [metric for metric in metrics if metric in given]
        if claimed and not is_there:
            raise given[claimed[0]].error(f"{claimed[0]} needs '{key}' in this entry; add it")
        if key in given and not claimed and not has_accuracy:
            raise given[key].error(f"nothing is claimed of '{key}'; add accuracy, {' or '.join(metrics)}")
    if "tolerance" in given and not has_accuracy:
        raise given["tolerance"].error("a tolerance counts only towards 'accuracy'; add that, or delete this")
    for key in ("within", "timeout"):
        if key in given and "noise" not in given:
            raise given[key].error(f"'{key}' goes with 'noise'; add that, or delete this")


def _limits(given: dict[str, Node], scope: Scope) -> Iterator[Limit]:
    for metric in CLASS_METRICS:
        if (node := given.get(metric)) and node.is_mapping and node.items:
            for name, least in pairs(node, metric):
                yield Limit(metric, scope.class_named(name), _share(least, metric))
        elif node:
            share = _share(node, metric)
            yield from (Limit(metric, i, share) for i in range(len(scope.classes_for(node))))
    for metric in ERROR_METRICS:
        if node := given.get(metric):
            limits = by_unit(node, metric, scope) if node.is_mapping else [(u, node) for u in scope.outputs]
            for unit, most in limits:
                if unit.layer != OUTPUT or number(most) < 0:
                    raise most.error(f"{metric} needs a number that is not negative, for an output")
                yield Limit(metric, unit.position, _as_typed(most))


def _share(node: Node, what: str) -> Fraction:
    if node.text.strip().endswith(("%", "％")) or not 0 < number(node) <= 1:
        raise node.error(f"{what} is a share above 0 and at most 1; for 97.5%, write 0.975")
    return _as_typed(node)


def _as_typed(node: Node) -> Fraction:
    """In floating point, 0.07 × 100 is more than 7."""
    return Fraction(Decimal(node.text.strip().translate(PLAIN_DIGITS)))


def _with_noise(about: Heading, data: Data, given: dict[str, Node], scope: Scope) -> Claim:
    from nnspec.data.noise import Noise  # this loads the prover

    if data.limits:
        metric = data.limits[0].metric
        raise given[metric].error(f"under noise only 'accuracy' is proved; give {metric} another entry")

    def per_input(key: str) -> list[Node]:
        node = given[key]
        return one_each(node, key, scope.inputs) if node.is_list else [node] * len(scope.inputs)

    noise: Array = np.array([number(item) for item in per_input("noise")])
    if (noise < 0).any():
        raise given["noise"].error("noise is how far an input may move either way, so it cannot be negative")
    sides = map(_within, per_input("within")) if "within" in given else [(-inf, inf)] * len(noise)
    low, high = np.reshape(list(sides), (-1, 2)).T
    return Noise(**about, data=data, noise=noise, within_low=low, within_high=high, timeout=timeout_of(given))


def _within(node: Node) -> tuple[float, float]:
    if (ends := interval(node)) is None:
        raise node.error("within needs an interval, as in 0..16, or a list with one for each input")
    return ends


def write(spec: Spec, claims: list[Any]) -> list[dict[str, Any]]:
    """As they were typed, so their paths are relative to the spec."""
    written = []
    for claim in claims:
        data: Data = claim if isinstance(claim, Data) else claim.data
        assert isinstance(data.source, DataSource)
        entry = {key: as_data(node) for key, node in data.source.given.items() if key != "secret"}
        is_inherited = data.tolerance is not None and data.judges_values
        written.append(entry | ({"tolerance": exact(data.tolerance or 0)} if is_inherited else {}))
    return written
