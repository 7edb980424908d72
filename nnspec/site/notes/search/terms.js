// The glossary's entry that a query means. An entry is a section that has `terms`: all its names.
import { keysOf, slipsBetween } from "./spelling.js";
import { phraseForms, wordsOf } from "./words.js";

const MOST_WRONG = 1 / 4; // the share of slips beyond which a text is another word
const SHORTEST_PART = 4; // keys; shorter names, such as OR, stand in any sentence
const MOST_PIECES = 16; // of a query, so that a pasted paragraph is still answered at once
const PIECE = /\p{sc=Han}|\P{sc=Han}+/gu; // a Chinese word may start at any character

/** The entries that have these words as a name. */
export function entriesNamed(words, sections) {
  for (const form of phraseForms(words)) {
    const named = sections.filter(({ terms }) => terms.some((term) => joined(term) === form));
    if (named.length) return named;
  }
  return [];
}

/** The entry with a name that is nearly the whole query: "sigmiod". */
export function nearestToWhole(words, sections) {
  return nearest(phraseForms(words), sections, (term) => [joined(term)]);
}

/** The same for a part of the query, or one word of a name: "what is a sigmiod". */
export function nearestToPart(words, sections) {
  const pieces = words.flatMap((word) => word.match(PIECE)).slice(0, MOST_PIECES);
  const parts = [];
  for (let start = 0; start < pieces.length; start++) {
    for (let end = start + 1; end <= pieces.length; end++) {
      parts.push(...phraseForms(pieces.slice(start, end)));
    }
  }
  const longParts = parts.filter((part) => keysOf(part).length >= SHORTEST_PART);
  return (
    nearest(longParts, sections, (term) => [joined(term)]) ?? nearest(longParts, sections, wordsOf)
  );
}

function joined(term) {
  return wordsOf(term).join("");
}

function nearest(texts, sections, namesOf) {
  const spelled = (text) => ({ text, keys: keysOf(text) });
  const typedTexts = texts.map(spelled);
  let best = { points: 0 };
  for (const entry of sections) {
    for (const name of entry.terms.flatMap(namesOf).map(spelled)) {
      for (const typed of typedTexts) {
        const points = likeness(typed, name);
        if (points > best.points) best = { points, entry };
      }
    }
  }
  return best.entry;
}

/** 0 if they are not near. Otherwise the keys that agree, less the slips: a long match wins. */
function likeness(typed, name) {
  const wrongKeys = shareOfSlips(typed.keys, name.keys);
  // A Chinese character may also be mistaken for one that looks like it.
  const wrongLetters = shareOfSlips(typed.text, name.text);
  const wrong = Math.min(wrongKeys, wrongLetters);
  if (wrong > MOST_WRONG) return 0;
  const tieBreak = 1 - wrongLetters;
  return name.keys.length * (1 - 2 * wrong) + tieBreak;
}

function shareOfSlips(a, b) {
  const longer = Math.max(a.length, b.length);
  const isFarInLength = Math.abs(a.length - b.length) > longer * MOST_WRONG;
  return isFarInLength ? 1 : slipsBetween(a, b) / longer;
}
