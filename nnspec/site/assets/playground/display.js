// Keeps the figures up to date. Python marks an element data-live="NAME INDEX…"; the function of that name
// gets the element, the frame and the indices, and returns the element's text if it has one.

import { holds, isFinitePass, winners } from "./forward.js";
import { paintClasses, paintUnit } from "./maps.js";
import { activationText, factor, figure, signOf } from "./numbers.js";

const weightOf = ({ layers }, j, i, k) => layers[j].theta[i][k];
const stateOf = (passes) => (passes ? "pass" : "fail");

function activation({ layers, pass, n }, j, i, places, digits) {
  return activationText(layers.at(j).activation, pass.at(j).a[i][n], places, digits);
}

function activationInSums(frame, j, i) {
  const four = activation(frame, j, i, 4);
  return four.endsWith(".0000") ? activation(frame, j, i, 5) : four;
}

function markMisses(element, { model, layers, pass, n }, concerns) {
  const missed = (expected) => concerns(expected) && !holds(expected, layers, pass, n);
  element.toggleAttribute("data-missed", model.lines[n].expected.some(missed));
}

const LIVE = {
  weight: (_, frame, ...at) => figure(weightOf(frame, ...at), 4),
  sign: (_, frame, ...at) => (weightOf(frame, ...at) < 0 ? "−" : "+"),
  size: (_, frame, ...at) => figure(Math.abs(weightOf(frame, ...at)), 4),
  label(element, frame, ...at) {
    element.dataset.sign = signOf(weightOf(frame, ...at));
    return figure(weightOf(frame, ...at), 3);
  },
  edge(element, frame, ...at) {
    const largest = Math.max(...frame.layers.flatMap(({ theta }) => theta.flat().map(Math.abs))) || 1;
    element.dataset.sign = signOf(weightOf(frame, ...at));
    element.style.setProperty("--size", Math.abs(weightOf(frame, ...at)) / largest);
  },
  scale: (_, { state }) => `× ${state.scale}`,

  x: (_, { state }, k) => figure(state.input[k]),
  input: (_, { state }, k) => figure(state.input[k], 3),
  factor: (_, frame, j, k) => factor(j ? activationInSums(frame, j - 1, k) : figure(frame.state.input[k])),
  scaled: (_, { pass, n }, j, k, inProduct) => (inProduct ? factor : String)(figure(pass[j].fed[k][n])),
  z: (_, { pass, n }, j, i) => figure(pass.at(j).z[i][n]),
  a: (_, frame, j, i) => activationInSums(frame, j, i),
  node: (_, frame, j, i) => activation(frame, j, i, 2, 3),
  glow(element, { layers, pass, n }, j, i) {
    const a = pass[j].a[i][n];
    const level = layers[j].activation.middle ? 2 * a - 1 : Math.tanh(a);
    element.dataset.sign = signOf(level);
    element.style.setProperty("--size", Math.abs(level) || 0);
  },

  cell(element, frame, j, i) {
    markMisses(element, frame, ({ layer, position }) => layer === j && position === i);
    return activation(frame, j, i, 5);
  },
  class(element, frame) {
    const { model, layers, pass, n } = frame;
    markMisses(element, frame, ({ listed }) => listed);
    return isFinitePass(pass, n)
      ? winners(layers, pass, n)
          .map((i) => model.classes[i])
          .join(" = ")
      : "—";
  },
  verdict(element, { model, verdicts, n }) {
    element.dataset.state = element.closest("tbody").dataset.state = stateOf(verdicts[n]);
    return verdicts[n] ? model.words.right : model.words.wrong;
  },
  score(element, { model, verdicts }) {
    const right = verdicts.filter(Boolean).length;
    element.dataset.state = stateOf(right === verdicts.length);
    return model.words.rows_right.replace("{n}", right).replace("{total}", verdicts.length);
  },
  solved(element, { verdicts }) {
    element.hidden = !verdicts.every(Boolean);
  },

  cross(element, { verdicts }, line) {
    element.dataset.state = stateOf(verdicts[line]);
  },
  probe(element, { model: { maps }, state }) {
    const [x, y] = state.input.map((value, k) => (value - maps.low[k]) / (maps.high[k] - maps.low[k]));
    element.setAttribute("cx", maps.side * Math.max(-1, Math.min(2, x)));
    element.setAttribute("cy", maps.side * (1 - Math.max(-1, Math.min(2, y))));
  },
  map(element, { model: { maps }, gridPass }, number) {
    if (gridPass) paintUnit(element, maps, maps.shadings[number], gridPass);
  },
  classes(element, { model: { maps }, gridPass }) {
    if (gridPass) paintClasses(element, maps, gridPass);
  },
};

/** `frame.pass` has an example for each line of the table, then one for the chosen input. */
export function display(root, frame) {
  for (const element of root.querySelectorAll("[data-live]")) {
    const [name, ...indices] = element.dataset.live.split(" ");
    const n = Number(element.closest("[data-line]")?.dataset.line ?? frame.model.lines.length);
    const text = LIVE[name](element, { ...frame, n }, ...indices.map(Number));
    if (text !== undefined && text !== element.textContent) element.textContent = text;
  }
}
