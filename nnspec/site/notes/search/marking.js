// On the page that a result leads to: marks the words, and opens the fold-outs that hide them.
import { anyOf } from "./words.js";

const HEADINGS = "h1, h2, h3, h4, h5, h6";
const NOT_SEARCHED = ".nn-original, .nn-view, script, style";

/** `id` names the section that was found. Answers in other sections stay folded. */
export function showHits(words, id) {
  const article = document.querySelector("article");
  if (!article || !words.length) return;
  const texts = textsIn(article);
  if (window.Highlight) highlight(texts, anyOf(words));
  const searched = texts.filter((text) => !text.parentElement.closest(NOT_SEARCHED));
  unfold(searched.filter(sectionTest(article, id)), words);
}

function textsIn(element) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  return texts;
}

function highlight(texts, pattern) {
  const marks = new Highlight();
  for (const text of texts) {
    for (const found of text.data.matchAll(pattern)) {
      const range = new Range();
      range.setStart(text, found.index);
      range.setEnd(text, found.index + found[0].length);
      marks.add(range);
    }
  }
  CSS.highlights.set("nn-found", marks);
}

/** Whether a node lies between this heading and the next. With no id, it is the page's title. */
function sectionTest(article, id) {
  const headings = [...article.querySelectorAll(HEADINGS)];
  const position = Math.max(0, headings.findIndex((heading) => heading.id === id));
  const section = new Range();
  section.selectNodeContents(article);
  if (position > 0) section.setStartBefore(headings[position]);
  if (headings[position + 1]) section.setEndBefore(headings[position + 1]);
  return (node) => section.intersectsNode(node);
}

/** Only the fold-outs with the most of the words open: "the" alone should give away no answer. */
function unfold(texts, words) {
  const wordsIn = new Map(); // under each fold-out, and under null for what is always in view
  for (const word of words) {
    const pattern = anyOf([word]);
    for (const hit of texts.filter((text) => text.data.match(pattern))) {
      const fold = foldAround(hit.parentElement);
      if (!wordsIn.has(fold)) wordsIn.set(fold, new Set());
      wordsIn.get(fold).add(word);
    }
  }
  const inView = wordsIn.get(null) ?? new Set();
  const folds = [...wordsIn.keys()].filter((fold) => fold !== null);
  const hidesAWord = (fold) => [...wordsIn.get(fold)].some((word) => !inView.has(word));
  const hasEveryWord = (fold) => words.every((word) => wordsIn.get(fold).has(word));
  const useful = folds.filter((fold) => hidesAWord(fold) || hasEveryWord(fold));
  const most = Math.max(...useful.map((fold) => wordsIn.get(fold).size));
  const best = useful.filter((fold) => wordsIn.get(fold).size === most);

  for (const fold of best) {
    for (let outer = fold; outer; outer = foldAround(outer.parentElement)) outer.open = true;
  }
  if (best.some(hidesAWord)) bringIntoView(best[0]);
}

/** The fold-out that hides this element. Its own title is always in view. */
function foldAround(element) {
  const title = element.closest("summary");
  const start = title ? title.parentElement.parentElement : element;
  return start.closest("details");
}

/** The browser scrolls to the section's heading until the page has loaded, so this waits. */
function bringIntoView(fold) {
  const scroll = () => setTimeout(() => fold.scrollIntoView({ block: "center" }));
  if (document.readyState === "complete") scroll();
  else addEventListener("load", scroll);
}
