// Looks for a point that refutes a range. Finding none proves nothing.

import { forward, holds } from "./forward.js";

const ALL_TRIALS = 3000; // shared among the ranges, so that a slider stays smooth
const PRIMES = [2, 3, 5, 7, 11, 13, 17, 19]; // multiples of their roots scatter evenly
const OVERHANG = 0.1; // the scatter goes this far past each face, and is pushed back onto it

/** Points of the box, a row for each input: the centre, the corners, and then a scatter. */
export function trialsOf({ low, high, suspects }, ranges) {
  // A point is first given by its share of the way along each side.
  const shares = [low.map(() => 0.5)];
  for (let corner = 0; corner < 2 ** low.length; corner++) {
    shares.push(low.map((_, k) => (corner >> k) & 1));
  }
  for (let n = 0; n < Math.floor(ALL_TRIALS / ranges); n++) {
    shares.push(low.map((_, k) => scattered(n, k)));
  }
  const points = shares.map((point) => point.map((share, k) => along(low[k], high[k], share)));
  points.push(...suspects);
  return low.map((_, k) => points.map((point) => point[k]));
}

function scattered(n, k) {
  const share = (n * Math.sqrt(PRIMES[k])) % 1;
  return (1 + 2 * OVERHANG) * share - OVERHANG;
}

/** The number at this share of the way. It is kept short, since a reader may be shown it. */
function along(low, high, share) {
  let value = low * (1 - share) + high * share;
  if (!Number.isInteger(share) && high > low) {
    const digits = 3 + Math.log10(1 + Math.abs(value) / (high - low));
    value = Number(value.toPrecision(Math.min(17, digits)));
  }
  return Math.min(high, Math.max(low, value));
}

/** The first trial that fails in floats and on paper too, or null. */
export function counterexample({ expected }, trials, layers) {
  const isMet = (pass, n) => expected.every((one) => holds(one, layers, pass, n));
  const quick = forward(layers, trials);
  for (let n = 0; n < trials[0].length; n++) {
    if (isMet(quick, n)) continue;
    const alone = trials.map((row) => [row[n]]);
    const onPaper = forward(layers, alone, true);
    if (!isMet(onPaper, 0)) return alone.flat();
  }
  return null;
}
