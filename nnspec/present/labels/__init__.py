"""The words of pages, in the reader's language. Each YAML file here has one subject."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml

from nnspec.words import Text


@cache
def all_labels() -> dict[str, Text]:
    files = Path(__file__).parent.glob("*.yaml")
    source = "\n".join(file.read_text(encoding="utf-8") for file in files)
    translations = yaml.load(source, yaml.CBaseLoader)
    return {key: Text(texts) for key, texts in translations.items()}


@dataclass(frozen=True)
class Labels:
    """`say("layer", n=2)` is "Layer 2". A language that has no labels gets the English."""

    language: str

    def __call__(self, key: str, **values: str | int) -> str:
        shown = {name: _with_commas(value) for name, value in values.items()}
        return self.template(key).format(**shown)

    def activation(self, name: str) -> str:
        """Most activations keep their English name in every language."""
        return self(name) if name in all_labels() else name

    def template(self, key: str) -> str:
        return self.text(all_labels()[key])

    def text(self, text: Text) -> str:
        return text.into(self.language.lower().replace("_", "-"))


def _with_commas(value: str | int) -> str:
    return f"{value:,}" if isinstance(value, int) else value


ENGLISH = Labels("en")
