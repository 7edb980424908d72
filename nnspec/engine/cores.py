"""Who uses the cores.

BLAS splits each matrix product across threads. That gains little on products as small as ours,
leaves the activations on one core, and crawls when another process is busy. So BLAS is held to one
thread, and whole blocks of rows are shared out instead.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache
from typing import Any

_MAX_THREADS = 8
_FEW_NUMBERS = 1 << 14  # a smaller job ends sooner than threadpoolctl is imported
_holding = threading.Lock()


@cache
def _blas() -> Any:
    from threadpoolctl import ThreadpoolController  # small jobs start faster without it

    return ThreadpoolController().select(user_api="blas")


@contextmanager
def one_blas_thread() -> Iterator[int]:
    """Holds BLAS to one thread. Gives the number that it had, as set by OMP_NUM_THREADS, say."""
    # The limit is process-wide, so only the first caller may set and restore it.
    if not _holding.acquire(blocking=False):
        yield 1
        return
    try:
        allowed = max((library["num_threads"] for library in _blas().info()), default=1)
        with _blas().limit(limits=1):
            yield allowed
    finally:
        _holding.release()


def spare_cores(numbers: int) -> AbstractContextManager[object]:
    """Keeps BLAS off the other cores, which may be parsing a long file or running other tests."""
    if numbers < _FEW_NUMBERS:
        return nullcontext()
    return one_blas_thread()


def share_out(work: Callable[[int], None], jobs: range) -> None:
    """This thread and its helpers each take the next job, until none is left."""
    from concurrent.futures import ThreadPoolExecutor

    waiting = iter(jobs)

    def take_turns() -> None:
        try:
            for job in waiting:
                work(job)
        finally:
            for _ in waiting:
                pass  # after an error or Ctrl-C, this leaves no job for the other threads

    with one_blas_thread() as allowed, ThreadPoolExecutor(_MAX_THREADS) as pool:
        threads = min(allowed, _MAX_THREADS)
        helpers = [pool.submit(take_turns) for _ in range(threads - 1)]
        take_turns()
        for helper in helpers:
            helper.result()
