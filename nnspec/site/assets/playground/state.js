// What a reader has changed: weights, scale and input. It lives in the address, so that a link keeps it.

export function firstState(model) {
  return structuredClone({ thetas: model.layers.map(({ theta }) => theta), scale: 1, input: model.input });
}

const flattened = ({ thetas, scale, input }) => [...thetas.flat(2), scale, ...input].join("_");

/** A link that does not fit this network, perhaps an older one, gives the first state. */
export function stateInAddress(key, model) {
  const first = firstState(model);
  const typed = new URL(location).searchParams.get(key)?.split("_") ?? [];
  const numbers = typed.map((text) => (text.trim() ? Number(text) : NaN));
  if (numbers.length !== flattened(first).split("_").length || !numbers.every(Number.isFinite)) return first;
  const next = () => numbers.shift();
  const thetas = first.thetas.map((theta) => theta.map((row) => row.map(next)));
  const state = { thetas, scale: next(), input: first.input.map(next) };
  return model.scales.includes(state.scale) ? state : first;
}

export function putInAddress(key, model, state) {
  const address = new URL(location);
  if (flattened(state) === flattened(firstState(model))) address.searchParams.delete(key);
  else address.searchParams.set(key, flattened(state));
  history.replaceState(history.state, "", address);
}

/** The layers as they now are. A product is rounded to what one would write: 0.1 × 3 is 0.3. */
export function layersOf(model, { thetas, scale }) {
  const scaled = (weight) => (scale === 1 ? weight : Number((weight * scale).toPrecision(15)));
  return model.layers.map((layer, j) => ({ ...layer, theta: thetas[j].map((row) => row.map(scaled)) }));
}

export function specText(model, state) {
  const thetas = layersOf(model, state).map(({ theta }) => JSON.stringify(theta).replaceAll(",", ", "));
  return model.template.map((text, j) => text + (thetas[j] ?? "")).join("");
}
