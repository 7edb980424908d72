// Looks for a point that refutes a range. Finding none proves nothing.

import { forward, holds } from "./forward.js";

const ALL_TRIALS = 3000; // shared among the ranges, so that a slider stays smooth
const PRIMES = [2, 3, 5, 7, 11, 13, 17, 19];

/** Points of the box, a row per input: the centre, the corners, then an even scatter with some on each face. */
export function trialsOf({ low, high, suspects }, ranges) {
  const many = (length, share) => Array.from({ length }, (_, n) => low.map((_, k) => share(n, k)));
  const shares = [
    ...many(1, () => 0.5),
    ...many(2 ** low.length, (n, k) => (n >> k) & 1),
    ...many(ALL_TRIALS / ranges, (n, k) => 1.2 * ((n * Math.sqrt(PRIMES[k])) % 1) - 0.1),
  ];
  const along = (share, k) => {
    const between = low[k] * (1 - share) + high[k] * share;
    const digits = 3 + Math.log10(1 + Math.abs(between) / (high[k] - low[k]));
    const short = share % 1 ? Number(between.toPrecision(Math.min(17, digits || 17))) : between;
    return Math.min(high[k], Math.max(low[k], short));
  };
  const points = [...shares.map((point) => point.map(along)), ...suspects];
  return low.map((_, k) => points.map((point) => point[k]));
}

/** The first trial that fails in floats and on paper too, or null. */
export function counterexample({ expected }, trials, layers) {
  const misses = (pass, n) => !expected.every((e) => holds(e, layers, pass, n));
  const quick = forward(layers, trials);
  const alone = (n) => trials.map((row) => [row[n]]);
  const n = trials[0].findIndex((_, n) => misses(quick, n) && misses(forward(layers, alone(n), true), 0));
  return n < 0 ? null : alone(n).flat();
}
