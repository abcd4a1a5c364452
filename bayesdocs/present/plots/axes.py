"""An axis: its title, and a range that holds everything drawn on it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any, TypedDict

import numpy as np

from ...inference.models.columns import require_same_order
from ..live.graph import with_gaps
from ..live.trace import Symbol, apply, current
from ..text import as_text
from .looks import GREY, GRID

ROOMY = (0.05, 0.05)
HIDDEN = {"visible": False}
# A range may be this many times narrower than its points before their rounding nears a pixel.
MOST_ZOOM = 100


class Axes(TypedDict, total=False):
    """The keywords of every builder: axis titles, and ranges that never refit."""

    x: Any
    y: Any
    x_range: tuple[Any, Any]
    y_range: tuple[Any, Any]


@dataclass(frozen=True, eq=False)
class Axis:
    title: Any = ""
    low: Any = np.inf
    high: Any = -np.inf
    margins: tuple[float, float] = (0, 0)
    """Room to leave at each end, as shares of the range."""
    fixed: tuple[Any, Any] | None = None
    options: dict[str, Any] = field(default_factory=dict)

    def holding(self, *values: Any) -> Axis:
        """The axis widened to hold these numbers, or rows of numbers, where they are finite."""
        row = apply("join", *map(floats, values))
        shown = np.isfinite(row) & (row > 0) if self.is_log else np.isfinite(row)
        low = np.min(apply("join", np.where(shown, row, np.inf), self.low))
        high = np.max(apply("join", np.where(shown, row, -np.inf), self.high))
        return replace(self, low=low, high=high)

    def __add__(self, other: Axis) -> Axis:
        scale, rest = (other, self) if other.is_log else (self, other)
        fixed = self.fixed or other.fixed
        if scale.is_log and fixed and current(floats(fixed[0])) <= 0:
            raise ValueError("one plot has a log axis, and the other's range reaches 0 or below")
        both = scale.holding(rest.low, rest.high)
        return replace(both, title=self.title or other.title, fixed=fixed)

    def with_keywords(self, title: Any, fixed: tuple[Any, Any] | None) -> Axis:
        if fixed is not None:
            low, high = (current(floats(end)) for end in fixed)
            if not (0 if self.is_log else -np.inf) < low < high < np.inf:
                raise ValueError(f"a range must run from low to high, not from {low} to {high}")
        return replace(self, title=self.title if title is None else as_text(title), fixed=fixed)

    def kept(self, points: Any) -> Any:
        """An array is stored rounded, so where that would show, its points go in a list."""
        if not (isinstance(points, np.ndarray) and points.ndim == 1 and points.dtype.kind == "f"):
            return points
        finite = points[np.isfinite(points)]
        would_show = self.is_log or (self.fixed and finite.size and self._magnifies(finite))
        return with_gaps(points) if would_show else points

    def _magnifies(self, points: Any) -> bool:
        low, high = self.range
        is_movable = Symbol in (type(low), type(high))
        return is_movable or bool(np.ptp(points) > MOST_ZOOM * (high - low))

    def said(self, value: Any) -> Any:
        """A place on this axis, for a description."""
        if self.options.get("type") != "date" or isinstance(value, Symbol):
            return value
        if not np.isfinite(floats(value)):
            return value
        moment = np.datetime64(round(floats(value)), "ms").item()
        time = f", {moment:%H:%M}" if moment.hour or moment.minute else ""
        return f"{moment.day} {moment:%b %Y}{time}"

    @property
    def is_log(self) -> bool:
        return self.options.get("type") == "log"

    @property
    def layout(self) -> dict[str, Any]:
        """Plotly's axis. The browser takes `fixedrange` to mean that it may not refit."""
        return {
            "title": {"text": self.title},
            "range": self.range,
            "fixedrange": self.fixed is not None,
            "zeroline": False,
            "color": GREY,
            "gridcolor": GRID,
        } | self.options

    @property
    def range(self) -> list[Any]:
        low, high = map(floats, self.fixed or (self.low, self.high))
        empty = low > high
        low, high = np.where(empty, 1 * self.is_log, low), np.where(empty, 10**self.is_log, high)
        if self.is_log:
            low, high = np.log10(low), np.log10(high)
        if self.fixed:
            return [low + 0, high + 0]
        # A lone value gets room on each side that has a margin.
        lone = np.where(high > low, 0, 1)
        before, after = self.margins
        room = high - low
        return [low - before * room - lone * (before > 0), high + after * room + lone]


def floats(values: Any) -> Any:
    """A number or a row of numbers as floats, whether they are fractions, lists or symbols."""
    if isinstance(values, Symbol):
        return values
    if isinstance(values, list | tuple) and any(isinstance(x, Symbol) for x in values):
        return apply("join", *values)
    if are_dates(values):
        return np.asarray(values, dtype="datetime64[ms]").astype(float)[()]
    try:
        return np.asarray(values, dtype=float)[()]
    except (TypeError, ValueError):
        raise TypeError(f"a plot needs numbers or dates here, not {values!r:.60}") from None


def are_dates(values: Any) -> bool:
    """Dates from Python, NumPy or pandas. They are plotted as milliseconds since 1970."""
    first = values[0] if isinstance(values, list | tuple) and values else values
    if isinstance(first, Symbol):
        return False
    row = np.ravel(first)
    return row.dtype.kind == "M" or (row.size > 0 and isinstance(row[0], date))


def scale_for(values: Any, log: bool = False) -> dict[str, str]:
    return {"type": "date"} if are_dates(values) else {"type": "log"} if log else {}


def paired(xs: Any, ys: Any, what: str) -> tuple[Any, Any]:
    require_same_order(xs, ys)
    x, y = floats(xs), floats(ys)
    if np.ndim(y) != 1 or np.shape(x) != np.shape(y):
        raise ValueError(f"{what} needs as many xs as ys, not {np.size(x)} and {np.size(y)}")
    return x, y


def named_rows(names: list[Any]) -> Axis:
    """An axis with a name at 0, −1, −2 and so on."""
    ticks = {"tickvals": -np.arange(len(names)), "ticktext": list(map(as_text, names))}
    return Axis(fixed=(0.4 - len(names), 0.6), options=ticks)


def count_of(row: Any) -> Any:
    """The length of a row, which a slider may set."""
    return np.sum(np.equal(row, row))


def positions(row: Any) -> Any:
    """1, 2, 3… for each value of a row, whose length a slider may set."""
    return np.cumsum(np.equal(row, row))
