"""Addresses in raw HTML, such as `<img src="plot.png">`.

MkDocs neither checks nor changes them. But a translation lies one folder deeper than its original,
and pictures are not copied there, so an address that works in one language breaks in the next.
"""

import posixpath
import re
from html import escape, unescape
from urllib.parse import unquote, urlsplit

from mkdocs.structure.files import File, Files
from mkdocs.utils import get_relative_url

from nnspec.site.notes.languages import Languages
from nnspec.site.notes.outline import PageText

_LINKING_TAGS = "a|area|audio|embed|iframe|image|img|link|object|source|track|use|video"
_REST_OF_TAG = r"""(?:"[^"]*"|'[^']*'|[^"'>])*+>"""
_PARTS = [
    r"<!--.*?-->",
    rf"(?P<script><script\b{_REST_OF_TAG})(?P<code>.*?</script>)",
    r"(?P<styles><style\b.*?</style>)",
    rf"(?P<tag><(?:{_LINKING_TAGS})\s{_REST_OF_TAG}|<(?=[^<>]*url\(){_REST_OF_TAG})",
]
_PART = re.compile("|".join(_PARTS), re.IGNORECASE | re.DOTALL)
_ATTRIBUTE = re.compile(
    r"""(?P<name>[\w:-]+)\s*=\s*(?:(?P<quote>["'])(?P<quoted>.*?)(?P=quote)|(?P<bare>[^\s>]+))""",
    re.DOTALL,
)
_WITH_ADDRESS = {"data", "href", "poster", "src", "xlink:href"}
_ADDRESS_IN_SRCSET = re.compile(r"(?P<before>^\s*|,\s*)(?P<address>\S*[^\s,])")  # a.png 1x, b.png
_ADDRESS_IN_STYLE = re.compile(r"""(?P<before>url\(\s*(?:["']|&quot;)?+)(?P<address>[^"')&]+)""")
_ELSEWHERE = re.compile(r"[a-z][a-z\d+.-]*:|[/\\#?]|$", re.IGNORECASE)  # https:, /top, #here
_BEFORE_RAW = r"""(?:[=,]|url\()\s*["']?"""  # a Markdown link has "](" there


class Addresses:
    """What the site publishes, while one language is being built."""

    def __init__(self, files: Files, languages: Languages) -> None:
        self.files = files
        self.prefix = f"{languages.current}/"
        included = [file for file in files if _is_published(file)]
        self.by_original_path = {self.in_original(file.dest_uri): file for file in included}
        self.paths = {file.dest_uri for file in included}
        for file in included:
            self.paths.update(_in_other_languages(file))

    def in_original(self, path: str) -> str:
        """The same path in the original's site, which has no folder for its language."""
        return path.removeprefix(self.prefix)

    def has(self, path: str, page: File) -> bool:
        """Whether the path works as it is, from that page."""
        return any(target in self.paths for target in _targets(path, page.dest_uri))

    def meant_by(self, path: str, page: File) -> File | None:
        """The file that it names from the original's address, or else as a Markdown link."""
        for target in _targets(path, self.in_original(page.dest_uri)):
            if file := self.by_original_path.get(self.in_original(target)):
                return file
        source, _ = _targets(path, page.src_uri)
        if source.startswith("..") or source == ".":
            return None
        file = self.files.get_file_from_path(source)
        return file if file and _is_published(file) else None


def _is_published(file: File) -> bool:
    return bool(file.inclusion.is_included())  # type: ignore[no-untyped-call]


def _in_other_languages(file: File) -> list[str]:
    """Every language has every page. It has a picture only if there is one in that language."""
    alternates: dict[str, File] = getattr(file, "alternates", {})
    return [
        other.dest_uri
        for language, other in alternates.items()
        if other.is_documentation_page() or getattr(other, "locale", None) == language
    ]


def _targets(path: str, page_path: str) -> tuple[str, str]:
    """Where a relative path leads: to a file, or to the page of a folder."""
    target = posixpath.join(posixpath.dirname(page_path), path)
    return posixpath.normpath(target), posixpath.normpath(f"{target}/index.html")


class RawLinks:
    """Mends the addresses of one page. `broken` collects those that lead nowhere."""

    def __init__(self, page: File, addresses: Addresses) -> None:
        self.page = page
        self.addresses = addresses
        self.broken: list[str] = []

    def mend(self, html: str) -> str:
        return _PART.sub(self._part, html)

    def faults(self, source: PageText) -> list[str]:
        """Only what the page has as raw HTML: MkDocs reports its Markdown links."""
        faults = []
        for address in dict.fromkeys(self.broken):
            typed = re.search(rf"""{_BEFORE_RAW}{re.escape(address)}["'\s,>)]""", source.text)
            if typed:
                cause = f"'{address}' leads to no file of the site"
                remedy = "write its path from this page's file, as in a Markdown link"
                faults.append(f"{source.place(typed.start())}: {cause}; {remedy}")
        return faults

    def _part(self, found: re.Match[str]) -> str:
        if found["tag"]:
            return _ATTRIBUTE.sub(self._attribute, found["tag"])
        if found["script"]:
            return _ATTRIBUTE.sub(self._attribute, found["script"]) + found["code"]
        if found["styles"]:
            return _ADDRESS_IN_STYLE.sub(self._within, found["styles"])
        return found[0]  # a comment

    def _attribute(self, found: re.Match[str]) -> str:
        name = found["name"].lower()
        quote = found["quote"] or '"'
        value = found["quoted"] or found["bare"] or ""
        if name in _WITH_ADDRESS:
            mended = self._address(value)
        elif name == "srcset":
            mended = _ADDRESS_IN_SRCSET.sub(self._within, value)
        elif name == "style":
            mended = _ADDRESS_IN_STYLE.sub(self._within, value)
        else:
            mended = value
        return found[0] if mended == value else f"{name}={quote}{mended}{quote}"

    def _within(self, found: re.Match[str]) -> str:
        return found["before"] + self._address(found["address"])

    def _address(self, typed: str) -> str:
        address = unescape(typed).strip()
        if _ELSEWHERE.match(address):
            return typed
        parts = urlsplit(address)
        path = unquote(parts.path)
        if self.addresses.has(path, self.page):
            return typed
        file = self.addresses.meant_by(path, self.page)
        if file is None:
            self.broken.append(typed)
            return typed
        mended = get_relative_url(file.url, self.page.url)
        return escape(parts._replace(path=mended).geturl())
