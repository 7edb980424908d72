// The engine's forward pass and its comparisons, in small. A browser test holds them to the engine.
// A layer is as `layer_data` in export.py wrote it.
// An array has a row for each unit, and a column for each example.

const SELU_ABOVE = 1.0507009873554805; // λ
const SELU_BELOW = 1.7580993408473768; // λ·α
const GELU_CUBE = 0.044715;
const NORMAL_TAIL = 3; // where the continued fraction takes over from the series
const NORMAL_TERMS = 60;

/** Applies g to each number of an array. */
function each(g) {
  return (z, ...parameters) => z.map((row) => row.map((value) => g(value, ...parameters)));
}

function sigmoid(z) {
  return 1 / (1 + Math.exp(-z));
}

const ACTIVATIONS = {
  linear: each((z) => z),
  relu: each((z) => Math.max(z, 0)),
  leaky_relu: each((z, leak) => (z >= 0 ? z : Number((leak * z).toPrecision(15)))),
  clip: each((z, low, high) => Math.min(Math.max(z, low ?? -Infinity), high ?? Infinity)),
  step: each((z) => (Number.isNaN(z) ? NaN : Number(z >= 0))),
  sigmoid: each(sigmoid),
  tanh: each(Math.tanh),
  softplus: each((z) => Math.max(z, 0) + Math.log1p(Math.exp(-Math.abs(z)))),
  elu: each((z, alpha) => (z >= 0 ? z : alpha * Math.expm1(z))),
  selu: each((z) => (z >= 0 ? SELU_ABOVE * z : SELU_BELOW * Math.expm1(z))),
  silu: each((z) => z * sigmoid(z)),
  gelu: each((z) => z * normal(z)),
  gelu_tanh: each((z) => z * sigmoid(Math.sqrt(8 / Math.PI) * (z + GELU_CUBE * z ** 3))),
  softmax: (z) => coupled(z, (shifted, total) => Math.exp(shifted) / total),
  log_softmax: (z) => coupled(z, (shifted, total) => shifted - Math.log(total)),
};

/** g gets z less the example's largest z, and the sum of the exponentials of those. */
function coupled(z, g) {
  const largest = z[0].map((_, n) => Math.max(...z.map((row) => row[n])));
  const shifted = z.map((row) => row.map((value, n) => value - largest[n]));
  const totals = largest.map((_, n) => shifted.reduce((sum, row) => sum + Math.exp(row[n]), 0));
  return shifted.map((row) => row.map((value, n) => g(value, totals[n])));
}

/** Φ(z), by Abramowitz and Stegun: the series 26.2.11, and the continued fraction 26.2.14. */
function normal(z) {
  const x = Math.abs(z);
  const bell = Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI);
  if (x < NORMAL_TAIL) {
    let series = 1;
    for (let k = NORMAL_TERMS; k > 0; k--) series = 1 + (series * x * x) / (2 * k + 1);
    return 0.5 + bell * z * series;
  }
  let fraction = x;
  for (let k = NORMAL_TERMS; k > 0; k--) fraction = x + k / fraction;
  const tail = bell / fraction;
  return z < 0 ? tail : 1 - tail;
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
    const w = decimal(weight);
    const x = decimal(values[k]);
    return { digits: w.digits * x.digits, power: w.power + x.power };
  });
  const least = Math.min(...terms.map(({ power }) => power));
  let sum = 0n;
  for (const { digits, power } of terms) sum += digits * 10n ** BigInt(power - least);
  return Number(`${sum}e${least}`);
}

/** The value as digits × 10 ** power. */
function decimal(value) {
  const [, whole, fraction, exponent] = value.toExponential().match(/(-?\d)\.?(\d*)e(.*)/);
  return { digits: BigInt(whole + fraction), power: Number(exponent) - fraction.length };
}

/** (x − mean) / std. A quotient that is short on paper, such as 0.6 / 0.2, is kept so. */
function scaled(x, mean, std, sum) {
  const difference = sum([1, -1], [x, mean]);
  const quotient = difference / std;
  const short = Number(quotient.toPrecision(12));
  const isShort = sum([short], [std]) === difference;
  return isShort ? short : quotient;
}

function forwardLayer({ theta, activation, scaling }, x, sum) {
  let fed = x;
  if (scaling) {
    const { mean, std } = scaling;
    fed = x.map((row, k) => row.map((value) => scaled(value, mean[k], std[k], sum)));
  }
  const examples = Array.from(fed[0], (_, n) => [1, ...fed.map((row) => row[n])]);
  const z = theta.map((weights) => examples.map((values) => sum(weights, values)));
  const g = ACTIVATIONS[activation.word];
  const a = ACTIVATIONS.clip(g(z, ...activation.parameters), ...activation.ends);
  return { fed, z, a };
}

/** For each layer: what it is fed, z and a. Sums are `exact` for a verdict, but not for a map. */
export function forward(layers, x, exact = false) {
  const sum = exact ? dot : quickDot;
  const pass = [];
  for (const layer of layers) {
    const before = pass.at(-1)?.a ?? x;
    pass.push(forwardLayer(layer, before, sum));
  }
  return pass;
}

export function isFinitePass(pass, n) {
  return pass.every(({ z }) => z.every((row) => Number.isFinite(row[n])));
}

/** A score for each class. A single unit has two classes, and compares z with 0. */
export function classScores(rows) {
  if (rows.length > 1) return rows;
  const zeros = rows[0].map(() => 0);
  return [zeros, rows[0]];
}

/** The positions of the winning class, or of all that tie. */
export function winners(layers, pass, n) {
  const { z, a } = pass.at(-1);
  const isOneStep = z.length === 1 && layers.at(-1).activation.jumps;
  if (isOneStep) return [a[0][n]]; // it never ties: it is on or off
  const scores = classScores(z.map((row) => [row[n]])).flat();
  const best = Math.max(...scores);
  return [...scores.keys()].filter((i) => scores[i] === best);
}

/** Whether example n of an exact pass meets one expectation, as export.py wrote it. */
export function holds(expected, layers, pass, n) {
  if (!isFinitePass(pass, n)) return false;
  if (expected.listed) return winners(layers, pass, n).every((i) => expected.listed[i]);
  const a = pass.at(expected.layer).a[expected.position][n];
  const low = expected.ends[0] ?? -Infinity;
  const high = expected.ends[1] ?? Infinity;
  if (expected.closed) return low <= a && a <= high;
  return low < a && a < high;
}
