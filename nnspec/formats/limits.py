"""How large a network may be, and how much a file may unpack to."""

from pathlib import Path

from nnspec.formats.refusal import Refused

MAX_INPUTS = 1_000_000
MAX_LAYERS = 10_000
MAX_WEIGHTS = 100_000_000

MAX_BYTES = 1 << 30
MAX_ARRAYS = 200_000
MAX_DEPTH = 32  # of containers within containers
FLOAT64_BYTES = 8
CHARACTER_BYTES = 4  # in a NumPy array of text
_MEGABYTE = 1 << 20
# Trained weights hardly compress, so a small file that holds far more is padded or repeats itself.
_MAX_GROWTH = 50
_ALWAYS_ALLOWED_BYTES = 64 * _MEGABYTE


def unpacked_limit(file_size: int) -> int:
    """The most bytes that a file of weights may unpack to."""
    allowed = max(_ALWAYS_ALLOWED_BYTES, _MAX_GROWTH * file_size)
    return min(allowed, MAX_BYTES)


def weights_limit(file_size: int, max_weights: int) -> int:
    """The most weights that may come from a file of this size."""
    return min(max_weights, unpacked_limit(file_size) // FLOAT64_BYTES)


def too_large(limit: int) -> Refused:
    if limit >= MAX_BYTES:
        remedy = "save only what the spec needs, and long data as CSV"
        return Refused(f"it holds more than 1 GB, which is the limit; {remedy}")
    rule = f"A file may hold {_MAX_GROWTH} times its own size, and never more than 1 GB"
    remedy = "save only the weights, in full and without compression"
    return Refused(f"it holds over {limit // _MEGABYTE:,} MB once unpacked. {rule}; {remedy}")


class Budget:
    """Counts what a file unpacks to, before any of it is allocated."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._bytes_left = limit
        self._arrays_left = MAX_ARRAYS

    def spend(self, size: int) -> None:
        """Counts one array of so many bytes."""
        self._bytes_left -= size
        self._arrays_left -= 1
        if self._bytes_left < 0:
            raise too_large(self._limit)
        if self._arrays_left < 0:
            cause = f"it holds more than {MAX_ARRAYS:,} arrays"
            raise Refused(f"{cause}; save only what the spec needs")


def check_size(path: Path) -> None:
    if path.stat().st_size > MAX_BYTES:
        raise too_large(MAX_BYTES)
