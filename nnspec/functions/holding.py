"""A spec's claims, put to a function in place of the spec's own network."""

from dataclasses import replace
from typing import Any, NoReturn

from nnspec.claims.claim import Claim, Unchecked
from nnspec.claims.expectations import OUTPUT, Unit
from nnspec.engine.activations import Array
from nnspec.errors import Place
from nnspec.functions.adapters import Adapter
from nnspec.functions.agreement import Agreement
from nnspec.functions.function import Function
from nnspec.spec import Spec
from nnspec.tasks import part_on_outputs

_NO_HIDDEN_UNITS = "a function does not show its hidden units"


def held_to(spec: Spec, model: Any) -> Spec:
    """The spec with a function, or an object with `predict`, as its model."""
    return Holder(spec).held_to(model)


class Holder:
    """One spec, ready for any function. Its tests are known before the function is."""

    def __init__(self, spec: Spec) -> None:
        claims = _claims_on_outputs(spec)
        only_classes = all(claim.only_classes for claim in claims)
        has_threshold = spec.threshold is not None
        self._adapter = Adapter(
            inputs=spec.inputs,
            outputs=spec.outputs,
            classes=spec.classes,
            only_classes=only_classes,
            has_threshold=has_threshold,
            place=Place(spec.path),
        )
        self._function = Function(
            call=_no_function_yet,
            sizes=(len(spec.inputs), len(spec.outputs)),
            classes=spec.classes,
            threshold=_threshold(spec),
            only_classes=only_classes,
            gives_scores=has_threshold,
        )
        self._spec = replace(
            spec,
            model=self._function,
            units=(spec.outputs,),
            claims=claims,
            extra_tests=(_agreement(spec),) if _must_agree(spec) else (),
        )
        self.tests = self._spec.tests

    def held_to(self, model: Any) -> Spec:
        function = replace(self._function, call=self._adapter.wrap(model))
        return replace(self._spec, model=function)


def _no_function_yet(rows: Array) -> NoReturn:
    raise AssertionError("only `held_to` gives a spec that can be checked")


def _claims_on_outputs(spec: Spec) -> tuple[Claim, ...]:
    """What a claim says of hidden units becomes a test of its own, which is skipped."""
    claims = []
    for claim in spec.claims:
        part = part_on_outputs(claim)
        if part is claim:
            claims.append(claim)
        elif part is None:
            claims.append(_skipped(claim, claim.id))
        else:
            claims += [part, _skipped(claim, f"{claim.id}-hidden")]
    return tuple(claims)


def _skipped(claim: Claim, test_id: str) -> Claim:
    return Unchecked(test_id, claim.place, claim.name, fails=None, reason=_NO_HIDDEN_UNITS)


def _must_agree(spec: Spec) -> bool:
    """Whether a function must answer as the spec's model does. An exercise has many answers."""
    return spec.model is not None and spec.exercise is None


def _agreement(spec: Spec) -> Agreement:
    assert spec.model is not None
    return Agreement(
        id="agreement",
        place=Place(spec.path),
        name="agreement with the spec's network",
        fails=None,
        reference=spec.model,
        claims=spec.claims,
        outputs=tuple(Unit(name, OUTPUT, i) for i, name in enumerate(spec.outputs)),
        tolerance=spec.tolerance,
    )


def _threshold(spec: Spec) -> float | None:
    """A function that must agree with the spec's model has that model's threshold."""
    if spec.model is not None and _must_agree(spec):
        return spec.model.threshold
    return spec.threshold
