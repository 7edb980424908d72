// Sections have the same id in every language, so the language switcher keeps the reader's place.
for (const link of document.querySelectorAll("a.md-select__link[hreflang]")) {
  link.addEventListener("click", () => {
    link.search = location.search;
    link.hash = location.hash;
  });
}

// Material searches when a key is released, but an input method may deliver a word with no key at all.
const query = document.querySelector(".md-search__input");
query?.addEventListener("input", () => query.dispatchEvent(new Event("keyup")));
