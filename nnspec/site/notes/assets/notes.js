// What Material for MkDocs leaves undone. This runs in the head, before Material's own script.
{
  // Material takes each of these for the root of a site, and asks it for a sitemap that is not there.
  // Search engines find the same links in our sitemap.
  for (const link of document.querySelectorAll("link[rel=alternate][hreflang]")) link.remove();

  /** The id of the section being read: the one in the address if it is in view, or else the last begun. */
  function sectionInView() {
    const topOf = (element) => element.getBoundingClientRect().top;
    const linked = document.querySelector(":target");
    if (linked && topOf(linked) >= 0 && topOf(linked) < innerHeight) return linked.id;
    const headings = [...document.querySelectorAll("article :is(h2, h3, h4, h5, h6)[id]")];
    return headings.findLast((heading) => heading.offsetParent && topOf(heading) < innerHeight / 3)?.id ?? "";
  }

  function completeLink({ target }) {
    const link = target.closest?.("a[href]");
    if (!link) return;
    // Sections have the same id in every language.
    if (link.matches(".md-select__link[hreflang]")) [link.search, link.hash] = [location.search, sectionInView()];
    // Without a server, a folder's address shows a list of files. A link within the page has its name already.
    if (link.protocol === "file:" && link.pathname.endsWith("/")) link.pathname += "index.html";
  }
  for (const type of ["click", "auxclick", "contextmenu"]) addEventListener(type, completeLink, true);

  addEventListener("DOMContentLoaded", () => {
    // Material opens the menu on Enter, but its button takes no focus.
    const menu = document.getElementById("__drawer");
    const button = document.querySelector(".md-header [for=__drawer]");
    const ariaLabel = document.querySelector(".md-nav--primary")?.ariaLabel;
    if (button) Object.assign(button, { tabIndex: 0, role: "button", ariaLabel });
    addEventListener("keydown", ({ key }) => {
      if (key !== "Escape" || !menu.checked) return;
      menu.click();
      button?.focus();
    });

    // A keyboard must reach a table to scroll it. Material wraps tables once the document is ready.
    window.document$.subscribe(() => {
      for (const box of document.querySelectorAll(".md-typeset__scrollwrap")) box.tabIndex = 0;
    });
  });
}
