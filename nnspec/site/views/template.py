"""A spec written out in one file, with a gap for each theta that the playground fills."""

from collections.abc import Iterable
from typing import Any, ClassVar

import yaml

from nnspec.claims.cases import Case
from nnspec.claims.expectations import OUTPUT, Wins, Within, default_tolerance
from nnspec.claims.logic import Logic
from nnspec.numerals import half_last_digit
from nnspec.spec import Spec
from nnspec.words import Text, exact


class _Dumper(yaml.SafeDumper):
    """A spec's scalars are all text until the schema reads them, so `0.50` needs no quotes."""

    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {}  # type: ignore[misc]

    def ignore_aliases(self, data: Any) -> bool:
        return True


def spec_template(spec: Spec) -> list[str]:
    """The text before each theta, then the text after the last."""
    head: dict[str, Any] = {"inputs": list(spec.inputs), "classes": list(spec.classes)}
    if scaling := spec.network.layers[0].scaling:
        head["standardize"] = {"mean": _numbers(scaling.mean), "std": _numbers(scaling.std)}
    pieces = [f"{_lines(head)}layers:"]
    for layer, units in zip(spec.network.layers, spec.units, strict=True):
        named = f"    units: {_flow(list(units))}\n" if units else ""
        pieces[-1] += f"\n  - activation: {layer.activation.name}\n{named}    theta: "
        pieces.append("")
    cases = "".join(f"  - {_flow(_case(spec, claim))}\n" for claim in spec.claims if isinstance(claim, Case))
    formulas = [claim for claim in spec.claims if isinstance(claim, Logic)]
    logic = {claim.unit.name: claim.name.removeprefix(f"{claim.unit.name} = ") for claim in formulas}
    pieces[-1] += "\n" + (cases and f"cases:\n{cases}") + _lines({"logic": logic, "fails": _text(spec.fails)})
    return pieces


def _case(spec: Spec, case: Case) -> dict[str, Any]:
    values = [e for e in case.expected if isinstance(e, Within)]
    outputs = values[: len(spec.outputs)]
    if [e.unit[1:] for e in outputs] != [(OUTPUT, i) for i in range(len(spec.outputs))]:
        outputs = []
    entry = {
        "name": case.name,
        "input": _numbers(case.batch.inputs[case.row]),
        "output": _one_or_list([e.typed for e in outputs]),
        "units": {e.unit.name: e.typed for e in values[len(outputs) :]},
        "class": _one_or_list([name for e in case.expected if isinstance(e, Wins) for name in e.names]),
        "tolerance": next((exact(e.tolerance) for e in values if _has_own_tolerance(e)), None),
        "fails": _text(case.fails),
    }
    return {key: value for key, value in entry.items() if value}


def _has_own_tolerance(e: Within) -> bool:
    return e.target is not None and e.tolerance != default_tolerance(e.target, half_last_digit(e.typed))


def _one_or_list(items: list[str]) -> str | list[str]:
    return items[0] if len(items) == 1 else items


def _numbers(values: Iterable[float]) -> list[str]:
    return list(map(exact, values))


def _text(text: Text | None) -> str | None:
    return text and str(text)


def _lines(keys: dict[str, Any]) -> str:
    return "".join(f"{key}: {_flow(value)}\n" for key, value in keys.items() if value)


def _flow(value: Any) -> str:
    """On one line. It is dumped inside a list, since a lone scalar would get a document's end mark."""
    text = yaml.dump(
        [value], Dumper=_Dumper, default_flow_style=True, allow_unicode=True, sort_keys=False, width=1 << 30
    )
    return text.strip()[1:-1]
