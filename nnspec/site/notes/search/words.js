// A query as words, and the forms under which each word may stand in the notes.

const WORD = /[\p{L}\p{N}_]+(?:\.\d+)?/gu;
const LATIN = "[\\p{sc=Latin}\\d]";

// Each ending of an English plural, and the ending of its singular.
const PLURALS = [
  [/(?<=[a-z]{2})ies$/, "y"], // boundaries
  [/(?<=[a-z]{3})ices$/, "ix"], // matrices
  [/(?<=[a-z]{3})ices$/, "ex"], // cortices
  [/(?<=[a-z]{3})ses$/, "sis"], // hypotheses
  [/(?<=[a-z]{2}(?:s|x|ch|sh))es$/, ""], // classes
  [/(?<=[a-z]{3})s$/, ""], // layers
];

// Korean particles and endings come in chains, so these are their links: 이라는 is 이, 라 and 는.
const PARTICLE_LINKS = [
  ..."은는이가을를의에서게으로써와과도만들란라고면나랑며다인요든뿐야하한할해된되적",
  ...["까지", "부터", "보다", "처럼", "마다", "조차", "밖에", "대로", "같이", "입니", "입니까"],
];
const PARTICLES = new RegExp(`^(?:${PARTICLE_LINKS.join("|")})+$`);
const LONGEST_CHAIN = 6; // syllables, as in 들에서부터는

/** Letter case and full-width letters make no difference. */
export function wordsOf(text) {
  return text.normalize("NFKC").toLowerCase().match(WORD) ?? [];
}

/** The word itself, and what it may be without a plural ending or particles. */
export function formsOf(word) {
  const forms = [word];
  for (const [plural, singular] of PLURALS) {
    if (plural.test(word)) forms.push(word.replace(plural, singular));
  }
  for (let length = 1; length <= LONGEST_CHAIN && length < word.length; length++) {
    if (PARTICLES.test(word.slice(-length))) forms.push(word.slice(0, -length));
  }
  return forms;
}

/** The forms of a phrase, without spaces. Only its last word takes an ending. */
export function phraseForms(words) {
  const start = words.slice(0, -1).join("");
  return formsOf(words.at(-1)).map((form) => start + form);
}

/** A Latin word matches from the start of a word only, so that NOR is not found in "ignore". */
function patternOf(word) {
  // One syllable that is left of a longer word would be found nearly everywhere.
  const forms = formsOf(word).filter((form) => form === word || form.length > 1);
  const start = /^[a-z\d]/.test(word) ? `(?<!${LATIN})` : "";
  return `${start}(?:${forms.join("|").replaceAll(".", "\\.")})`;
}

/** It matches any of the words, also at the start of a longer one. */
export function anyOf(words) {
  return new RegExp(`(${words.map(patternOf).join("|")})`, "giu");
}

export function wholeWord(word) {
  return new RegExp(`${patternOf(word)}s?(?!${LATIN})`, "giu");
}

/** Chinese has no spaces, so the browser's dictionary parts its words. */
export function chineseWordsOf(text) {
  if (!Intl.Segmenter) return wordsOf(text);
  const segments = new Intl.Segmenter("zh", { granularity: "word" }).segment(text);
  return [...segments].flatMap(({ segment }) => wordsOf(segment));
}
