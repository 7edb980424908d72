// Keeps the figures up to date. Python marks an element data-live="NAME INDEX…"; the function of that name
// gets the element, the frame and the indices, and returns the element's text if it has one.

import { holds, isFinitePass, winners } from "./forward.js";
import { paintClasses, paintUnit } from "./maps.js";
import { activationText, besideVerdict, factor, figure, signOf } from "./numbers.js";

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
  return element.toggleAttribute("data-missed", model.lines[n].expected.some(missed));
}

const rowsRight = ({ model, verdicts }) => verdicts.slice(0, model.counted).filter(Boolean).length;

/** The key of the words beside the score. Python has said what the best is that this page can tell. */
function outcomeOf(frame) {
  if (frame.refuting.some(Boolean)) return "ranges_refuted";
  return rowsRight(frame) === frame.model.counted ? frame.model.outcome : null;
}

/** Moves a mark to a point of its map. It shows only while it has one. */
function place(element, { low, high, side }, point) {
  if (!point) return element.removeAttribute("transform");
  const [x, y] = point.map((value, k) => Math.max(-1, Math.min(2, (value - low[k]) / (high[k] - low[k]))));
  element.setAttribute("transform", `translate(${side * x} ${side * (1 - y)})`);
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
    const { model, pass, n } = frame;
    const concerns = ({ layer, position }) => layer === j && position === i;
    const missed = markMisses(element, frame, concerns);
    const claimed = model.lines[n].expected.filter(concerns);
    return besideVerdict(activation(frame, j, i, 5), pass.at(j).a[i][n], claimed, missed);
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
  score(element, frame) {
    const { words, counted } = frame.model;
    const [right, outcome] = [rowsRight(frame), outcomeOf(frame)];
    const isRight = right === counted && outcome !== "ranges_refuted";
    element.dataset.state = outcome === "partly_checked" ? "open" : stateOf(isRight);
    return words.rows_right.replace("{n}", right).replace("{total}", counted);
  },
  outcome(element, frame) {
    const outcome = (element.dataset.outcome = outcomeOf(frame) ?? "");
    return frame.model.words[outcome]?.replace("{n}", frame.refuting.filter(Boolean).length) ?? "";
  },
  range(element, { model: { words }, refuting }, number) {
    const [point, row] = [refuting[number], element.closest("tbody")];
    const verdict = row.querySelector(".nn-badge");
    element.dataset.range = number;
    row.dataset.state = verdict.dataset.state = point ? "fail" : "open";
    verdict.textContent = point ? words.refuted : words.undecided;
    if (!point) return words.none_found;
    return words.counterexample_at.replace("{input}", point.join(", ").replaceAll("-", "−"));
  },

  cross(element, { verdicts }, line) {
    element.dataset.state = stateOf(verdicts[line]);
  },
  box(element, { refuting }, number) {
    element.dataset.verdict = refuting[number] ? "refuted" : "undecided";
  },
  star: (element, { model, refuting }, number) => place(element, model.maps, refuting[number]),
  probe: (element, { model, state }) => place(element, model.maps, state.input),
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
