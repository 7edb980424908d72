"""A spec written out in one file, with a gap for each theta that the playground fills."""

from typing import Any

from nnspec.present.labels import Labels
from nnspec.present.yaml_text import block, flow
from nnspec.spec import Spec

_THETA = "    theta: "


def spec_template(spec: Spec, claims: dict[str, Any], say: Labels) -> list[str]:
    """The text before each theta, then the text after the last. `claims` are the keys that state them."""
    scaling = spec.network.layers[0].scaling
    standardize = scaling and {"mean": scaling.mean.tolist(), "std": scaling.std.tolist()}
    head = block(
        _task(spec, say) | {"inputs": spec.inputs, "classes": spec.classes, "standardize": standardize}
    )
    pieces = [f"{head}layers:  # {say('row_of_theta')}"]
    for layer, units in zip(spec.network.layers, spec.units, strict=True):
        named = f"    units: {flow(units)}\n" if units else ""
        pieces[-1] += f"\n  - activation: {layer.activation.name}\n{named}{_THETA}"
        pieces.append("")
    pieces[-1] += "\n" + block(claims)
    return pieces


def spec_text(spec: Spec, claims: dict[str, Any], say: Labels) -> str:
    """With the spec's own weights, as playground/state.js writes them."""
    between_rows = ",\n " + " " * len(_THETA)
    thetas = [f"[{between_rows.join(map(flow, layer.theta.tolist()))}]" for layer in spec.network.layers]
    return "".join(map(str.__add__, spec_template(spec, claims, say), [*thetas, ""]))


def _task(spec: Spec, say: Labels) -> dict[str, Any]:
    if spec.exercise is None:
        return {}
    return {
        "title": say.text(spec.title),
        "description": spec.description and " ".join(say.text(spec.description).split()),
        "exercise": {key: value for key, value in spec.exercise._asdict().items() if value is not None},
    }
