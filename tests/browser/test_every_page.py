"""What must hold on every page. `visit` itself fails on a console error or an outside request."""

import re
from html.parser import HTMLParser
from urllib.parse import unquote, urldefrag, urljoin

import pytest

LANGUAGES = ["en", "zh", "ko"]
SECTIONS = ["notes", "gallery", "manual"]

RAW_TEX = re.compile(r"\$\$|\$\S[^$\n]*\$|\\[A-Za-z]{2,}|[_^]\{")
PROSE = """() => {
    const article = document.querySelector("article").cloneNode(true);
    const notProse = "code, pre, script, style, textarea";
    for (const code of article.querySelectorAll(notProse)) code.remove();
    return article.textContent;
}"""
UNFOLD = "document.querySelectorAll('article details').forEach(answer => answer.open = true)"
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
# A colour in mid-transition would be measured as it passes.
STILL = "*, ::before, ::after { transition: none !important; animation: none !important }"
# Material makes a block of code focusable once a painted frame has shown that it scrolls.
NEXT_FRAMES = "async () => { for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame) }"
AXE = """async ([scheme, rules]) => {
    document.body.dataset.mdColorScheme = scheme;
    const options = {resultTypes: ["violations"], ...(rules && {runOnly: rules})};
    const {violations} = await axe.run(options);
    return violations
        .filter(rule => ["serious", "critical"].includes(rule.impact))
        .map(({id, nodes: [first, ...rest]}) =>
            `${scheme}: ${id} at ${first.target} and ${rest.length} more. ${first.failureSummary}`);
}"""
COLOUR_RULES = ["color-contrast", "link-in-text-block"]


def addresses(site):
    pages = site.folder.rglob("index.html")
    return sorted(
        page.relative_to(site.folder).as_posix().removesuffix("index.html") for page in pages
    )


def group_of(address):
    """Its language and section; the home page counts among the notes."""
    parts = address.split("/")
    language = parts.pop(0) if parts[0] in LANGUAGES else "en"
    return language, parts[0] if parts[0] in SECTIONS else "notes"


@pytest.mark.parametrize("section", SECTIONS)
@pytest.mark.parametrize("language", LANGUAGES)
def test_pages_are_readable_by_all(site, visit, language, section):
    from axe_playwright_python.base import AXE_SCRIPT

    group = [address for address in addresses(site) if group_of(address) == (language, section)]
    assert group
    page = visit(site.url)
    faults = []
    for address in group:
        page.set_viewport_size({"width": 1440, "height": 900})
        page.goto(site.url + address)
        page.add_style_tag(content=STILL)
        page.evaluate(UNFOLD)
        page.evaluate("document.fonts.ready")
        page.evaluate(AXE_SCRIPT)
        page.evaluate(NEXT_FRAMES)
        found = [f"raw TeX: {tex}" for tex in RAW_TEX.findall(page.evaluate(PROSE))]
        found += page.evaluate(AXE, ["default", None])
        found += page.evaluate(AXE, ["slate", COLOUR_RULES])
        page.set_viewport_size({"width": 360, "height": 900})
        page.evaluate(NEXT_FRAMES)
        if overflow := page.evaluate(OVERFLOW):
            found.append(f"scrolls sideways by {overflow} px at 360 px")
        found += page.evaluate(AXE, ["slate", ["scrollable-region-focusable"]])
        faults += [f"/{address}: {fault}" for fault in found]
    assert not faults, "\n".join(faults)


class Links(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.links, self.ids = set(), set()
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.links |= {value for name, value in attrs if name in {"href", "src"}}
        self.ids |= {value for name, value in attrs if name == "id"}


def test_no_link_is_broken(site):
    pages = {
        site.url + address: Links(
            (site.folder / address / "index.html").read_text(encoding="utf-8")
        )
        for address in addresses(site)
    }
    files = {
        site.url + file.relative_to(site.folder).as_posix() for file in site.folder.rglob("*.*")
    }
    broken = []
    for url, page in pages.items():
        for link in page.links:
            if link.startswith(("https://", "data:", "mailto:")):
                continue
            target, anchor = map(unquote, urldefrag(urljoin(url, link)))
            target = target.partition("?")[0]
            if not (anchor in pages[target].ids | {""} if target in pages else target in files):
                broken.append(f"{url}: {link}")
    assert not broken
