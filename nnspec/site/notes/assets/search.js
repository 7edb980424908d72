// The search dialog of templates/partials/search.html, over the index that search.py writes.
// It looks for the typed text itself, so Chinese and Korean need no dictionary of words.
{
  const dialog = document.querySelector(".nn-search");
  const [field, status, list] = ["input", "p", "ol"].map((name) => dialog.querySelector(name));
  const [root, index] = ["root", "index"].map((name) => new URL(dialog.dataset[name], location));
  const MAX_RESULTS = 40;
  const ENDING = /(?<=..)(?:에서는|에서|으로|에는|까지|부터|보다|처럼|이란|[은는이가을를의에와과로도만란])$|(?<=[a-z]{3})s$/;
  const LATIN = "[\\p{sc=Latin}\\d]";

  const wordsOf = (text) => text.normalize("NFKC").toLowerCase().match(/[\p{L}\p{N}_]+(?:\.\d+)?/gu) ?? [];
  const stem = (word) => word.replace(ENDING, "");
  const keyOf = (text) => wordsOf(text).map(stem).join("");

  /** A Latin word matches from the start of a word only, so that NOR is not found in "ignore". */
  function pattern(word, whole = false) {
    const start = /^[a-z\d]/.test(word) ? `(?<!${LATIN})` : "";
    return start + stem(word).replace(".", "\\.") + (whole ? `s?(?!${LATIN})` : "");
  }

  /** The sections that hold every word, best first. */
  function find(words) {
    const key = keyOf(words.join(" "));
    const patterns = words.map((word) => [false, true].map((whole) => new RegExp(pattern(word, whole), "giu")));
    const score = ({ address, page, title, text, terms, boost }) => {
      if (terms.some((term) => keyOf(term) === key)) return Infinity;
      if (!patterns.every(([part]) => `${title} ${text}`.match(part))) return 0;
      let points = keyOf(title) === key ? 20 : 0;
      for (const form of patterns.flat()) {
        if (title.match(form)) points += page ? 4 : 8;
        if (address.match(form)) points += 3;
        points += Math.log2(1 + (text.match(form)?.length ?? 0));
      }
      return points * boost;
    };
    const scored = window.nnspecSections.map((section) => ({ ...section, points: score(section) }));
    return scored.filter(({ points }) => points > 0).sort((a, b) => b.points - a.points);
  }

  function show() {
    if (!window.nnspecSections) return; // until the index has loaded
    let words = wordsOf(field.value);
    let found = words.length ? find(words) : [];
    if (words.length && !found.length && Intl.Segmenter) {
      // Chinese has no spaces, so a phrase that no page holds is tried word by word.
      const segments = new Intl.Segmenter("zh", { granularity: "word" }).segment(field.value);
      words = [...segments].flatMap(({ segment }) => wordsOf(segment));
      found = find(words);
    }
    const { none, one, many } = status.dataset;
    status.textContent = words.length ? ([none, one][found.length] ?? many.replace("#", found.length)) : "";
    list.replaceChildren(...found.slice(0, MAX_RESULTS).map((section) => result(section, words)));
  }

  const anyOf = (words) => new RegExp(`(${words.map((word) => pattern(word)).join("|")})`, "giu");

  function element(name, ...children) {
    const made = document.createElement(name);
    made.append(...children);
    return made;
  }

  function result({ address, page, title, text }, words) {
    const marked = (text) => text.split(anyOf(words)).map((part, i) => (i % 2 ? element("mark", part) : part));
    const start = Math.max(text.search(anyOf(words)) - 30, 0);
    const excerpt = (start ? "…" : "") + text.slice(start, start + 240);
    const link = element("a", element("b", ...marked(title)), element("small", page), element("span", ...marked(excerpt)));
    link.href = root + address;
    link.search = new URLSearchParams({ h: words.join(" ") });
    return element("li", link);
  }

  function open() {
    if (!dialog.querySelector("script")) {
      dialog.append(Object.assign(element("script"), { src: index, onload: show }));
    }
    dialog.showModal();
    field.select();
  }

  /** Marks the words on the page that a result leads to. */
  function highlight(words) {
    const texts = document.createTreeWalker(document.querySelector("article"), NodeFilter.SHOW_TEXT);
    const marks = new Highlight();
    for (let node; (node = texts.nextNode()); ) {
      for (const { index: startOffset, 0: word } of node.data.matchAll(anyOf(words))) {
        const endOffset = startOffset + word.length;
        marks.add(new StaticRange({ startContainer: node, startOffset, endContainer: node, endOffset }));
      }
    }
    CSS.highlights.set("nn-found", marks);
  }

  document.querySelector(".nn-search-button").addEventListener("click", open);
  field.addEventListener("input", show);
  dialog.addEventListener("click", ({ target }) => (target === dialog || target.closest("a")) && dialog.close());
  dialog.addEventListener("keydown", (event) => {
    event.stopPropagation(); // Material turns the page on N and P.
    if (event.isComposing || event.keyCode === 229) return; // An input method is using the key.
    const stops = [field, ...list.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) stops[stops.indexOf(event.target) + step]?.focus();
    else if (event.key === "Enter" && event.target === field) stops[1]?.click();
    else if (event.key === "Escape") dialog.close();
    else return;
    event.preventDefault();
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.closest("input, textarea, select")) return;
    event.preventDefault();
    open();
  });
  const sought = wordsOf(new URLSearchParams(location.search).get("h") ?? "");
  if (sought.length && window.Highlight) highlight(sought);
}
