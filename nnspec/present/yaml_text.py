"""Plain data as the YAML of a spec."""

from collections.abc import Mapping
from typing import Any, ClassVar

import yaml

from nnspec.words import exact

_NEVER_WRAP = 1 << 30  # a width that no line reaches


class _Dumper(yaml.SafeDumper):
    """A spec's scalars are all text until the schema reads them, so `0.50` needs no quotes."""

    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {}  # type: ignore[misc]


def flow(value: Any, unicode: bool = True) -> str:
    """Text, numbers, lists and mappings on one line. Without `unicode`, the line is ASCII."""
    # It is dumped inside a list, since a lone scalar would get a document's end mark.
    text = yaml.dump(
        [_as_text(value)],
        Dumper=_Dumper,
        default_flow_style=True,
        allow_unicode=unicode,
        sort_keys=False,
        width=_NEVER_WRAP,
    )
    return text.strip().removeprefix("[").removesuffix("]")


def block(keys: Mapping[str, Any]) -> str:
    """A line for each key that has a value, and for each entry of a list such as `cases`."""
    lines = []
    for key, value in keys.items():
        if isinstance(value, list) and value and isinstance(value[0], Mapping):
            lines.append(f"{key}:")
            lines += [f"  - {flow(entry)}" for entry in value]
        elif value:
            lines.append(f"{key}: {flow(value)}")
    return "".join(f"{line}\n" for line in lines)


def _as_text(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {str(key): _as_text(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_as_text, value))
    if isinstance(value, bool):
        return str(value).lower()
    return exact(value) if isinstance(value, float) else str(value)
