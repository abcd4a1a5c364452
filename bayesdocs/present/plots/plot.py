"""A figure as plain data, and what can be added to any figure."""

from __future__ import annotations

import sys
from dataclasses import dataclass, field, replace
from importlib import import_module
from typing import Any, Unpack

from ..text import Blank, as_text, between, blank, settle, words
from .axes import Axes, Axis, floats
from .looks import DARK, GREY, INK, PAPER, SERIES
from .notebook import for_plotly, mimebundle

# The site's Plotly bundle would silently draw any other type as a scatter.
TRACE_TYPES = ("scatter", "bar")

Part = dict[str, Any] | Blank


@dataclass(frozen=True, eq=False, repr=False)
class Plot:
    """A figure. Methods return a new one, and `first + second` draws both on the same axes.

    A mark with `answer=True` is left off the handout, and hidden until the reader has guessed.

    >>> from bayesdocs.present.plots import lines
    >>> lines([1, 2], [5, 3], x="Day").level(4, "Target")
    <Plot: A line goes from 5 at 1 to 3 at 2. A horizontal line at 4: Target.>
    """

    traces: tuple[Part, ...]
    x: Axis
    y: Axis
    sentences: tuple[Any, ...]
    height: int = 300
    shapes: tuple[Part, ...] = field(default=(), kw_only=True)
    notes: tuple[Part, ...] = field(default=(), kw_only=True)

    def __post_init__(self) -> None:
        for trace in map(_content, self.traces):
            if trace.get("type") not in TRACE_TYPES:
                raise ValueError(f"a trace must be a scatter or a bar, not {trace.get('type')!r}")

    @property
    def spec(self) -> dict[str, Any]:
        """Plotly's `data` and `layout`, the `height` in pixels and a `description` in words."""
        layout = {
            "xaxis": {"showgrid": False, "showline": True, "ticks": "outside"} | self.x.layout,
            "yaxis": {"ticks": ""} | self.y.layout,
            "shapes": list(self.shapes),
            "annotations": list(self.notes),
            "font": {"color": INK},
            "paper_bgcolor": PAPER,
            "plot_bgcolor": PAPER,
            "meta": {"dark": DARK},
        }
        return {
            "data": list(map(self._kept, self.traces)),
            "layout": layout,
            "height": self.height,
            "description": joined(self.sentences, " "),
        }

    def _kept(self, trace: Part) -> Part:
        axes = {"x": self.x, "y": self.y}
        part = _content(trace)
        points = {name: axis.kept(part[name]) for name, axis in axes.items() if name in part}
        return hidden_if(isinstance(trace, Blank), part | points)

    def axes(self, **axes: Unpack[Axes]) -> Plot:
        """Set the titles `x` and `y`, and the fixed ranges `x_range` and `y_range`."""
        if unknown := axes.keys() - Axes.__annotations__:
            raise TypeError(f"a plot has no keyword {min(unknown)!r}")
        return replace(
            self,
            x=self.x.with_keywords(axes.get("x"), axes.get("x_range", self.x.fixed)),
            y=self.y.with_keywords(axes.get("y"), axes.get("y_range", self.y.fixed)),
        )

    def mark(self, x: Any, label: Any = "", *, answer: bool = False) -> Plot:
        """Add a vertical line."""
        place = {"x0": floats(x), "x1": floats(x), "yref": "paper", "y0": 0, "y1": 1}
        said = words("A vertical line at {}", _secret(self.x.said(x), answer, label))
        return replace(self, x=self.x.holding(x))._rule("mark", place, said, label, answer)

    def level(self, y: Any, label: Any = "", *, answer: bool = False) -> Plot:
        """Add a horizontal line."""
        place = {"xref": "paper", "x0": 0, "x1": 1, "y0": floats(y), "y1": floats(y)}
        said = words("A horizontal line at {}", _secret(self.y.said(y), answer, label))
        return replace(self, y=self.y.holding(y))._rule("level", place, said, label, answer)

    def span(self, low: Any, high: Any, label: Any = "", *, answer: bool = False) -> Plot:
        """Add a bracket over an interval."""
        lane = 0.96 - 0.1 * sum(_content(shape)["name"] == "span" for shape in self.shapes)
        place = {"x0": floats(low), "x1": floats(high), "yref": "paper", "y0": lane, "y1": lane}
        ends = between(self.x.said(low), self.x.said(high))
        said = words("A bracket from {}", _secret(ends, answer, label))
        taller = replace(self, x=self.x.holding(low, high), height=self.height + 28)
        return taller._rule("span", place, said, label, answer)

    def point(self, x: Any, y: Any, label: Any = "", *, answer: bool = False) -> Plot:
        """Add a dot."""
        dot: dict[str, Any] = {"type": "scatter", "mode": "markers"}
        dot |= {"x": [floats(x)], "y": [floats(y)]}
        dot |= {"marker": {"color": INK, "size": 8}, "cliponaxis": False, "showlegend": False}
        place = (_secret(at, answer, label) for at in (self.x.said(x), self.y.said(y)))
        said = words("A point at ({}, {})", *place)
        notes = () if as_text(label) == "" else (hidden_if(answer, note("point", x, y, label)),)
        return replace(
            self,
            traces=(*self.traces, hidden_if(answer, dot)),
            notes=self.notes + notes,
            x=self.x.holding(x),
            y=self.y.holding(y),
            sentences=(*self.sentences, _labelled(said, label, answer)),
        )

    def _rule(self, kind: str, place: dict[str, Any], said: Any, label: Any, answer: bool) -> Plot:
        shape = {"type": "line", "name": kind, "label": {"text": as_text(label)}} | place
        shape["line"] = {"color": INK if kind == "span" else GREY, "width": 1.2}
        return replace(
            self,
            shapes=(*self.shapes, hidden_if(answer, shape)),
            sentences=(*self.sentences, _labelled(said, label, answer)),
        )

    def __add__(self, other: Plot) -> Plot:
        taken = [_colour(trace) for trace in self.traces]
        used = taken + [_colour(trace) for trace in other.traces]
        spare = [look for look in SERIES if look.colour not in used]
        groups = {settle(p["name"]): p for p in map(_content, self.traces) if _is_group(p)}
        added = []
        for trace in other.traces:
            part = _content(trace)
            is_named_line = part.get("name") and "line" in part and _colour(part)
            if is_named_line and (group := groups.get(settle(part["name"]))):
                line = part["line"] | {"color": _colour(group), "dash": "solid"}
                part = part | {"line": line, "showlegend": False}  # the key already names it
            elif is_named_line and _colour(part) in taken and spare:
                part = part | {"line": spare.pop(0).line}
            added.append(hidden_if(isinstance(trace, Blank), part))
        return Plot(
            (*self.traces, *added),
            self.x + other.x,
            self.y + other.y,
            self.sentences + other.sentences,
            max(self.height, other.height),
            shapes=self.shapes + other.shapes,
            notes=self.notes + other.notes,
        )

    def to_plotly(self) -> Any:
        """The figure as a `plotly.graph_objects.Figure`, to change or save."""
        from plotly.graph_objects import Figure

        return Figure(for_plotly(self.spec))

    def show(self) -> None:
        """Show the figure: in a notebook under the cell, and otherwise in a browser."""
        if "ipykernel" in sys.modules:
            import_module("IPython.display").display(self)
        else:
            self.to_plotly().show()

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        return mimebundle(self.spec)

    def __repr__(self) -> str:
        return f"<Plot: {settle(joined(self.sentences, ' '))}>"


def note(kind: str, x: Any, y: Any, label: Any) -> dict[str, Any]:
    """A label for a place. The browser moves it clear of the curves and of other labels."""
    place = {"x": floats(x), "y": floats(y), "yanchor": "bottom", "showarrow": False}
    return {"name": kind, "text": as_text(label)} | place


def hidden_if(answer: bool, part: dict[str, Any]) -> Part:
    return Blank(part) if answer else part


def joined(pieces: Any, gap: str) -> Any:
    return words(gap.join(["{}"] * len(pieces)), *pieces)


def _content(part: Part) -> dict[str, Any]:
    content: dict[str, Any] = part.content if isinstance(part, Blank) else part
    return content


def _colour(trace: Part) -> Any:
    """The colour that a series claims for itself. A band, say, shares that of its line."""
    part = _content(trace)
    if part.get("meta") in ("band", "faint", "trail", "top", "side"):
        return None
    paint = "marker" if part["type"] == "bar" or _is_group(part) else "line"
    return part.get(paint, {}).get("color")


def _is_group(trace: dict[str, Any]) -> bool:
    return trace.get("meta") == "points" and trace["name"] != ""


def _secret(value: Any, answer: bool, label: Any = "") -> Any:
    """The description must not read out a place whose label the handout leaves blank."""
    has_blank = settle(as_text(label), hide=True) != settle(as_text(label))
    return blank(value) if answer or has_blank else value


def _labelled(said: Any, label: Any, answer: bool) -> Any:
    return (
        words("{}.", said)
        if as_text(label) == ""
        else words("{}: {}.", said, _secret(label, answer))
    )
