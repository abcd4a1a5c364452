"""A figure in a notebook, where Plotly draws the labels that the site places itself."""

import html
import math
from typing import Any

import numpy as np

from ...subscripts import subscripted
from ..text import settle

SPEC_TYPE = "application/vnd.bayesdocs.plot+json"
PLOTLY_TYPE = "application/vnd.plotly.v1+json"


def mimebundle(spec: dict[str, Any]) -> dict[str, Any]:
    """The figure for a notebook's own Plotly, for the site's, and in words."""
    plain = _as_json(settle(spec))
    return {SPEC_TYPE: plain, PLOTLY_TYPE: for_plotly(spec), "text/plain": plain["description"]}


def for_plotly(spec: dict[str, Any]) -> dict[str, Any]:
    plain = _as_markup(_as_json(settle(spec)))
    layout = plain["layout"] | {
        "height": plain["height"] + 60,
        "template": {},
        "showlegend": True,
        "legend": {"orientation": "h", "y": 1, "yanchor": "bottom"},
        "margin": {"l": 60, "r": 20, "t": 40, "b": 50},
    }
    for name in ("x", "y"):
        axis = layout[f"{name}axis"]
        axis |= {"fixedrange": False, "automargin": True}
        if axis.get("type") == "log":  # where Plotly places annotations by their logarithms
            for note in layout["annotations"]:
                note[name] = math.log10(note[name]) if note[name] > 0 else None
    return {"data": plain["data"], "layout": layout}


def _as_json(tree: Any) -> Any:
    match tree:
        case dict():
            return {key: _as_json(item) for key, item in tree.items()}
        case np.ndarray() | np.generic():
            return _as_json(tree.tolist())
        case list():
            return [_as_json(item) for item in tree]
    return None if isinstance(tree, float) and not math.isfinite(tree) else tree


def _as_markup(tree: Any) -> Any:
    """Plotly reads a label as HTML. Keep it as text, but for a subscript such as that of H_A."""
    match tree:
        case dict():
            return {key: _as_markup(item) for key, item in tree.items()}
        case list():
            return [_as_markup(item) for item in tree]
        case str():
            return subscripted(html.escape(tree, quote=False))
    return tree
