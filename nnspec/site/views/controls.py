"""The playground's sliders, fields and switches."""

import math

import numpy as np

from nnspec.engine.activations import Array
from nnspec.present.markup import Attribute, Content, Html, tag
from nnspec.present.numbers import is_squashed
from nnspec.site.views.export import SCALES
from nnspec.site.views.scene import Scene
from nnspec.words import exact


def controls(scene: Scene, ends: Array | None) -> Html:
    groups = [_inputs(scene, ends), _weights(scene), _scale(scene)]
    return tag("div", groups, cls="nn-controls nn-control")


def input_ends(seen: Array) -> Array | None:
    """Round ends for each input's slider, the low ones and the high ones; None where all inputs are bits."""
    if set(seen.flat) <= {0, 1}:
        return None
    sides = [(-_round_up(max(0, -min(x))), _round_up(max(0, *x))) for x in seen.T]
    return np.array([(low, high) if high > low else (0, 1) for low, high in sides]).T


def _round_up(size: float) -> float:
    size = min(size, 1e300)
    power = 10.0 ** math.floor(math.log10(max(size, 1e-300)))
    return next(n * power for n in (0, 1, 2, 4, 5, 10, 20) if n * power >= size)


def _inputs(scene: Scene, ends: Array | None) -> Html:
    rows = []
    for k, name in enumerate(scene.names[0]):
        if ends is None:
            switch = tag("input", type="checkbox", role="switch", data_input=k, aria_label=str(name))
            rows.append(tag("label", name.html(), switch, cls="nn-flip"))
        else:
            rows.append(_slider(name.html(), str(name), ends[0, k], ends[1, k], steps=20, data_input=k))
    return _group(scene.say("inputs"), rows)


def _weights(scene: Scene) -> list[Html]:
    say, layers = scene.say, scene.spec.network.layers
    of_goal = scene.goal.spec.network.layers if scene.goal else ()
    largest = max(float(np.abs(layer.theta).max()) for layer in (*layers, *of_goal))
    # A blank network gives no hint of size, and a sigmoid needs large weights to be sure.
    reach = _round_up(max(1.3 * largest, 2)) if largest else 40 if is_squashed(layers[-1].activation) else 10
    groups = []
    for j, units in enumerate(scene.names[1:]):
        sources = [(say("bias"), say("bias")), *((name.html(), str(name)) for name in scene.names[j])]
        for i, unit in enumerate(units):
            sliders = []
            for k, (shown, source) in enumerate(sources):
                spoken = say("weight_name", unit=str(unit), source=source)
                sliders.append(_slider(shown, spoken, -reach, reach, steps=80, data_weight=f"{j} {i} {k}"))
            groups.append(_group([say("weights_into"), " ", unit.html()], sliders))
    return groups


def _slider(shown: Content, spoken: str, low: float, high: float, steps: int, **bound: Attribute) -> Html:
    low, high = max(low, -1e300), min(high, 1e300)
    step = 10.0 ** math.floor(math.log10(max((high - low) / steps, 1e-300)))
    low, high = (float(f"{end * step:.12g}") for end in (math.floor(low / step), math.ceil(high / step)))
    slider = tag(
        "input", type="range", min=exact(low), max=exact(high), step=exact(step), aria_label=spoken, **bound
    )
    # A field of type number drops what it cannot read, so that −10 becomes 10 and 1,5 becomes 15.
    field = tag("input", type="text", role="spinbutton", autocomplete="off", aria_label=spoken, **bound)
    return tag("div", tag("span", shown), slider, field, cls="nn-slider")


def _scale(scene: Scene) -> Html:
    say = scene.say
    spoken = say("weight_name", unit=say("all_weights"), source=say("scale"))
    slider = tag("input", type="range", min=0, max=len(SCALES) - 1, data_scale=True, aria_label=spoken)
    shown = tag("span", data_live=scene.live("scale"))
    row = tag("div", tag("span", say("scale")), slider, shown, cls="nn-slider")
    return _group(say("all_weights"), row)


def _group(title: Content, controls: Content) -> Html:
    return tag("fieldset", tag("legend", title), tag("div", controls))
