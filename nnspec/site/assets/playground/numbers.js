// Numbers as views/numbers.py prints them.

const BOUNDED = ["sigmoid", "tanh", "softmax"];
const MOST_HIDDEN = 1e-9;

export function figure(value, digits = 5) {
  let text = String(value).replace("Infinity", "∞");
  if (Number.isFinite(value) && !(Number.isInteger(value) && Math.abs(value) < 1e15)) {
    const [mantissa, exponent] = value
      .toExponential(digits - 1)
      .split("e")
      .map(Number);
    text =
      exponent < -4 || exponent >= digits
        ? `${mantissa}e${exponent}`
        : String(Number(value.toPrecision(digits)));
  }
  return text.replaceAll("-", "−");
}

export function asOnPaper(value, error, digits) {
  return Math.abs(value) <= Math.min(error, MOST_HIDDEN) ? "0" : figure(value, digits);
}

export function activationText(activation, a, zError, places, digits) {
  if (BOUNDED.includes(activation) && Number.isFinite(a)) {
    return Number(a.toFixed(places)).toFixed(places).replace("-", "−");
  }
  return asOnPaper(a, zError, digits);
}

export const factor = (text) => (text.startsWith("−") ? `(${text})` : text);
export const signOf = (value) => (value > 0 ? "positive" : value < 0 ? "negative" : "zero");
