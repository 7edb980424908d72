// What each answer is told. Python found the right values, and those of the known mistakes.
// This file only repeats a step from her own values, so that one slip does not count twice.
// A gap is [value, margin, slips, working], as quiz_view.py wrote it.

import { forward } from "../playground/forward.js";

const ROUNDING = 0.005; // the most that two decimals move a number
const ROUNDINGS_IN_A = 4; // of her z, of an exponential and of a itself, with room for a steep g
const NOISE = 1e-9;

const isNear = (answer, value, margin) => Math.abs(answer - value) <= margin + NOISE;
const isRight = (answer, [value, margin]) => isNear(answer, value, margin);

/** z and a of one layer, for one example. */
function oneLayer(theta, activation, fed) {
  const column = fed.map((value) => [value]);
  const [{ z, a }] = forward([{ theta, activation }], column, true);
  return { z: z.flat(), a: a.flat() };
}

/** Each unit's z from these inputs: done right, and with each common mistake of the catalogue. */
export function ownSums(theta, activation, fed) {
  const withoutBias = theta.map(([, ...weights]) => [0, ...weights]);
  return {
    right: oneLayer(theta, activation, fed).z,
    no_bias: oneLayer(withoutBias, activation, fed).z,
  };
}

/** The same for each unit's a. */
export function ownActivations(activation, z) {
  function g(sums) {
    const onlyBiases = sums.map((sum) => [sum, 0]);
    return oneLayer(onlyBiases, activation, [0]).a;
  }
  const negated = z.map((sum) => -sum);
  return { right: g(z), no_sigmoid: z, no_activation: z, sigmoid_sign: g(negated) };
}

/**
 * The verdict on one answer, or null for an empty gap.
 * `own` is null if all that this step takes is right. Otherwise it has what her values give.
 */
function verdictOn(answer, gap, own, mistakes) {
  if (answer === null) return null;
  if (isRight(answer, gap)) return { state: "right" };
  const [, margin, slips] = gap;

  if (own === null) {
    const slip = slips.find((known) => isRight(answer, known));
    if (!slip) return { state: "wrong" };
    const [, , mistake, isCarried] = slip;
    return { state: "wrong", mistake: mistakes[mistake], isCarried };
  }

  const { values, unit, rounding, common } = own;
  const reach = Math.max(margin, rounding);
  const gives = (way) => way in values && isNear(answer, values[way][unit], reach);
  if (gives("right")) return { state: "follows" };
  return { state: "wrong", mistake: common[Object.keys(common).find(gives)] };
}

/** The verdicts on one layer, and her z and a. An empty gap counts as a step done right. */
function judgeLayer(layer, asked, answers, fed, isFedRight, mistakes) {
  const { activation, couples, common } = layer;
  const sums = ownSums(asked.theta, activation, fed);
  const z = answers.z.map((answer, unit) => answer ?? sums.right[unit]);
  const activations = ownActivations(activation, z);
  const a = answers.a.map((answer, unit) => answer ?? activations.right[unit]);

  const onZ = answers.z.map((answer, unit) => {
    const [, ...weights] = asked.theta[unit];
    const magnified = weights.reduce((total, weight) => total + Math.abs(weight), 0);
    const own = { values: sums, unit, rounding: ROUNDING * (magnified + 1), common };
    return verdictOn(answer, asked.z[unit], isFedRight ? null : own, mistakes);
  });

  const areSumsRight = z.map((sum, unit) => isRight(sum, asked.z[unit]));
  const onA = answers.a.map((answer, unit) => {
    const isOnTrack = couples ? areSumsRight.every(Boolean) : areSumsRight[unit];
    const own = { values: activations, unit, rounding: ROUNDING * ROUNDINGS_IN_A, common };
    return verdictOn(answer, asked.a[unit], isOnTrack ? null : own, mistakes);
  });
  return { verdicts: { z: onZ, a: onA }, hers: { z, a } };
}

function judgeChoice({ decision, classHint }, question, last, choice) {
  if (choice === null) return null;
  if (choice === question.winner[0]) return { state: "right" };
  const outputs = last[decision.step];
  const scores = outputs.length > 1 ? outputs : [decision.threshold, outputs[0]];
  if (scores[choice] === Math.max(...scores)) return { state: "follows" };
  return { state: "wrong", mistake: classHint };
}

/** `answers` has a {z, a} of lists for each layer, and `choice` is the position of a class. */
export function judge(model, question, answers, choice = null) {
  const layers = [];
  let last = { a: question.x };
  let isFedRight = true;
  question.layers.forEach((asked, j) => {
    const layer = model.layers[j];
    const judged = judgeLayer(layer, asked, answers[j], last.a, isFedRight, model.mistakes);
    layers.push(judged.verdicts);
    last = judged.hers;
    isFedRight = last.a.every((value, unit) => isRight(value, asked.a[unit]));
  });
  return { layers, choice: judgeChoice(model, question, last, choice) };
}
