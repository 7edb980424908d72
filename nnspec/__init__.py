"""One YAML file gives a small neural network its tests and its documentation."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nnspec.claims.claim import Result, Row, Verdict
    from nnspec.engine.network import Network, Trace
    from nnspec.errors import SpecError
    from nnspec.reading.specs import load
    from nnspec.spec import Results, Spec

__all__ = ["Network", "Result", "Results", "Row", "Spec", "SpecError", "Trace", "Verdict", "load"]

# Loaded on first use: pytest imports this package in every project, and most need no NumPy.
_HOMES = {
    "claims.claim": ("Result", "Row", "Verdict"),
    "engine.network": ("Network", "Trace"),
    "errors": ("SpecError",),
    "reading.specs": ("load",),
    "spec": ("Results", "Spec"),
}


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"nnspec.{home}"), name)
    raise AttributeError(f"module 'nnspec' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
