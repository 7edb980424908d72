// The sliders, fields and switches of views/controls.py. Each stands for one number of the state.

import { signOf } from "./numbers.js";

const FARTHEST_END = 1e300; // so that a slider's span does not overflow
const SLIDER_KEYS = { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1 };
const FIELD_KEYS = { ArrowUp: 1, ArrowDown: -1 };

const sliderNotes = new WeakMap(); // each slider's first ends, and the value that it last showed

export function isScale(control) {
  return "scale" in control.dataset;
}

export function valueIn(state, control, scales) {
  const { weight, input } = control.dataset;
  if (isScale(control)) return scales.indexOf(state.scale);
  if (input) return state.input[input];
  const [j, i, k] = weight.split(" ");
  return state.thetas[j][i][k];
}

export function setValueIn(state, control, scales, value) {
  const { weight, input } = control.dataset;
  if (isScale(control)) {
    state.scale = scales[value];
  } else if (input) {
    state.input[input] = value;
  } else {
    const [j, i, k] = weight.split(" ");
    state.thetas[j][i][k] = value;
  }
}

/** The value after an arrow key, or null for any other key. */
export function stepped(control, value, key) {
  const isSlider = control.type === "range";
  const direction = (isSlider ? SLIDER_KEYS : FIELD_KEYS)[key];
  if (!direction) return null;
  // A slider's own arrow keys would start from its nearest stop, and not from the value.
  const slider = isSlider ? control : control.previousElementSibling;
  const moved = Number((value + direction * slider.step).toPrecision(12));
  if (!isSlider) return moved;
  return Math.min(Math.max(moved, slider.min), slider.max);
}

/** A field that she is typing in keeps its text, and a slider that she moves keeps its ends. */
export function showValue(control, value, isBeingEdited) {
  if (control.dataset.weight) control.dataset.sign = signOf(value);
  if (control.type === "checkbox") {
    control.checked = value === 1;
  } else if (control.type === "text") {
    control.ariaValueNow = value;
    if (!isBeingEdited) control.value = value;
  } else {
    showOnSlider(control, value, isBeingEdited);
  }
}

function showOnSlider(slider, value, isBeingEdited) {
  if (!sliderNotes.has(slider)) {
    sliderNotes.set(slider, { low: Number(slider.min), high: Number(slider.max) });
  }
  const notes = sliderNotes.get(slider);
  if (!isBeingEdited && value !== notes.shown) fitEnds(slider, notes, value);
  notes.shown = value;
  slider.value = value;
}

/** Doubles the first span until the value is on it. A weight's slider keeps 0 in its middle. */
function fitEnds(slider, { low, high }, value) {
  while ((value < low || value > high) && high - low < FARTHEST_END) {
    if (slider.dataset.weight) {
      low *= 2;
      high *= 2;
    } else if (value < low) {
      low -= high - low;
    } else {
      high += high - low;
    }
  }
  slider.min = Number(low.toPrecision(12));
  slider.max = Number(high.toPrecision(12));
}
