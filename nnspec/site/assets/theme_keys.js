// Themes bind plain keys: in Material, "n" and "." go to the next page. Typed in a live view,
// they would throw the reader's work away. static.py puts this before the script of every view.

for (const view of document.querySelectorAll(".nn-view *")) {
  if (!view.localName.startsWith("nn-")) continue;
  // A click on any part of the view now gives it the focus. Safari gives none to a button.
  view.tabIndex = -1;
  view.addEventListener("keydown", (event) => {
    const isCharacter = event.key?.length === 1; // Escape and Tab still reach the theme
    if (isCharacter) event.stopPropagation();
  });
}
