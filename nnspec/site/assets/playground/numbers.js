// Numbers as present/numbers.py prints them, and as numerals.py reads them.

const WIDE_SIGNS = "０１２３４５６７８９．。＋－−–"; // a Chinese keyboard gives 。 for the point
const PLAIN_SIGNS = "0123456789..+---";
const NUMBER_PATTERN = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,4})?$/i;
const HALF_TYPED_PATTERN = /^[+-]?(\.?|[\d.]+e[+-]?)$/i;

function withTrueMinus(text) {
  return text.replaceAll("-", "−");
}

function numberShown(text) {
  return Number(text.replaceAll("−", "-"));
}

/** A whole number in full, and any other to so many significant digits. */
export function figure(value, digits = 5) {
  const isWhole = Number.isInteger(value) && Math.abs(value) < 1e15;
  if (isWhole || !Number.isFinite(value)) {
    return withTrueMinus(String(value).replace("Infinity", "∞"));
  }
  return withTrueMinus(significant(value, digits));
}

function significant(value, digits) {
  const parts = value.toExponential(digits - 1).split("e");
  const [mantissa, exponent] = parts.map(Number);
  if (exponent < -4 || exponent >= digits) return `${mantissa}e${exponent}`;
  return String(Number(value.toPrecision(digits)));
}

/** A squashed value gets so many `places`, and any other so many `digits`. */
export function activationText({ squashed }, a, places, digits) {
  if (!squashed || !Number.isFinite(a)) return figure(a, digits);
  const rounded = Number(a.toFixed(places)); // so that −0.001 becomes 0.00, without a sign
  return withTrueMinus(rounded.toFixed(places));
}

/** The usual `text` of a value, or more digits where it would seem to belie the verdict. */
export function besideVerdict(text, value, claimed, missed) {
  if (!Number.isFinite(value)) return text;

  const shown = numberShown(text);
  const seemsMet = claimed.every(({ ends, closed }) => {
    const low = ends[0] ?? -Infinity;
    const high = ends[1] ?? Infinity;
    return closed && low <= shown && shown <= high;
  });
  if (seemsMet && !missed) return text;

  const ends = claimed.flatMap((within) => within.ends).filter((end) => end !== null);
  function isOnSameSides(candidate) {
    const rounded = numberShown(candidate);
    return ends.every((end) => Math.sign(rounded - end) === Math.sign(value - end));
  }
  if (isOnSameSides(text)) return text;
  let digits = 5;
  while (digits < 17 && !isOnSameSides(figure(value, digits))) digits++;
  return figure(value, digits);
}

/** In a product, a negative number stands in brackets. */
export function factor(text) {
  return text.startsWith("−") ? `(${text})` : text;
}

export function signOf(value) {
  if (value > 0) return "positive";
  if (value < 0) return "negative";
  return "zero";
}

function plainDigits(typed) {
  const signs = [...typed.trim()];
  return signs.map((sign) => PLAIN_SIGNS[WIDE_SIGNS.indexOf(sign)] ?? sign).join("");
}

/** Null if the text is not surely one number. */
export function parseNumber(typed) {
  const text = plainDigits(typed);
  if (!NUMBER_PATTERN.test(text)) return null;
  const value = Number(text);
  return Number.isFinite(value) ? value : null;
}

/** Whether more keys may yet make it a number, as with "-" and "1e". */
export function isHalfTyped(typed) {
  return HALF_TYPED_PATTERN.test(plainDigits(typed));
}
