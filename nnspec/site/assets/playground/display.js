// Keeps the figures up to date. Python marks an element data-live="NAME INDEX…".
// The function of that name gets the element, the frame and the indices.
// It returns the element's text, if that has one.

import { holds, isFinitePass, winners } from "./forward.js";
import { paintClasses, paintUnit } from "./maps.js";
import { activationText, besideVerdict, factor, figure, signOf } from "./numbers.js";
import { dataScore, outcomeOf, rowsRight, rowsText } from "./score.js";

function weightOf({ layers }, j, i, k) {
  return layers[j].theta[i][k];
}

function stateOf(passes) {
  return passes ? "pass" : "fail";
}

function unitText({ layers, pass, n }, j, i, places, digits) {
  return activationText(layers.at(j).activation, pass.at(j).a[i][n], places, digits);
}

/** Four places, or five where four would make it look like a whole number. */
function unitTextInSums(frame, j, i) {
  const four = unitText(frame, j, i, 4);
  return four.endsWith(".0000") ? unitText(frame, j, i, 5) : four;
}

/** Marks a cell that misses any of these expectations, and tells whether it does. */
function markMisses(element, { layers, pass, n }, expected) {
  const missed = expected.some((one) => !holds(one, layers, pass, n));
  element.toggleAttribute("data-missed", missed);
  return missed;
}

/** Moves a mark to a point of its map. It shows only while it has one. */
function placeMark(element, { low, high, side }, point) {
  if (!point) {
    element.removeAttribute("transform");
    return;
  }
  const shares = point.map((value, k) => (value - low[k]) / (high[k] - low[k]));
  // One side past the map is as far out of view as any greater distance.
  const [across, up] = shares.map((share) => Math.max(-1, Math.min(2, share)));
  element.setAttribute("transform", `translate(${side * across} ${side * (1 - up)})`);
}

const LIVE_WEIGHTS = {
  weight: (_, frame, ...at) => figure(weightOf(frame, ...at), 4),
  sign: (_, frame, ...at) => (weightOf(frame, ...at) < 0 ? "−" : "+"),
  size: (_, frame, ...at) => figure(Math.abs(weightOf(frame, ...at)), 4),
  scale: (_, { state }) => `× ${state.scale}`,
  label(element, frame, ...at) {
    const weight = weightOf(frame, ...at);
    element.dataset.sign = signOf(weight);
    return figure(weight, 3);
  },
  edge(element, frame, ...at) {
    const weight = weightOf(frame, ...at);
    const all = frame.layers.flatMap(({ theta }) => theta.flat());
    const largest = Math.max(...all.map(Math.abs)) || 1;
    element.dataset.sign = signOf(weight);
    element.style.setProperty("--size", Math.abs(weight) / largest);
  },
};

const LIVE_SUMS = {
  x: (_, { state }, k) => figure(state.input[k]),
  input: (_, { state }, k) => figure(state.input[k], 3),
  z: (_, { pass, n }, j, i) => figure(pass.at(j).z[i][n]),
  a: (_, frame, j, i) => unitTextInSums(frame, j, i),
  node: (_, frame, j, i) => unitText(frame, j, i, 2, 3),
  factor(_, frame, j, k) {
    const fed = j === 0 ? figure(frame.state.input[k]) : unitTextInSums(frame, j - 1, k);
    return factor(fed);
  },
  scaled(_, { pass, n }, j, k, isInProduct) {
    const text = figure(pass[j].fed[k][n]);
    return isInProduct ? factor(text) : text;
  },
  glow(element, { layers, pass, n }, j, i) {
    const a = pass[j].a[i][n];
    const level = layers[j].activation.middle ? 2 * a - 1 : Math.tanh(a); // from −1 to 1
    element.dataset.sign = signOf(level);
    element.style.setProperty("--size", Math.abs(level) || 0);
  },
};

const LIVE_TABLES = {
  cell(element, frame, j, i) {
    const { model, pass, n } = frame;
    const claimed = model.lines[n].expected.filter((one) => one.layer === j && one.position === i);
    const missed = markMisses(element, frame, claimed);
    return besideVerdict(unitText(frame, j, i, 5), pass.at(j).a[i][n], claimed, missed);
  },
  class(element, frame) {
    const { model, layers, pass, n } = frame;
    const claimed = model.lines[n].expected.filter((one) => one.listed);
    markMisses(element, frame, claimed);
    if (!isFinitePass(pass, n)) return "—";
    const names = winners(layers, pass, n).map((i) => model.classes[i]);
    return names.join(" = ");
  },
  verdict(element, { model, verdicts, n }) {
    element.dataset.state = stateOf(verdicts[n]);
    element.closest("tbody").dataset.state = stateOf(verdicts[n]);
    return verdicts[n] ? model.words.right : model.words.wrong;
  },
  range(element, { model, refuting }, number) {
    const { words } = model;
    const point = refuting[number];
    const row = element.closest("tbody");
    const badge = row.querySelector(".nn-badge");
    element.dataset.range = number;
    row.dataset.state = point ? "fail" : "open";
    badge.dataset.state = row.dataset.state;
    badge.textContent = point ? words.refuted : words.undecided;
    if (!point) return words.none_found;
    return words.counterexample_at.replace("{input}", point.join(", ").replaceAll("-", "−"));
  },
};

const LIVE_SCORES = {
  score(element, frame) {
    const { words, counted } = frame.model;
    const right = rowsRight(frame);
    const outcome = outcomeOf(frame);
    const isRight = right === counted && outcome !== "ranges_refuted";
    element.dataset.state = outcome === "partly_checked" ? "open" : stateOf(isRight);
    return rowsText(words, right, counted);
  },
  data(element, { model, counts }, number) {
    const { state, text } = dataScore(model.data[number], counts?.[number], model.words);
    // It keeps its height during a count, or the slider would move under the finger.
    element.style.minHeight = counts ? "" : `${element.offsetHeight}px`;
    element.dataset.state = state;
    return text;
  },
  outcome(element, frame) {
    const outcome = outcomeOf(frame);
    element.dataset.outcome = outcome ?? "";
    if (!outcome) return "";
    const refuted = frame.refuting.filter(Boolean).length;
    return frame.model.words[outcome].replace("{n}", refuted);
  },
};

const LIVE_MAPS = {
  cross(element, { verdicts }, line) {
    element.dataset.state = stateOf(verdicts[line]);
  },
  box(element, { refuting }, number) {
    element.dataset.verdict = refuting[number] ? "refuted" : "undecided";
  },
  star(element, { model, refuting }, number) {
    placeMark(element, model.maps, refuting[number]);
  },
  probe(element, { model, state }) {
    placeMark(element, model.maps, state.input);
  },
  map(element, { model, gridPass }, number) {
    if (gridPass) paintUnit(element, model.maps, model.maps.shadings[number], gridPass);
  },
  classes(element, { model, gridPass }) {
    if (gridPass) paintClasses(element, model.maps, gridPass);
  },
};

const LIVE = { ...LIVE_WEIGHTS, ...LIVE_SUMS, ...LIVE_TABLES, ...LIVE_SCORES, ...LIVE_MAPS };

/**
 * `frame.pass` has an example for each line of the table, and then one for the chosen input.
 * Each function also gets `frame.n`, the example that its element shows.
 */
export function display(root, frame) {
  const chosenInput = frame.model.lines.length;
  for (const element of root.querySelectorAll("[data-live]")) {
    const [name, ...indices] = element.dataset.live.split(" ");
    const line = element.closest("[data-line]");
    const n = line ? Number(line.dataset.line) : chosenInput;
    const text = LIVE[name](element, { ...frame, n }, ...indices.map(Number));
    if (text !== undefined && text !== element.textContent) element.textContent = text;
  }
}
