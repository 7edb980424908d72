"""The switch that puts a page's answers on paper. `assets/answers.css` does the rest."""

from collections.abc import Callable
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.treeprocessors import Treeprocessor

_LABELS = {"en": "Print with answers", "zh": "打印时附上答案", "ko": "정답도 함께 인쇄"}


class AnswersSwitch(Treeprocessor):
    """Puts the switch before the first block that holds an answer."""

    def __init__(self, md: Markdown, language: Callable[[], str]) -> None:
        super().__init__(md)
        self.language = language

    def run(self, root: Element) -> None:
        for position, block in enumerate(root):
            if any(_is_answer(fold_out) for fold_out in block.iter("details")):
                root.insert(position, self._switch())
                return

    def _switch(self) -> Element:
        label = Element("label", {"class": "nn-switch nn-answers", "data-search-exclude": "true"})
        box = SubElement(label, "input", type="checkbox", role="switch", id="nn-print-answers")
        box.tail = _LABELS.get(self.language(), _LABELS["en"])
        return label


def _is_answer(fold_out: Element) -> bool:
    return "success" in fold_out.get("class", "").split()
