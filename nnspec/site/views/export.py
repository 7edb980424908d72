"""What the playground's script is told: the network, the values that each line accepts, and the maps."""

from math import isinf
from typing import Any

from nnspec.claims.expectations import MAX_EXCUSED, Expectation, Wins
from nnspec.engine.layer import Layer
from nnspec.engine.network import CARRIED_ERROR
from nnspec.site.views import maps, raster
from nnspec.site.views.axes import SIDE
from nnspec.site.views.boundary import Atlas
from nnspec.site.views.lines import Line
from nnspec.site.views.scene import Scene
from nnspec.site.views.template import spec_template

SCALES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 10, 20, 50, 100)


def model_of(scene: Scene, lines: list[Line], atlas: Atlas | None) -> dict[str, Any]:
    return {
        "key": ".".join(
            ["nn", scene.checked.spec.path.stem, *([scene.spec.path.stem] if scene.goal else [])]
        ),
        "layers": [_layer(layer) for layer in scene.spec.network.layers],
        "rounding": {"carried": CARRIED_ERROR, "excused": MAX_EXCUSED},
        "classes": scene.spec.classes,
        "input": scene.input().tolist(),
        "scales": SCALES,
        "lines": [
            {"input": ln.row.input.tolist(), "expected": list(map(_accepted, ln.expected))} for ln in lines
        ],
        "maps": atlas and _maps(atlas),
        "template": spec_template(scene.spec),
        "words": {key: scene.say.template(key) for key in ("right", "wrong", "rows_right", "copy", "copied")},
    }


def _layer(layer: Layer) -> dict[str, Any]:
    scaling = layer.scaling and {"mean": layer.scaling.mean.tolist(), "std": layer.scaling.std.tolist()}
    return {"theta": layer.theta.tolist(), "activation": layer.activation.name, "scaling": scaling}


def _accepted(expectation: Expectation) -> dict[str, Any]:
    if isinstance(expectation, Wins):
        return {"listed": expectation.listed.tolist()}
    # JSON has no infinity, so an open end is null.
    low, high = (None if isinf(end) else float(end) for end in (expectation.low, expectation.high))
    _, layer, position = expectation.unit
    return {
        "layer": layer,
        "position": position,
        "low": low,
        "high": high,
        "closed": expectation.closed,
        "target": expectation.target,
    }


def _maps(atlas: Atlas) -> dict[str, Any]:
    return {
        "low": atlas.plane.low,
        "high": atlas.plane.high,
        "side": SIDE,
        "grid": maps.GRID,
        "shadings": [shading._asdict() for shading in atlas.shadings],
        "shades": maps.PALETTE.tolist(),
        "classes": raster.CLASSES.tolist(),
    }
