// Which sections answer a query. It looks for the typed text itself, so it needs no dictionary.
import { entriesNamed, nearestToPart, nearestToWhole } from "./terms.js";
import { anyOf, chineseWordsOf, phraseForms, wholeWord, wordsOf } from "./words.js";

// What a section earns for a query, besides a little for each time that its text has a word.
const POINTS = { isTitle: 20, inPageTitle: 8, inHeading: 4, inAddress: 3 };

/**
 * `hits` are sections, best first, each with the `words` that it was found by.
 * `offered` is the nearest entry of the glossary, where it stands in for the query.
 */
export function search(query, sections) {
  const words = wordsOf(query);
  const named = entriesNamed(words, sections);
  const hits = distinct([
    ...named.map(asHit),
    ...named.flatMap((entry) => chapterOf(entry, sections)),
    ...holding(words, sections),
    ...named.flatMap((entry) => about(entry, sections)),
  ]);
  if (hits.length) return { hits };

  const misspelt = nearestToWhole(words, sections);
  if (misspelt) return offer(misspelt, sections);

  const wordByWord = holding(chineseWordsOf(query), sections);
  const mentioned = nearestToPart(words, sections);
  if (mentioned) return offer(mentioned, sections, wordByWord);
  return { hits: wordByWord };
}

function offer(entry, sections, otherHits = []) {
  const hits = distinct([
    asHit(entry),
    ...chapterOf(entry, sections),
    ...otherHits,
    ...about(entry, sections),
  ]);
  return { hits, offered: entry };
}

function asHit(entry) {
  return { ...entry, words: wordsOf(entry.title) };
}

/** The section that teaches an entry's term, in a list that is empty if it names none. */
function chapterOf(entry, sections) {
  const chapters = sections.filter(({ address }) => address === entry.chapter);
  return chapters.map((chapter) => ({ ...chapter, words: wordsOf(entry.title) }));
}

/** The sections that use an entry's term, by the name that the notes give it. */
function about(entry, sections) {
  return holding(wordsOf(entry.title), sections);
}

function distinct(hits) {
  const byAddress = new Map();
  for (const hit of hits) {
    if (!byAddress.has(hit.address)) byAddress.set(hit.address, hit);
  }
  return [...byAddress.values()];
}

/** The sections that hold every word, best first. */
function holding(words, sections) {
  if (!words.length) return [];
  const beginnings = words.map((word) => anyOf([word]));
  const patterns = [...beginnings, ...words.map(wholeWord)]; // so a whole word counts twice
  const titles = phraseForms(words);
  const hits = [];
  for (const section of sections) {
    const allText = `${section.title} ${section.text}`;
    if (!beginnings.every((pattern) => allText.match(pattern))) continue;
    hits.push({ ...section, words, points: pointsOf(section, patterns, titles) });
  }
  return hits.filter(({ points }) => points > 0).sort((a, b) => b.points - a.points);
}

function pointsOf({ address, page, title, text, boost }, patterns, titles) {
  const isWholePage = page === "";
  let points = 0;
  if (titles.includes(wordsOf(title).join(""))) points += POINTS.isTitle;
  for (const pattern of patterns) {
    if (title.match(pattern)) points += isWholePage ? POINTS.inPageTitle : POINTS.inHeading;
    if (address.match(pattern)) points += POINTS.inAddress;
    const times = text.match(pattern)?.length ?? 0;
    points += Math.log2(1 + times);
  }
  return points * boost;
}
