// A state is what a reader can change: { thetas, scale, input }.

import { parseNumber } from "./numbers.js";

const THETA_INDENT = " ".repeat("    theta: [".length); // each row stands under the first

export function firstState(model) {
  const thetas = model.layers.map(({ theta }) => theta);
  return structuredClone({ thetas, scale: 1, input: model.input });
}

function numbersOf({ thetas, scale, input }) {
  return [...thetas.flat(2), scale, ...input];
}

/** The state as text that fits in an address. */
export function stateText(state) {
  return numbersOf(state).join("_");
}

/** Null if the text is no state of this network. */
export function parseState(text, model) {
  const first = firstState(model);
  const numbers = text.split("_").map(parseNumber);
  if (numbers.length !== numbersOf(first).length || numbers.includes(null)) return null;
  const next = () => numbers.shift();
  const thetas = first.thetas.map((theta) => theta.map((row) => row.map(next)));
  const scale = next();
  const input = first.input.map(next);
  return model.scales.includes(scale) ? { thetas, scale, input } : null;
}

/** The chosen input is not compared, since it is no part of an answer. */
export function haveSameWeights(one, other) {
  return stateText({ ...one, input: [] }) === stateText({ ...other, input: [] });
}

/** The layers as they now are. A product is rounded to what one would write: 0.1 × 3 is 0.3. */
export function layersOf(model, { thetas, scale }) {
  function multiplied(weight) {
    return scale === 1 ? weight : Number((weight * scale).toPrecision(15));
  }
  return model.layers.map((layer, j) => {
    const theta = thetas[j].map((row) => row.map(multiplied));
    return { ...layer, theta };
  });
}

/** The template of site/template.py, with the weights in its gaps. */
export function specText(model, state) {
  let text = "";
  layersOf(model, state).forEach(({ theta }, j) => {
    const rows = theta.map((row) => `[${row.join(", ")}]`);
    text += model.template[j] + "[" + rows.join(`,\n${THETA_INDENT}`) + "]";
  });
  return text + model.template.at(-1);
}
