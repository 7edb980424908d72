// What a reader has changed: weights, scale and input. It lives in the address, so that a link keeps it.

import { parseNumber } from "./numbers.js";

export function firstState(model) {
  return structuredClone({ thetas: model.layers.map(({ theta }) => theta), scale: 1, input: model.input });
}

const flattened = ({ thetas, scale, input }) => [...thetas.flat(2), scale, ...input].join("_");

/** Null for a link that does not fit this network. */
export function stateInAddress(key, model) {
  const first = firstState(model);
  const numbers = (new URL(location).searchParams.get(key) ?? flattened(first)).split("_").map(parseNumber);
  if (numbers.length !== flattened(first).split("_").length || numbers.includes(null)) return null;
  const next = () => numbers.shift();
  const thetas = first.thetas.map((theta) => theta.map((row) => row.map(next)));
  const state = { thetas, scale: next(), input: first.input.map(next) };
  return model.scales.includes(state.scale) ? state : null;
}

export function addressOf(key, model, state) {
  const address = new URL(location);
  if (flattened(state) === flattened(firstState(model))) address.searchParams.delete(key);
  else address.searchParams.set(key, flattened(state));
  return address.href;
}

/** The layers as they now are. A product is rounded to what one would write: 0.1 × 3 is 0.3. */
export function layersOf(model, { thetas, scale }) {
  const scaled = (weight) => (scale === 1 ? weight : Number((weight * scale).toPrecision(15)));
  return model.layers.map((layer, j) => ({ ...layer, theta: thetas[j].map((row) => row.map(scaled)) }));
}

export function specText(model, state) {
  const rows = (theta) => theta.map((row) => `[${row.join(", ")}]`).join(`,\n${" ".repeat(12)}`);
  const thetas = layersOf(model, state).map(({ theta }) => `[${rows(theta)}]`);
  return model.template.map((text, j) => text + (thetas[j] ?? "")).join("");
}
