"""The known change to a network under which all rows of its spec would hold.

It words a hint, and decides no verdict. Only a failure pays for it, and only once for each spec.
"""

from collections.abc import Iterable, Iterator
from weakref import WeakKeyDictionary

import numpy as np

from nnspec.claims.cases import Case, outcome_in
from nnspec.claims.claim import Block, Claim, Result, Verdict
from nnspec.claims.evidence import AllRows, OneRow, Scores
from nnspec.claims.expectations import MET, Within, judge
from nnspec.claims.logic import Logic
from nnspec.engine.activations import Array
from nnspec.engine.layer import count_weights
from nnspec.engine.network import Network, Trace
from nnspec.errors import SpecError
from nnspec.mistakes.catalogue import CATALOGUE, words
from nnspec.mistakes.changes import Change, changes
from nnspec.spec import Spec

# Past these limits, the search and a second reading of all rows would delay the failure.
MAX_LAYERS = 12
MAX_WEIGHTS = 1_000_000
MAX_FILE_BYTES = 10 << 20
MAX_LOGIC_INPUTS = 16

# A change does not meet so many different numbers by chance. It often meets classes, or 0 and 1.
_TELLING_NUMBERS = 3

_HINTS: WeakKeyDictionary[Spec, str | None] = WeakKeyDictionary()


def change_hint(spec: Spec, result: Result) -> str | None:
    """The line for a result that is refuted by its rows, if a change explains every row."""
    if spec.exercise:  # the hint would tell how to solve it
        return None
    if result.claim.fails or result.verdict is not Verdict.REFUTED:
        return None
    if not isinstance(result.evidence, OneRow | AllRows | Scores):
        return None
    if spec not in _HINTS:
        _HINTS[spec] = _hint(spec, result)
    return _HINTS[spec]


def first_change_hint(spec: Spec, results: Iterable[Result]) -> str | None:
    """For a report of many results, which needs the line only once."""
    hints = (change_hint(spec, result) for result in results)
    return next(filter(None, hints), None)


def _hint(spec: Spec, result: Result) -> str | None:
    network = spec.model
    if not isinstance(network, Network):
        return None
    claims = [claim for claim in spec.claims if not claim.fails]
    try:
        fitting = [] if _is_too_large(spec, network) else _explanations(claims, network, result)
        if not fitting:
            return None
        may_be_chance = not _expects_telling_numbers(claims)
    except (SpecError, OSError):  # a file's own test reports that
        return None
    if may_be_chance and len({change.mistake.name for change in fitting}) > 1:
        return None
    commonest = fitting[0]
    what = commonest.mistake.say("hint") + _where(commonest, len(network.layers))
    doubt = ", though that may be chance" if may_be_chance else ""
    return f"hint: every row would hold {what}{doubt}"


def _expects_telling_numbers(claims: list[Claim]) -> bool:
    numbers: set[float] = set()
    for claim in claims:
        for block in claim.blocks():
            for one in block.expected:
                if isinstance(one, Within) and one.target is not None:
                    numbers.update(np.unique(one.target).tolist())
            if len(numbers) >= _TELLING_NUMBERS:
                return True
    return False


def _is_too_large(spec: Spec, network: Network) -> bool:
    weights = count_weights(network.layers)
    file_bytes = sum(file.stat().st_size for file in spec.files if file.is_file())
    has_logic = any(isinstance(claim, Logic) for claim in spec.claims)
    return (
        len(network.layers) > MAX_LAYERS
        or weights > MAX_WEIGHTS
        or file_bytes > MAX_FILE_BYTES
        or (has_logic and len(spec.inputs) > MAX_LOGIC_INPUTS)
    )


def _explanations(claims: list[Claim], network: Network, result: Result) -> list[Change]:
    """The changes that meet every row, the commonest first."""
    with_words = [mistake for mistake in CATALOGUE if "hint" in words()[mistake.name]]
    suspects = list(changes(network, with_words))
    cases = [claim for claim in claims if isinstance(claim, Case)]
    others = [claim for claim in claims if not isinstance(claim, Case)]
    for block in _blocks(result, others, network.block_rows):
        suspects = [change for change in suspects if _meets_block(change, network, block)]
        if not suspects:
            return []
    return [change for change in suspects if _meets_cases(change, network, cases)]


def _blocks(result: Result, claims: list[Claim], most_rows: int) -> Iterator[Block]:
    """The wrong rows that the result kept, which rule out nearly all, and then every row."""
    for row in result.rows:
        yield Block(np.atleast_2d(row.input), row.expected)
    for claim in claims:
        for x, expected in claim.blocks():
            for start in range(0, len(x), most_rows):
                rows = np.arange(start, min(start + most_rows, len(x)))
                yield Block(x[rows], tuple(one.only(rows) for one in expected))


def _meets_block(change: Change, network: Network, block: Block) -> bool:
    trace = _trace(change, network, block.x)
    # One at a time, since the first miss settles it, and there may be hundreds of outputs.
    return all((judge((one,), trace) == MET).all() for one in block.expected)


def _meets_cases(change: Change, network: Network, cases: list[Case]) -> bool:
    """Many cases share a trace, which is far quicker than a block for each."""
    for start in range(0, len(cases), network.block_rows):
        some = cases[start : start + network.block_rows]
        trace = _trace(change, network, np.array([case.input for case in some]))
        if any(outcome_in(trace, row, case.expected) != MET for row, case in enumerate(some)):
            return False
    return True


def _trace(change: Change, network: Network, x: Array) -> Trace:
    """Its floats are taken as they are, like the outputs of a function."""
    passed = change.forward(network, x)
    sums = [z for z, _ in passed]
    activations = [a for _, a in passed]
    no_errors = [np.broadcast_to(0.0, z.shape) for z in sums]
    finite = np.isfinite(np.hstack(sums + activations)).all(axis=1)
    return Trace(x, sums, activations, no_errors, no_errors, np.asarray(finite))


def _where(change: Change, depth: int) -> str:
    """Layers are counted as under the key `layers`, so the inputs are not one."""
    if depth == 1 or change.mistake.name == "no_standardize":
        return ""
    if len(change.layers) == depth:
        return " in every layer"
    noun = "layer" if len(change.layers) == 1 else "layers"
    numbers = ", ".join(str(index + 1) for index in change.layers)
    return f" in {noun} {numbers} of {depth}"
