// The engine's forward pass and its comparisons, in small. A browser test holds them to the engine's.
// A layer is as `layer_data` in export.py wrote it. An array has a row per unit and a column per example.

const each =
  (g) =>
  (z, ...parameters) =>
    z.map((row) => row.map((value) => g(value, ...parameters)));
const sigmoid = (z) => 1 / (1 + Math.exp(-z));

const ACTIVATIONS = {
  linear: each((z) => z),
  relu: each((z) => Math.max(z, 0)),
  leaky_relu: each((z, leak) => (z >= 0 ? z : Number((leak * z).toPrecision(15)))),
  clip: each((z, low, high) => Math.min(Math.max(z, low ?? z), high ?? Infinity)),
  step: each((z) => (z >= 0 ? 1 : z < 0 ? 0 : NaN)),
  sigmoid: each(sigmoid),
  tanh: each(Math.tanh),
  softplus: each((z) => Math.max(z, 0) + Math.log1p(Math.exp(-Math.abs(z)))),
  elu: each((z, alpha) => (z >= 0 ? z : alpha * Math.expm1(z))),
  selu: each((z) => (z >= 0 ? 1.0507009873554805 * z : 1.7580993408473768 * Math.expm1(z))),
  silu: each((z) => z * sigmoid(z)),
  gelu: each((z) => z * normal(z)),
  gelu_tanh: each((z) => z * sigmoid(Math.sqrt(8 / Math.PI) * (z + 0.044715 * z ** 3))),
  softmax: (z) => coupled(z, (shifted, total) => Math.exp(shifted) / total),
  log_softmax: (z) => coupled(z, (shifted, total) => shifted - Math.log(total)),
};

function coupled(z, g) {
  const top = z[0].map((_, n) => Math.max(...z.map((row) => row[n])));
  const total = top.map((most, n) => z.reduce((sum, row) => sum + Math.exp(row[n] - most), 0));
  return z.map((row) => row.map((value, n) => g(value - top[n], total[n])));
}

/** Φ(z): a series near 0, and a continued fraction in the tails (Abramowitz and Stegun, 26.2.11 and 26.2.14). */
function normal(z) {
  const [x, bell] = [Math.abs(z), Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI)];
  let rest = x < 3 ? 1 : x;
  for (let k = 60; k > 0; k--) rest = x < 3 ? 1 + (rest * x * x) / (2 * k + 1) : x + k / rest;
  return x < 3 ? 0.5 + bell * z * rest : z < 0 ? bell / rest : 1 - bell / rest;
}

/** Σ w·x in floats. */
function quickDot(weights, values) {
  return weights.reduce((sum, weight, k) => sum + weight * values[k], 0);
}

/** Σ w·x as on paper: each number is its shortest decimal, so 0.1 + 0.2 − 0.3 is 0. */
function dot(weights, values) {
  const quick = quickDot(weights, values);
  if (!Number.isFinite(quick)) return quick;
  const terms = weights.map((weight, k) => {
    const [[w, wPower], [x, xPower]] = [weight, values[k]].map(decimal);
    return [w * x, wPower + xPower];
  });
  const least = Math.min(...terms.map(([, power]) => power));
  const sum = terms.reduce((total, [digits, power]) => total + digits * 10n ** BigInt(power - least), 0n);
  return Number(`${sum}e${least}`);
}

function decimal(value) {
  const [, whole, fraction, power] = value.toExponential().match(/(-?\d)\.?(\d*)e(.*)/);
  return [BigInt(whole + fraction), power - fraction.length];
}

/** (x − mean) / std. A quotient that is short on paper, such as 0.6 / 0.2, is kept so. */
function scaled(x, mean, std, sum) {
  const difference = sum([1, -1], [x, mean]);
  const short = Number((difference / std).toPrecision(12));
  return sum([short], [std]) === difference ? short : difference / std;
}

/**
 * For each layer: what it is fed, z and a. Sums are `exact` for a verdict, and else quick, as for a map.
 */
export function forward(layers, x, exact = false) {
  const sum = exact ? dot : quickDot;
  let a = x;
  return layers.map(({ theta, activation: { word, parameters, ends }, scaling }) => {
    const fed = scaling ? a.map((row, k) => row.map((v) => scaled(v, scaling.mean[k], scaling.std[k], sum))) : a;
    const examples = Array.from(fed[0], (_, n) => [1, ...fed.map((row) => row[n])]);
    const z = theta.map((weights) => examples.map((values) => sum(weights, values)));
    a = ACTIVATIONS.clip(ACTIVATIONS[word](z, ...parameters), ...ends);
    return { fed, z, a };
  });
}

export function isFinitePass(pass, n) {
  return pass.every(({ z }) => z.every((row) => Number.isFinite(row[n])));
}

/** A score per class. A single unit has two classes, and compares z with 0. */
export function classScores(rows) {
  return rows.length > 1 ? rows : [rows[0].map(() => 0), rows[0]];
}

/** The positions of the winning class, or of all that tie. A single step unit never ties: it is on or off. */
export function winners(layers, pass, n) {
  const { z, a } = pass.at(-1);
  if (z.length === 1 && layers.at(-1).activation.jumps) return [a[0][n]];
  const scores = classScores(z).map((row) => row[n]);
  return [...scores.keys()].filter((i) => scores[i] === Math.max(...scores));
}

/** Whether example n of an exact pass meets one expectation, as export.py wrote it. */
export function holds(expected, layers, pass, n) {
  if (!isFinitePass(pass, n)) return false;
  if (expected.listed) return winners(layers, pass, n).every((i) => expected.listed[i]);
  const { layer, position, ends, closed } = expected;
  const a = pass.at(layer).a[position][n];
  const [low, high] = [ends[0] ?? -Infinity, ends[1] ?? Infinity];
  return closed ? low <= a && a <= high : low < a && a < high;
}
