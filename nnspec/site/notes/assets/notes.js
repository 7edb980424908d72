// What Material for MkDocs leaves undone. This runs in the head, before Material's own script.
{
  // Material takes each of these for the root of a site, and asks it for a sitemap that is not
  // there. Search engines find the same links in our sitemap.
  for (const link of document.querySelectorAll("link[rel=alternate][hreflang]")) link.remove();

  /** The id of the section being read: the address's if it is in view, or else the last begun. */
  function sectionInView() {
    const topOf = (element) => element.getBoundingClientRect().top;
    const linked = document.querySelector(":target");
    if (linked && topOf(linked) >= 0 && topOf(linked) < innerHeight) return linked.id;
    const headings = [...document.querySelectorAll("article :is(h2, h3, h4, h5, h6)[id]")];
    const shown = headings.filter((heading) => heading.offsetParent);
    const lastBegun = shown.findLast((heading) => topOf(heading) < innerHeight / 3);
    return lastBegun?.id ?? "";
  }

  function completeLink({ target }) {
    const link = target.closest?.("a[href]");
    if (!link) return;
    const switchesLanguage = link.matches(".md-select__link[hreflang]");
    if (switchesLanguage) {
      link.search = location.search;
      link.hash = sectionInView(); // A section has the same id in every language.
    }
    // Without a server, a folder's address shows a list of files.
    if (link.protocol === "file:" && link.pathname.endsWith("/")) link.pathname += "index.html";
  }

  /** Material opens the menu on Enter, but its button takes no focus. */
  function giveMenuKeys() {
    const menu = document.getElementById("__drawer");
    const button = document.querySelector(".md-header [for=__drawer]");
    if (!button) return;
    button.tabIndex = 0;
    button.role = "button";
    button.ariaLabel = document.querySelector(".md-nav--primary")?.ariaLabel;
    addEventListener("keydown", ({ key }) => {
      if (key !== "Escape" || !menu.checked) return;
      menu.click();
      button.focus();
    });
  }

  /** A keyboard must reach a table to scroll it. */
  function giveTablesFocus() {
    for (const box of document.querySelectorAll(".md-typeset__scrollwrap")) box.tabIndex = 0;
  }

  for (const type of ["click", "auxclick", "contextmenu"]) {
    addEventListener(type, completeLink, { capture: true });
  }
  addEventListener("DOMContentLoaded", () => {
    giveMenuKeys();
    window.document$?.subscribe(giveTablesFocus); // once Material has wrapped the tables
  });
}
