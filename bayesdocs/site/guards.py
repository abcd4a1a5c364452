"""What a page's Python runs under: a failure gets the author's line, and no result can go stale."""

import _thread
import os
import sys
import threading
import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

from ..present.answers import Unsuitable
from .model import LessonError

FILENAME = "<lesson>"
SECONDS_PER_PAGE = 60
_data_folder: ContextVar[Path | None] = ContextVar("data_folder", default=None)


@contextmanager
def blame(line: int) -> Iterator[None]:
    """Report any failure at the deepest line of the lesson that it came through."""
    try:
        yield
    except (Unsuitable, Interrupted):
        raise
    except LessonError as error:
        raise LessonError(error.line, _one_line(error.message, error)) from None
    except (Exception, SystemExit, KeyboardInterrupt) as error:
        frames = traceback.walk_tb(error.__traceback__)
        lines = [number for frame, number in frames if frame.f_code.co_filename == FILENAME]
        line, reason = lines[-1] if lines else line, f"{type(error).__name__}: {error}"
        if isinstance(error, KeyboardInterrupt):
            raise Interrupted(line) from None
        if isinstance(error, SyntaxError) and error.filename == FILENAME:
            line, reason = error.lineno or line, f"SyntaxError: {error.msg}"
        if isinstance(error, SystemExit):
            reason = "a block must not exit"
        raise LessonError(line, _one_line(reason, error)) from None


def _one_line(reason: str, error: BaseException) -> str:
    return " ".join(" ".join([reason.removesuffix(": "), *getattr(error, "__notes__", [])]).split())


class Interrupted(KeyboardInterrupt):
    """Ctrl-C or the time limit, with the line that was running."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    expired = threading.Event()

    def expire() -> None:
        expired.set()
        _thread.interrupt_main()

    timer = threading.Timer(seconds, expire)
    timer.start()
    try:
        yield
    except KeyboardInterrupt as stop:
        if not expired.is_set():
            raise
        line = stop.args[0] if stop.args else 1
        raise LessonError(line, f"stopped: still running after {seconds:g} seconds") from None
    finally:
        timer.cancel()


@contextmanager
def warnings_as_faults() -> Iterator[None]:
    """A warning would be printed once, with no file name, and never again once cached."""
    with warnings.catch_warnings():
        warnings.filterwarnings("error", category=RuntimeWarning, module="__main__")
        yield


@contextmanager
def reading_only(data: Path) -> Iterator[None]:
    """Refuse the course's other files, since the cache would not notice a change to them."""
    _listen_for_files()
    token = _data_folder.set(data.resolve())
    try:
        yield
    finally:
        _data_folder.reset(token)


@cache  # Python cannot remove a hook, so it is added once
def _listen_for_files() -> None:
    def check(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and (data := _data_folder.get()):
            name, mode, _ = arguments
            # Libraries open their own files by full path, and os.open gives no mode.
            is_own = mode and isinstance(name, str | Path) and not os.path.isabs(name)
            if is_own and not Path(name).resolve().is_relative_to(data):
                raise PermissionError(
                    f"keep {name} in {os.path.relpath(data)}, so that a change to it is noticed"
                )

    sys.addaudithook(check)
