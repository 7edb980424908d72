"""One YAML file gives a small neural network its tests and its documentation."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nnspec.claims.claim import Result, Verdict
    from nnspec.claims.evidence import Row
    from nnspec.diagnosis.diagnose import check_code
    from nnspec.diagnosis.diagnosis import Diagnosis
    from nnspec.engine.network import Network, Trace
    from nnspec.errors import SpecError
    from nnspec.functions.pytest_parameters import tests
    from nnspec.reading.specs import load
    from nnspec.spec import Results, Spec

__all__ = [
    "Diagnosis",
    "Network",
    "Result",
    "Results",
    "Row",
    "Spec",
    "SpecError",
    "Trace",
    "Verdict",
    "check_code",
    "load",
    "tests",
]

# Loaded on first use: pytest imports this package in every project, and most need no NumPy.
_HOMES = {
    "Diagnosis": "diagnosis.diagnosis",
    "Network": "engine.network",
    "Result": "claims.claim",
    "Results": "spec",
    "Row": "claims.evidence",
    "Spec": "spec",
    "SpecError": "errors",
    "Trace": "engine.network",
    "Verdict": "claims.claim",
    "check_code": "diagnosis.diagnose",
    "load": "reading.specs",
    "tests": "functions.pytest_parameters",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'nnspec' has no attribute {name!r}")
    home = import_module(f"nnspec.{_HOMES[name]}")
    return getattr(home, name)


def __dir__() -> list[str]:
    return __all__
