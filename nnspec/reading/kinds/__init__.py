"""A module for each key of `keys.KINDS`, with `read(node, scope)` and `write(spec, claims)`."""

from importlib import import_module
from types import ModuleType


def module_of(key: str) -> ModuleType:
    """It is loaded only for a spec that has the key: most need neither the prover nor the table readers."""
    return import_module(f"{__name__}.{key}")
