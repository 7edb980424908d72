"""An expectation as `holds` in playground/forward.js takes it."""

from math import isinf
from typing import Any

import numpy as np

from nnspec.claims.expectations import Expectation, Wins, Within
from nnspec.engine.activations.precise import as_typed
from nnspec.engine.network import Trace


def accepted(expectation: Expectation, trace: Trace | None = None) -> dict[str, Any]:
    """The classes that may win, or the interval in which a unit must lie."""
    if isinstance(expectation, Wins):
        return {"listed": expectation.listed.tolist()}
    allowance = np.max(expectation.float32_allowance(trace)) if trace else 0.0
    return {
        "layer": expectation.unit.layer,
        "position": expectation.unit.position,
        "ends": ends_of(expectation, allowance),
        "closed": bool(expectation.closed),
    }


def ends_of(within: Within, allowance: float = 0.0) -> list[float | None]:
    """The ends as on paper: 0.3 − 0.1 is 0.2. `allowance` is added to a tolerance."""
    ends = [within.low, within.high]
    if within.target is not None:
        target = as_typed(within.target)
        reach = as_typed(within.tolerance + allowance)
        ends = [float(target - reach), float(target + reach)]
    return [finite_or_none(end) for end in ends]


def finite_or_none(value: float) -> float | None:
    """JSON has no infinity."""
    return None if isinf(value) else float(value)
