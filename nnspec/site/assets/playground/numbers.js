// Numbers as present/numbers.py prints them.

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

export function activationText({ squashed }, a, places, digits) {
  if (!squashed || !Number.isFinite(a)) return figure(a, digits);
  return Number(a.toFixed(places)).toFixed(places).replace("-", "−");
}

export const factor = (text) => (text.startsWith("−") ? `(${text})` : text);
export const signOf = (value) => (value > 0 ? "positive" : value < 0 ? "negative" : "zero");
