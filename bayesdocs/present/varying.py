"""The one way to vary a block: run it again, and let `slider` and `pick` answer differently."""

import random
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any


@dataclass
class Run:
    """How one run of a block is to vary, and what it asked for on the way."""

    settings: Mapping[str, float] = field(default_factory=dict)
    symbolic: bool = False
    chance: random.Random | None = None
    controls: list[dict[str, Any]] = field(default_factory=list)
    guess: dict[str, Any] | None = None
    picks: list[str] = field(default_factory=list)


_active: ContextVar[Run | None] = ContextVar("run", default=None)


def active_run() -> Run:
    """The run under way. In plain Python it is a fresh one, so everything takes its default."""
    return _active.get() or Run()


@contextmanager
def running(run: Run) -> Iterator[Run]:
    token = _active.set(run)
    try:
        yield run
    finally:
        _active.reset(token)
