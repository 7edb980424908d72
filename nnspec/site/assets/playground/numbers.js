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

/** The usual `text` of a value, or more digits where it would seem to belie the verdict. */
export function besideVerdict(text, value, claimed, missed) {
  const read = (shown) => Number(shown.replaceAll("−", "-"));
  const ends = claimed.flatMap((within) => within.ends).filter((end) => end !== null);
  const isOnSameSides = (shown) => ends.every((end) => Math.sign(shown - end) === Math.sign(value - end));
  const seemsMet = claimed.every(
    ({ ends: [low, high], closed }) =>
      closed && (low ?? -Infinity) <= read(text) && read(text) <= (high ?? Infinity),
  );
  if (!Number.isFinite(value) || (seemsMet && !missed) || isOnSameSides(read(text))) return text;
  let digits = 5;
  while (digits < 17 && !isOnSameSides(read(figure(value, digits)))) digits++;
  return figure(value, digits);
}

export const factor = (text) => (text.startsWith("−") ? `(${text})` : text);
export const signOf = (value) => (value > 0 ? "positive" : value < 0 ? "negative" : "zero");

// As numerals.py reads a number. A Chinese keyboard also gives 。 for the point.
const [WIDE, PLAIN] = ["０１２３４５６７８９．。＋－−–", "0123456789..+---"];
const plainDigits = (typed) => [...typed.trim()].map((sign) => PLAIN[WIDE.indexOf(sign)] ?? sign).join("");

/** Null if the text is not surely one number. */
export function parseNumber(typed) {
  const text = plainDigits(typed);
  return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,4})?$/i.test(text) && Number.isFinite(+text) ? +text : null;
}

export const isHalfTyped = (typed) => /^[+-]?(\.?|[\d.]+e[+-]?)$/i.test(plainDigits(typed));
