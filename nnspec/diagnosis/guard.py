"""Runs a student's code so that it cannot print, wait for a key, end the program or run for ever."""

import ctypes
import os
import sys
import threading
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from io import StringIO
from pathlib import Path
from typing import Any
from unittest.mock import patch

from nnspec.user_code import describe_frames


class StuckError(Exception):
    """The code ran out of time. The message is the line that it had reached."""


@contextmanager
def quiet() -> Iterator[None]:
    """Meanwhile, output and warnings go nowhere, `input()` gets Enter, and no plot is shown."""
    with ExitStack() as stack:
        nowhere = stack.enter_context(Path(os.devnull).open("w", encoding="utf-8"))
        stack.enter_context(patch.multiple(sys, stdout=nowhere, stderr=nowhere, stdin=StringIO()))
        stack.enter_context(patch("builtins.input", lambda prompt="": ""))
        stack.enter_context(patch("os._exit", sys.exit))
        stack.enter_context(warnings.catch_warnings(action="ignore"))
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            stack.enter_context(patch.object(pyplot, "show", lambda *arguments, **keywords: None))
            before = set(pyplot.get_fignums())
            stack.callback(lambda: [pyplot.close(figure) for figure in set(pyplot.get_fignums()) - before])
        yield


def within(seconds: float, work: Callable[[], Any]) -> tuple[Any, BaseException | None]:
    """What `work` returns, or else what it raises. It runs in a thread, as Windows has no alarm signal."""
    ended: list[tuple[Any, BaseException | None]] = []

    def attempt() -> None:
        try:
            ended.append((work(), None))
        except BaseException as error:
            ended.append((None, error))

    thread = threading.Thread(target=attempt, daemon=True)
    thread.start()
    try:
        thread.join(min(seconds, threading.TIMEOUT_MAX))
        frame = sys._current_frames().get(thread.ident or 0)
        if ended:
            return ended[0]
        return None, StuckError("\n".join(describe_frames(reversed(list(traceback.walk_stack(frame))))))
    finally:
        for _ in range(0 if ended else 20):  # more than once, in case of a bare `except:`
            if thread.is_alive():
                stop = ctypes.pythonapi.PyThreadState_SetAsyncExc
                stop(ctypes.c_ulong(thread.ident or 0), ctypes.py_object(SystemExit))
                thread.join(0.01)
