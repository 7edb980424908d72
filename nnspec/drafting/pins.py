"""The `cases` of a draft: what the model gives for a few made-up inputs."""

from math import ceil, floor, log10
from typing import NamedTuple

import numpy as np

from nnspec.claims.model import BadAnswer, Model
from nnspec.claims.tolerance import FLOAT32_CAP
from nnspec.drafting.draft import Draft, Keys
from nnspec.drafting.survey import Survey
from nnspec.engine.activations import Array, Mask
from nnspec.errors import SpecError
from nnspec.reading.writers import one_or_more
from nnspec.spec import Spec
from nnspec.words import exact

_TRIES = 200
_MAX_NUMBERS_TRIED = 200_000
_MANY_INPUTS = 50  # one case of so many is long enough
# Cases lie at these shares of the way from the lowest output to the highest. At the ends a sigmoid
# is flat, and hides a change of the weights.
_LEVELS = (0.5, 0.2, 0.8)
_FINEST_TOLERANCE = 1e-5  # a fast float32 sigmoid is about 1e-6 off, even near 0


class _Pin(NamedTuple):
    x: Array
    outputs: Array


def pin_cases(draft: Draft, spec: Spec, survey: Survey | None) -> None:
    assert spec.model is not None
    draft.new_paragraph()
    pins = _usable_pins(spec.model, survey)
    if not pins:
        draft.warn("No outputs are pinned, since the model refused every made-up input.")
        return
    levels = _LEVELS[:1] if len(spec.inputs) > _MANY_INPUTS else _LEVELS
    draft.comment("These record what the model does today, not what is right.")
    draft.comment(
        "The inputs are made up" + ("." if survey is None else ", and are not your rows.")
    )
    draft.add({"cases": _cases(_at_levels(pins, levels), pins)})


def _usable_pins(model: Model, survey: Survey | None) -> list[_Pin]:
    inputs = model.sizes[0]
    if survey is None:
        low, high = np.zeros(inputs), np.ones(inputs)
        choices_of_whole = [np.full(inputs, False), np.full(inputs, True)]
    else:
        low, high = survey.box()
        # With few whole values, as in a truth table, every such input may be a row.
        choices_of_whole = [survey.is_whole, np.full(inputs, False)]
    for is_whole in choices_of_whole:
        made_up = _made_up(low, high, is_whole)
        public = [x for x in made_up if survey is None or not survey.has_row(x)]
        if pins := _answered(model, public):
            return pins
    return []


def _made_up(low: Array, high: Array, is_whole: Mask) -> Array:
    """Random inputs within the box, of about three digits. They are the same at every run."""
    tries = min(_TRIES, 1 + _MAX_NUMBERS_TRIED // len(low))
    shares = np.random.default_rng(0).random((tries, len(low)))
    x = low * (1 - shares) + high * shares
    for column, width in enumerate(high - low):
        decimals = 2 - floor(log10(width))
        if is_whole[column]:
            decimals = min(decimals, 0)
        x[:, column] = [round(value, decimals) for value in x[:, column].tolist()]
    return x


def _answered(model: Model, inputs: list[Array]) -> list[_Pin]:
    """One row at a time, as a case is run. A model may refuse a category that it does not know."""
    pins = []
    for x in inputs:
        try:
            outputs = model(x[None])[0]
        except (SpecError, BadAnswer):
            continue
        if np.isfinite(outputs).all():
            pins.append(_Pin(x, outputs))
    return pins


def _at_levels(pins: list[_Pin], levels: tuple[float, ...]) -> list[_Pin]:
    heights = np.array([pin.outputs.max() for pin in pins])
    chosen: dict[bytes, _Pin] = {}
    for level in levels:
        wanted = heights.min() * (1 - level) + heights.max() * level
        nearest_first = [pins[i] for i in np.argsort(abs(heights - wanted), kind="stable")]
        unused = [pin for pin in nearest_first if pin.x.tobytes() not in chosen]
        if unused:
            chosen[unused[0].x.tobytes()] = unused[0]
    return list(chosen.values())


def _cases(chosen: list[_Pin], all_pins: list[_Pin]) -> list[Keys]:
    """The tolerance is a power of ten that leaves room for float32, on any machine."""
    largest = max(float(abs(pin.outputs).max()) for pin in all_pins)
    place = ceil(log10(max(2 * FLOAT32_CAP * largest, _FINEST_TOLERANCE)))
    cases = []
    for number, pin in enumerate(chosen, 1):
        outputs = [exact(round(value, 1 - place)) for value in pin.outputs.tolist()]
        cases.append(
            {
                "name": f"pinned {number}",
                "input": pin.x.tolist(),
                "output": one_or_more(outputs),
                "tolerance": float(f"1e{place}"),
            }
        )
    return cases
