// Sections have the same id in every language, so the language switcher keeps the reader's place.
for (const link of document.querySelectorAll("a.md-select__link[hreflang]")) {
  link.addEventListener("click", () => {
    link.search = location.search;
    link.hash = location.hash;
  });
}

// A keyboard must reach a table to scroll it. Material wraps tables once the document is ready.
window.document$?.subscribe(() => {
  for (const box of document.querySelectorAll(".md-typeset__scrollwrap")) box.tabIndex = 0;
});

// Material searches when a key is released, but an input method may deliver a word with no key at all.
const query = document.querySelector(".md-search__input");
query?.addEventListener("input", () => query.dispatchEvent(new Event("keyup")));

// Material cuts a Chinese query into indexed words but overlooks its last character, so 偏置 would search
// for 偏. A character that no text uses, added on the way to the search worker, is overlooked instead.
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message, ...rest) {
  const isQuery = message?.type === 2 && typeof message.data === "string";
  const padded = isQuery && { ...message, data: message.data.replace(/\p{sc=Han}{2,}/gu, "$&丶") };
  post.call(this, padded || message, ...rest);
};
