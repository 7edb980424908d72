"""The advice under a miss that is small enough for float32 to explain. It decides no verdict."""

from math import floor, inf, log10

import numpy as np

from nnspec.claims.evidence import AllRows, Evidence, OneRow, Row, Scores
from nnspec.claims.expectations import MET, Expectation, Within, judge, largest_error
from nnspec.claims.tolerance import FUNCTIONS_SHARE, LOOSEST
from nnspec.engine.network import Trace
from nnspec.words import number

# Where huge terms cancel, float32 explains any miss. A tolerance is then bad advice.
_LARGEST_SHARE_EXCUSED = 1e-3
_ROOM = 1.01  # a miss as large as the tolerance does not pass


def float32_hint(evidence: Evidence) -> str | None:
    """If float32 explains every miss that is kept, the `tolerance` under which all numbers pass."""
    if not isinstance(evidence, OneRow | AllRows | Scores):
        return None  # one counterexample does not tell what a whole box needs
    misses = [(miss, row.trace) for row in evidence.rows for miss in _misses(row)]
    if not misses or not all(_is_explained(miss, trace) for miss, trace in misses):
        return None
    if isinstance(evidence, OneRow):
        row = evidence.rows[0]
        error = largest_error(row.expected, row.trace)
    else:
        error = evidence.largest_error
    if not 0 < error < inf:
        return None
    next_power_of_ten = 10.0 ** (floor(log10(_ROOM * error)) + 1)
    advice = f"to allow for it, write tolerance: {number(next_power_of_ten)}"
    return f"float32 could explain so small a miss; {advice}"


def _misses(row: Row) -> list[Expectation]:
    if row.holds:
        return []
    return [expected for expected in row.expected if judge((expected,), row.trace)[0] != MET]


def _is_explained(expectation: Expectation, trace: Trace) -> bool:
    if not isinstance(expectation, Within) or expectation.target is None:
        return False
    if not trace.finite[0]:
        return False
    size = abs(expectation.target)
    if trace.network is None:
        float32_error = FUNCTIONS_SHARE * size
    else:
        unit = expectation.unit
        float32_error = trace.float32_error_in(unit.layer)[0, unit.position]
    most_excused = max(LOOSEST, _LARGEST_SHARE_EXCUSED * size)
    excused = np.fmin(float32_error, most_excused)
    miss = abs(expectation.got(trace, 0) - expectation.target)
    return bool(miss <= expectation.tolerance + excused)
