"""A spec written out in one file, with a gap for each theta that the playground fills."""

from nnspec.present.yaml_text import block, flow
from nnspec.reading.writers import claims_as_data
from nnspec.spec import Spec


def spec_template(spec: Spec) -> list[str]:
    """The text before each theta, then the text after the last."""
    scaling = spec.network.layers[0].scaling
    standardize = scaling and {"mean": scaling.mean.tolist(), "std": scaling.std.tolist()}
    pieces = [block({"inputs": spec.inputs, "classes": spec.classes, "standardize": standardize}) + "layers:"]
    for layer, units in zip(spec.network.layers, spec.units, strict=True):
        named = f"    units: {flow(units)}\n" if units else ""
        pieces[-1] += f"\n  - activation: {layer.activation.name}\n{named}    theta: "
        pieces.append("")
    pieces[-1] += "\n" + block(claims_as_data(spec, spec.claims) | {"fails": spec.fails and str(spec.fails)})
    return pieces
