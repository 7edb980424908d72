"""Runs a student's code so that it cannot print, wait for a key, exit or run for ever."""

import builtins
import ctypes
import io
import os
import random
import sys
import threading
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import MagicMock, patch

import numpy as np

from nnspec.diagnosis.answer_forms import Parts
from nnspec.user_code import describe_frames

_STOP_ATTEMPTS = 20  # more than one, in case of a bare `except:`


class Run(NamedTuple):
    """What came of one call."""

    parts: Parts
    returned: Any = None
    error: BaseException | None = None
    changed: tuple[str, ...] = ()  # the arguments that the function wrote into
    made_nan: bool = False


class StuckError(Exception):
    """The code ran out of time. The message is the line that it had reached."""


class _HerThread(threading.Thread):
    """The student's code runs in no other."""


@contextmanager
def quiet() -> Iterator[None]:
    """Meanwhile, no output, warning or plot shows, `input()` gets Enter, and files are spared."""
    with ExitStack() as stack:
        nowhere = stack.enter_context(Path(os.devnull).open("w", encoding="utf-8"))
        stack.enter_context(
            patch.multiple(sys, stdout=nowhere, stderr=nowhere, stdin=io.StringIO())
        )
        stack.enter_context(patch("builtins.input", lambda prompt="": ""))
        stack.enter_context(patch("os._exit", sys.exit))
        for module in (builtins, io):
            stack.enter_context(patch.object(module, "open", partial(_open_sparing, module.open)))
        stack.enter_context(warnings.catch_warnings(action="ignore"))
        stack.callback(np.random.set_state, np.random.get_state())  # noqa: NPY002
        stack.callback(random.setstate, random.getstate())
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            stack.enter_context(patch.object(pyplot, "show", lambda *arguments, **keywords: None))
            stack.callback(_close_figures, pyplot, set(pyplot.get_fignums()))
        yield


@contextmanager
def plots_optional() -> Iterator[None]:
    """Where Matplotlib is not installed, a script's plots do nothing, and so cannot stop it."""
    if "matplotlib" in sys.modules or find_spec("matplotlib"):
        yield
        return
    matplotlib = MagicMock()
    matplotlib.pyplot.subplots.return_value = MagicMock(), MagicMock()
    stand_ins = {"matplotlib": matplotlib, "matplotlib.pyplot": matplotlib.pyplot}
    sys.modules.update(stand_ins)
    try:
        yield
    finally:
        for name in stand_ins:
            sys.modules.pop(name, None)


def _open_sparing(
    real_open: Callable[..., Any], file: Any, mode: str = "r", *arguments: Any, **keywords: Any
) -> Any:
    """Her code is stopped halfway or gets random numbers, so it must not overwrite results.

    Other threads write as usual. That also holds later, in a module such as `tarfile` that was
    imported meanwhile and has kept this function.
    """
    is_hers = isinstance(threading.current_thread(), _HerThread)
    writes = is_hers and not set(mode).isdisjoint("wa+")
    if writes and not isinstance(file, int) and os.path.isfile(file):  # noqa: PTH113 (or bytes)
        file = os.devnull
    return real_open(file, mode, *arguments, **keywords)


def _close_figures(pyplot: Any, older: set[int]) -> None:
    for figure in set(pyplot.get_fignums()) - older:
        pyplot.close(figure)


def within(seconds: float, work: Callable[[], Any]) -> tuple[Any, BaseException | None]:
    """What `work` returns, or else what it raises. It gets a thread, as Windows has no alarm."""
    ended: list[tuple[Any, BaseException | None]] = []

    def attempt() -> None:
        try:
            ended.append((work(), None))
        except BaseException as error:
            ended.append((None, error))

    thread = _HerThread(target=attempt, daemon=True)
    thread.start()
    try:
        thread.join(min(seconds, threading.TIMEOUT_MAX))
        if ended:
            return ended[0]
        innermost = sys._current_frames().get(thread.ident or 0)
        frames = reversed(list(traceback.walk_stack(innermost)))
        return None, StuckError("\n".join(describe_frames(frames)))
    finally:
        if not ended:
            _stop(thread)


def _stop(thread: threading.Thread) -> None:
    raise_in_thread = ctypes.pythonapi.PyThreadState_SetAsyncExc
    for _ in range(_STOP_ATTEMPTS):
        if thread.is_alive():
            raise_in_thread(ctypes.c_ulong(thread.ident or 0), ctypes.py_object(SystemExit))
            thread.join(0.01)
