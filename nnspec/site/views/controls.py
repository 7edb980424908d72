"""The playground's sliders, fields and switches."""

import math

import numpy as np

from nnspec.engine.activations import Array
from nnspec.present.markup import Attribute, Content, Html, tag
from nnspec.present.numbers import is_squashed
from nnspec.site.views.axes import multiple, power_of_ten_below
from nnspec.site.views.export import SCALES
from nnspec.site.views.scene import Scene
from nnspec.words import exact

# A slider keeps within these, so that its span does not overflow and its step is not 0.
_LARGEST = 1e300
_SMALLEST = 1e-300
# A slider has at least this many steps.
_INPUT_STEPS = 20
_WEIGHT_STEPS = 80
# How far a weight's slider goes, on each side of 0.
_ROOM_TO_GROW = 1.3  # times the largest weight
_LEAST_REACH = 2
_BLANK_REACH = 10
_BLANK_SIGMOID_REACH = 40  # a sigmoid needs large weights to come near 0 and 1


def controls(scene: Scene, ends: Array | None) -> Html:
    groups = [_inputs(scene, ends), _weights(scene), _scale(scene)]
    return tag("div", groups, cls="nn-controls nn-control")


def input_ends(seen: Array) -> Array | None:
    """Round ends for the inputs' sliders: a row of the low ones, and a row of the high ones.

    None if every input seen is 0 or 1, since those get switches.
    """
    if set(seen.flat) <= {0, 1}:
        return None
    ends = []
    for values in seen.T:
        low = -_round_up(max(0, -min(values)))
        high = _round_up(max(0, *values))
        ends.append((low, high) if high > low else (0, 1))
    return np.array(ends).T


def _round_up(size: float) -> float:
    size = min(size, _LARGEST)
    power = power_of_ten_below(max(size, _SMALLEST))
    round_sizes = (n * power for n in (0, 1, 2, 4, 5, 10, 20))
    return next(round_size for round_size in round_sizes if round_size >= size)


def _inputs(scene: Scene, ends: Array | None) -> Html:
    rows = []
    for k, name in enumerate(scene.names[0]):
        spoken = str(name)
        if ends is None:
            switch = _control(spoken, type="checkbox", role="switch", data_input=k)
            rows.append(tag("label", name.html(), switch, cls="nn-flip"))
        else:
            low, high = ends[:, k]
            rows.append(_slider(name.html(), spoken, low, high, _INPUT_STEPS, data_input=k))
    return _group(scene.say("inputs"), rows)


def _weights(scene: Scene) -> list[Html]:
    """A group of sliders for each unit."""
    reach = _reach(scene)
    groups = []
    for j, units in enumerate(scene.names[1:]):
        for i, unit in enumerate(units):
            title = [scene.say("weights_into"), " ", unit.html()]
            groups.append(_group(title, _weights_into(scene, j, i, reach)))
    return groups


def _weights_into(scene: Scene, j: int, i: int, reach: float) -> list[Html]:
    """The sliders for row i of matrix j."""
    say = scene.say
    unit = str(scene.names[j + 1][i])
    sources = [(say("bias"), say("bias"))]
    sources += [(name.html(), str(name)) for name in scene.names[j]]
    sliders = []
    for k, (shown, source) in enumerate(sources):
        spoken = say("weight_name", unit=unit, source=source)
        place = f"{j} {i} {k}"
        sliders.append(_slider(shown, spoken, -reach, reach, _WEIGHT_STEPS, data_weight=place))
    return sliders


def _reach(scene: Scene) -> float:
    """The end of every weight's slider. It takes in the goal's weights, so that they can be set."""
    layers = scene.spec.network.layers
    of_goal = scene.goal.spec.network.layers if scene.goal else ()
    largest = max(float(np.abs(layer.theta).max()) for layer in (*layers, *of_goal))
    if largest:
        return _round_up(max(_ROOM_TO_GROW * largest, _LEAST_REACH))
    return _BLANK_SIGMOID_REACH if is_squashed(layers[-1].activation) else _BLANK_REACH


def _slider(
    shown: Content, spoken: str, low: float, high: float, steps: int, **bound: Attribute
) -> Html:
    """A slider and a field. `bound` is the attribute that tells the script what they set."""
    low = max(low, -_LARGEST)
    high = min(high, _LARGEST)
    step = power_of_ten_below(max((high - low) / steps, _SMALLEST))
    slider = _control(
        spoken,
        type="range",
        min=exact(multiple(math.floor(low / step), step)),
        max=exact(multiple(math.ceil(high / step), step)),
        step=exact(step),
        **bound,
    )
    # A field of type number drops what it cannot read, so that −10 becomes 10 and 1,5 becomes 15.
    field = _control(spoken, type="text", role="spinbutton", **bound)
    return tag("div", tag("span", shown), slider, field, cls="nn-slider")


def _scale(scene: Scene) -> Html:
    """The slider that multiplies all weights by one of SCALES."""
    say = scene.say
    spoken = say("weight_name", unit=say("all_weights"), source=say("scale"))
    last = len(SCALES) - 1
    slider = _control(spoken, type="range", min=0, max=last, data_scale=True)
    shown = tag("span", data_live=scene.live("scale"))
    row = tag("div", tag("span", say("scale")), slider, shown, cls="nn-slider")
    return _group(say("all_weights"), row)


def _control(spoken: str, **attributes: Attribute) -> Html:
    """Without autocomplete="off", Back would put in old values over newer work."""
    return tag("input", autocomplete="off", aria_label=spoken, **attributes)


def _group(title: Content, controls: Content) -> Html:
    return tag("fieldset", tag("legend", title), tag("div", controls))
