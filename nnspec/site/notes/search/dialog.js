// The dialog of templates/partials/search.html, over the index that search_index.py writes.
import { search } from "./finding.js";
import { showHits } from "./marking.js";
import { anyOf, wordsOf } from "./words.js";

const MOST_RESULTS = 40;
const EXCERPT = { before: 30, length: 240 }; // characters
const RETRY_AFTER = 3000; // milliseconds
const COMPOSING = 229; // the key code while an input method is using the key

const dialog = document.querySelector(".nn-search");
const field = dialog.querySelector("input");
const status = dialog.querySelector("[role=status]");
const list = dialog.querySelector("ol");
const messages = status.dataset;
const siteRoot = new URL(dialog.dataset.root, location);
let isLoading = false;
let retry;

function element(name, ...children) {
  const made = document.createElement(name);
  made.append(...children);
  return made;
}

function loadIndex() {
  if (window.nnspecSections || isLoading || !dialog.open) return;
  isLoading = true;
  clearTimeout(retry);
  const script = element("script");
  script.src = dialog.dataset.index;
  const finish = () => {
    isLoading = false;
    script.remove();
    if (window.nnspecSections) {
      showResults();
    } else {
      status.textContent = messages.failed;
      retry = setTimeout(loadIndex, RETRY_AFTER);
    }
  };
  script.addEventListener("load", finish);
  script.addEventListener("error", finish);
  document.head.append(script);
}

function showResults() {
  if (!window.nnspecSections) {
    loadIndex();
    return;
  }
  if (!wordsOf(field.value).length) {
    status.textContent = "";
    list.replaceChildren();
    return;
  }
  const { hits, offered } = search(field.value, window.nnspecSections);
  status.textContent = summary(hits.length, offered);
  list.replaceChildren(...hits.slice(0, MOST_RESULTS).map(resultOf));
}

function summary(count, offered) {
  if (offered) return messages.nearest + offered.title;
  if (count === 0) return messages.none;
  if (count === 1) return messages.one;
  return messages.many.replace("#", count);
}

function resultOf({ address, page, title, text, words }) {
  const pattern = anyOf(words);
  const start = Math.max(text.search(pattern) - EXCERPT.before, 0);
  const excerpt = (start ? "…" : "") + text.slice(start, start + EXCERPT.length);
  const link = element(
    "a",
    element("b", ...marked(title, pattern)),
    element("small", page),
    element("span", ...marked(excerpt, pattern)),
  );
  link.href = siteRoot + address;
  link.search = new URLSearchParams({ h: words.join(" ") });
  return element("li", link);
}

/** The pattern has one group, so every second part of the split text is a match. */
function marked(text, pattern) {
  return text.split(pattern).map((part, i) => (i % 2 ? element("mark", part) : part));
}

function openDialog() {
  dialog.showModal();
  field.select();
  loadIndex();
}

/** `address` is the page's own, or that of a link. */
function showHitsOf(address) {
  const words = wordsOf(new URLSearchParams(address.search).get("h") ?? "");
  const id = new URLSearchParams(`id=${address.hash.slice(1)}`).get("id"); // this never throws
  showHits(words, id);
}

function onClick({ target }) {
  const link = target.closest("a");
  const isBackdrop = target === dialog;
  if (link || isBackdrop) dialog.close();
  const staysOnPage = link?.pathname === location.pathname && link.search === location.search;
  if (staysOnPage) showHitsOf(link);
}

function onKey(event) {
  event.stopPropagation(); // Material turns the page on N and P.
  if (event.isComposing || event.keyCode === COMPOSING) return;
  const links = list.querySelectorAll("a");
  const stops = [field, ...links];
  const position = stops.indexOf(event.target);
  if (event.key === "ArrowDown") stops[position + 1]?.focus();
  else if (event.key === "ArrowUp") stops[position - 1]?.focus();
  else if (event.key === "Enter" && event.target === field) links[0]?.click();
  else if (event.key === "Escape") dialog.close();
  else return;
  event.preventDefault();
}

document.querySelector(".nn-search-button").addEventListener("click", openDialog);
field.addEventListener("input", showResults);
dialog.addEventListener("click", onClick);
dialog.addEventListener("keydown", onKey);
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target.closest("input, textarea, select")) return;
  event.preventDefault();
  openDialog();
});
showHitsOf(location);
