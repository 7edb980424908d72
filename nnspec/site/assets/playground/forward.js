// The engine's forward pass and its comparisons, in small. A browser test holds them to the engine's.
// An array here has a row per unit and a column per example.

const EPS = Number.EPSILON;
const each = (g) => (z) => z.map((row) => row.map(g));
const logistic = (a) => a * (1 - a);

const ACTIVATIONS = {
  sigmoid: { apply: each((z) => 1 / (1 + Math.exp(-z))), slope: logistic },
  tanh: { apply: each(Math.tanh), slope: (a) => 1 - a * a },
  relu: { apply: each((z) => Math.max(z, 0)), slope: Math.sign },
  step: { apply: each((z) => (z >= 0 ? 1 : z < 0 ? 0 : NaN)), slope: () => 0 },
  linear: { apply: each((z) => z), slope: () => 1 },
  softmax: {
    apply(z) {
      const top = down(z, Math.max);
      const powers = z.map((row) => row.map((value, n) => Math.exp(value - top[n])));
      const total = down(powers, (a, b) => a + b);
      return powers.map((row) => row.map((value, n) => value / total[n]));
    },
    slope: logistic,
  },
};

function down(rows, fold) {
  return rows.reduce((folded, row) => folded.map((value, n) => fold(value, row[n])));
}

function scaledBy(scaling, x, xError) {
  if (!scaling) return [x, xError];
  const { mean, std } = scaling;
  const moved = (k) => (value, n) =>
    (xError[k][n] + EPS * (Math.abs(value) + Math.abs(mean[k]))) / Math.abs(std[k]);
  return [
    x.map((row, k) => row.map((value) => (value - mean[k]) / std[k])),
    x.map((row, k) => row.map(moved(k))),
  ];
}

/** A unit's z, and how far rounding may have moved it from its value on paper. */
function sums([bias, ...weights], x, xError) {
  const relative = EPS * (1 + weights.length);
  const [z, error] = [new Float64Array(x[0].length), new Float64Array(x[0].length)];
  for (let n = 0; n < z.length; n++) {
    for (let k = 0; k < weights.length; k++) {
      z[n] += weights[k] * x[k][n];
      error[n] += Math.abs(weights[k]) * (relative * Math.abs(x[k][n]) + xError[k][n]);
    }
    z[n] += bias;
    error[n] += relative * Math.abs(bias);
  }
  return [z, error];
}

/** For each layer: what it is fed, z, a and their errors. */
export function forward(layers, x, rounding) {
  let [a, carried] = [x, each(() => 0)(x)];
  return layers.map(({ theta, activation, scaling }) => {
    const g = ACTIVATIONS[activation];
    const [fed, fedError] = scaledBy(scaling, a, carried);
    const units = theta.map((row) => sums(row, fed, fedError));
    const zError = units.map(([, error]) => error);
    const tied = (z, error) => Number.isFinite(z) && Math.abs(z) <= error;
    const z = units.map(([row, error]) =>
      activation === "step" ? row.map((v, n) => (tied(v, error[n]) ? 0 : v)) : row,
    );
    const shared = activation === "softmax" && down(zError, Math.max).map((error) => 2 * error);
    a = g.apply(z);
    const aError = a.map((row, i) =>
      row.map((v, n) => g.slope(v) * (shared || zError[i])[n] + EPS * Math.abs(v)),
    );
    carried = a.map((row, i) =>
      row.map((v, n) => Math.min(aError[i][n], rounding.carried * (1 + Math.abs(v)))),
    );
    return { fed, z, a, zError, aError };
  });
}

export function isFinitePass(pass, n) {
  return pass.every(({ z }) => z.every((row) => Number.isFinite(row[n])));
}

/** A score per class. A single unit with two names races its z against 0. */
export function classScores(rows) {
  return rows.length > 1 ? rows : [rows[0].map(() => 0), rows[0]];
}

function scoreBounds(pass, n) {
  const { z, zError } = pass.at(-1);
  const errors = classScores(zError);
  return [-1, 1].map((side) => classScores(z).map((row, i) => row[n] + side * errors[i][n]));
}

/** The positions of the winning class, or of all that tie. */
export function winners(pass, n) {
  const [least, most] = scoreBounds(pass, n);
  return [...most.keys()].filter((i) => most[i] >= Math.max(...least));
}

/** Whether example n meets one expectation, as `export.py` wrote it. */
export function holds(expected, pass, n, rounding) {
  if (!isFinitePass(pass, n)) return false;
  if (expected.listed) {
    const [least, most] = scoreBounds(pass, n);
    const among = (values, listed) => Math.max(...values.filter((_, i) => expected.listed[i] === listed));
    return among(least, true) - among(most, false) > 0;
  }
  const { layer, position, closed, target } = expected;
  const [a, error] = [pass.at(layer).a[position][n], pass.at(layer).aError[position][n]];
  const [low, high] = [expected.low ?? -Infinity, expected.high ?? Infinity];
  const excused = Math.min(error, rounding.excused * (1 + Math.abs(a)));
  const reaches = (from, to) => a + excused >= from && a - excused <= to;
  if (closed) return reaches(low, high);
  return (a > low + error && a < high - error) || (target !== null && reaches(target, target));
}
