"""The advice under a miss that is small enough for float32 to explain. It decides no verdict."""

from math import floor, inf, log10

import numpy as np

from nnspec.claims.evidence import AllRows, Evidence, OneRow, Scores
from nnspec.claims.expectations import MET, Expectation, Within, judge, largest_error
from nnspec.claims.tolerance import FUNCTIONS_SHARE, LOOSEST
from nnspec.engine.network import Trace
from nnspec.words import number

# Where huge terms cancel, float32 explains any miss. A tolerance is then bad advice.
_LARGEST_SHARE_EXCUSED = 1e-3


def float32_hint(evidence: Evidence) -> str | None:
    """If float32 explains every miss that is kept, the `tolerance` under which all numbers pass."""
    if not isinstance(evidence, OneRow | AllRows | Scores):
        return None  # one counterexample does not tell what a whole box needs
    misses = [
        (expectation, row.trace)
        for row in evidence.rows
        if not row.holds
        for expectation in row.expected
        if judge((expectation,), row.trace)[0] != MET
    ]
    if not misses or not all(_is_explained(*miss) for miss in misses):
        return None
    if isinstance(evidence, OneRow):
        error = largest_error(evidence.rows[0].expected, evidence.rows[0].trace)
    else:
        error = evidence.largest_error
    if not 0 < error < inf:
        return None
    # The next power of ten, with a little room, since a tolerance's own end does not pass.
    tolerance = number(10.0 ** (floor(log10(1.01 * error)) + 1))
    return f"float32 could explain so small a miss; to allow for it, write tolerance: {tolerance}"


def _is_explained(expectation: Expectation, trace: Trace) -> bool:
    if not isinstance(expectation, Within) or expectation.target is None or not trace.finite[0]:
        return False
    size = abs(expectation.target)
    if trace.network is None:
        float32_error = FUNCTIONS_SHARE * size
    else:
        _, layer, position = expectation.unit
        float32_error = trace.float32_error_in(layer)[0, position]
    most = max(LOOSEST, _LARGEST_SHARE_EXCUSED * size)
    miss = abs(expectation.got(trace, 0) - expectation.target)
    return bool(miss <= expectation.tolerance + np.fmin(float32_error, most))
