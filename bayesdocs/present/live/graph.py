"""Symbols and wordings as JSON, for web/graph/graph.ts to evaluate."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from ..text import Blank, Either, Number, Phrase, settle
from .trace import SPECIAL, Symbol

# Points that no slider moves are stored to a millionth of their range: far below a pixel.
DRAWN_DIGITS = 5


class Graph:
    """Nodes in working order: ["input", name], ["const", value] or [function, *node numbers]."""

    def __init__(self) -> None:
        self.nodes: list[list[Any]] = []
        self.functions: dict[str, Callable[..., Any]] = {}
        self.constants: dict[int, Any] = {}
        self._numbers: dict[tuple[Any, ...], int] = {}
        self._seen: dict[int, tuple[Any, int]] = {}

    @property
    def needs_special_functions(self) -> bool:
        return any(node[0] in SPECIAL for node in self.nodes)

    def encode(self, tree: Any) -> Any:
        """JSON in which each symbol and live wording is an object whose first key starts with $."""
        match tree:
            case str() | None:
                return tree
            case Symbol():
                return {"$": self._node(tree)}
            case Number(value, style, places) if Symbol in (type(value), type(places)):
                return {"$number": self._node(value), "style": style, "places": self.encode(places)}
            case Number():
                return settle(tree)
            case Phrase(parts):
                pieces = [piece for piece in map(self.encode, parts) if piece != ""]
                fixed = all(isinstance(piece, str) for piece in pieces)
                return "".join(pieces) if fixed else {"$join": pieces}
            case Either(Symbol() as test, yes, no):
                return {"$if": self._node(test), "yes": self.encode(yes), "no": self.encode(no)}
            case Either(test, yes, no):
                return self.encode(yes if test else no)
            case Blank(content):
                return {"$blank": self.encode(content)}
            case dict():
                return {key: self.encode(item) for key, item in tree.items()}
            case list() | tuple():
                return [self.encode(item) for item in tree]
            case np.ndarray() if tree.ndim:
                return _drawn(tree)
        value = float(tree) if isinstance(tree, Fraction) else np.asarray(tree).item()
        return value if math.isfinite(value) else {"$": self._node(value)}

    def needed_for(self, encoded: Any) -> list[int]:
        """The nodes to work out, in order, for something that `encode` gave."""
        needed = set(_references(encoded))
        for number in reversed(range(len(self.nodes))):
            op, *args = self.nodes[number]
            if number in needed and op in self.functions:
                needed.update(args)
        return sorted(needed - self.constants.keys())

    def _node(self, value: Any) -> int:
        # A stack and not recursion: a loop in a lesson can chain thousands of operations.
        pending = [value]
        while pending:
            item = pending[-1]
            args = item.args if isinstance(item, Symbol) and item.op != "input" else ()
            if missing := [arg for arg in args if id(arg) not in self._seen]:
                pending += missing
            elif id(pending.pop()) not in self._seen:
                self._seen[id(item)] = item, self._add(item)
        return self._seen[id(value)][1]

    def _add(self, item: Any) -> int:
        key: tuple[Any, ...]
        if not isinstance(item, Symbol):
            item = np.asarray(item, dtype=float)
            key = ("const", item.ndim, item.tobytes())
        elif item.op == "input":
            key = ("input", *item.args)
        else:
            key = (item.op, *[self._seen[id(arg)][1] for arg in item.args])
            self.functions[item.op] = item.function
        if key in self._numbers:
            return self._numbers[key]
        number = self._numbers[key] = len(self.nodes)
        if isinstance(item, Symbol):
            self.nodes.append(list(key))
        else:
            self.nodes.append(_constant(item))
            self.constants[number] = item.copy()
        return number


def _references(encoded: Any) -> Iterator[int]:
    if isinstance(encoded, dict):
        yield from (encoded[key] for key in ("$", "$number", "$if") if key in encoded)
    if isinstance(encoded, dict | list):
        for item in encoded.values() if isinstance(encoded, dict) else encoded:
            if isinstance(item, dict | list):
                yield from _references(item)


def _constant(array: np.ndarray[Any, Any]) -> list[Any]:
    numbers = [_json_number(x) for x in array.ravel().tolist()]
    return ["const", numbers if array.ndim else numbers[0]]


def _json_number(x: float) -> float | str:
    """JSON has no infinity or NaN: spell them as JavaScript's Number() reads them."""
    if not math.isfinite(x):
        return {"inf": "Infinity", "-inf": "-Infinity", "nan": "NaN"}[str(x)]
    return int(x) if x.is_integer() and abs(x) < 2**53 else x


def _drawn(points: np.ndarray[Any, Any]) -> list[Any]:
    if points.dtype.kind != "f":
        return list(points.tolist())
    finite = np.isfinite(points)
    if finite.any() and (spread := np.ptp(points[finite])) > 1e-290:
        points = points.round(DRAWN_DIGITS - math.floor(math.log10(spread)))
    return with_gaps(points)


def with_gaps(points: np.ndarray[Any, Any]) -> list[Any]:
    """As a list, with None for each point that cannot be drawn."""
    listed: list[Any] = points.tolist()
    return (
        listed if np.isfinite(points).all() else [x if math.isfinite(x) else None for x in listed]
    )
