"""The words of pages, in the reader's language. Each YAML file here holds those of one subject."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml

from nnspec.words import Text


@cache
def all_labels() -> dict[str, Text]:
    source = "\n".join(path.read_text(encoding="utf-8") for path in Path(__file__).parent.glob("*.yaml"))
    return {key: Text(texts) for key, texts in yaml.load(source, yaml.CBaseLoader).items()}


@dataclass(frozen=True)
class Labels:
    """`say("layer", n=2)` is "Layer 2". A language that has no labels gets the English."""

    language: str

    def __call__(self, key: str, **values: str | int) -> str:
        shown = {name: f"{value:,}" if isinstance(value, int) else value for name, value in values.items()}
        return self.template(key).format(**shown)

    def activation(self, name: str) -> str:
        """Most activations keep their English name in every language."""
        return self(name) if name in all_labels() else name

    def template(self, key: str) -> str:
        return self.text(all_labels()[key])

    def text(self, text: Text) -> str:
        return text.into(self.language.lower().replace("_", "-"))


ENGLISH = Labels("en")
