"""Chinese has no spaces, but a browser shows one wherever its source was wrapped."""

import re

from markdown.postprocessors import Postprocessor

_STOP = "[\u3000-\u303f\uff01-\uff60]"  # full-width punctuation, which brings its own space
_LETTER = "[\u3040-\u30ff\u3400-\u9fff]"  # not Hangul: Korean has spaces
_MARK = "[“”‘’…—]"  # shared with English
_TAGS = r"(?:</?(?:a|b|i|em|strong|span|mark)\b[^>]*>)*"
_WRAP = re.compile(
    r"(?P<code><pre.*?</pre>)"
    rf"|(?<={_STOP}){_TAGS} *\n *"
    rf"|\n *(?={_TAGS}{_STOP})"
    rf"|(?<={_LETTER}){_TAGS} *\n *(?={_TAGS}(?:{_LETTER}|{_MARK}))"
    rf"|(?<={_MARK}){_TAGS} *\n *(?={_TAGS}{_LETTER})",
    re.DOTALL,
)


class JoinWrappedLines(Postprocessor):
    def run(self, text: str) -> str:
        return _WRAP.sub(lambda wrap: wrap["code"] or wrap[0].rstrip(), text)
