// How far a typed text is from a name. Both are compared as the keys that type them.
// So a Chinese homophone is no slip at all, and a wrong Korean letter (jamo) is a single one.
// A word that was typed with the input method off is found too.
import { pinyinOf } from "./pinyin.js";

// The standard Korean keyboard, in Unicode's order of first consonants, vowels and last consonants.
// Shift is left out, since missing it is the commonest slip.
const JAMO_KEYS = new Map([
  ...keysFrom(0x1100, "r r s e e f a q q t t d w w c z x v g"),
  ...keysFrom(0x1161, "k o i o j p u p h hk ho hl y n nj np nl b m ml l"),
  ...keysFrom(0x11a8, "r r rt s sw sg e f fr fa fq ft fx fv fg a q qt t t d w c z x v g"),
]);
const CHINESE = /\p{sc=Han}/u;

function keysFrom(firstCode, keys) {
  return keys.split(" ").map((key, i) => [String.fromCharCode(firstCode + i), key]);
}

export function keysOf(text) {
  const letters = [...text.normalize("NFKD")]; // which parts a Korean syllable into its jamo
  const keys = letters.map((letter) => {
    if (CHINESE.test(letter)) return pinyinOf(letter);
    return JAMO_KEYS.get(letter) ?? letter;
  });
  return keys.join("");
}

/** The fewest slips that turn one text into the other: a letter more, less, wrong or swapped. */
export function slipsBetween(a, b) {
  // slips[i][j] is that number for the first i letters of a, and the first j of b.
  const slips = Array.from({ length: a.length + 1 }, (_, i) => [i]);
  for (let j = 1; j <= b.length; j++) slips[0][j] = j;
  for (let i = 1; i <= a.length; i++) {
    for (let j = 1; j <= b.length; j++) {
      const replaced = slips[i - 1][j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1);
      const ways = [replaced, slips[i - 1][j] + 1, slips[i][j - 1] + 1];
      const isSwap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      if (isSwap) ways.push(slips[i - 2][j - 2] + 1);
      slips[i][j] = Math.min(...ways);
    }
  }
  return slips[a.length][b.length];
}
