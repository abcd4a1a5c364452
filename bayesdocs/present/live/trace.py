"""Symbols: stand-ins for a slider's value that remember what is computed from them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, NoReturn

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

# The browser has a function for each of these names, in web/graph/ or web/entries/special.ts.
ARITHMETIC = frozenset(
    """add subtract multiply divide floor_divide remainder power negative positive absolute sign
    square sqrt exp expm1 log log1p log2 log10 sin cos tan tanh sinh cosh arcsinh hypot logaddexp
    floor ceil rint minimum maximum isfinite isinf isnan
    less less_equal greater greater_equal equal not_equal
    logical_and logical_or logical_not""".split()  # noqa: SIM905
)
SPECIAL = frozenset(
    """ndtr ndtri log_ndtr betainc betaincc betaincinv betainccinv gammainc gammaincc gammaincinv
    gammainccinv gammaln betaln psi xlogy xlog1py expit logit stdtr stdtrit""".split()  # noqa: SIM905
)
UFUNCS = ARITHMETIC | SPECIAL
ARRAY_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "where": np.where,
    "sum": np.sum,
    "cumsum": np.cumsum,
    "max": np.max,
    "min": np.min,
    "diff": np.diff,
    "interp": np.interp,
    "linspace": lambda low, high, count: np.linspace(low, high, int(count)),
    "join": lambda *pieces: np.hstack(pieces),
    "take": lambda values, index: np.take(values, np.asarray(index, dtype=int)),
    "slice": lambda values, start, stop: np.asarray(values)[int(start) : int(stop)],
    "tally": lambda bins, count: np.bincount(np.asarray(bins, dtype=int), minlength=int(count)),
}
ON_CONDITIONS = {
    "bitwise_and": np.logical_and,
    "bitwise_or": np.logical_or,
    "invert": np.logical_not,
}
WAY_OUT = "or give the slider a short list, slider(..., over=[...]), which any code can follow"


class NotLive(TypeError):
    """A computation that the browser could not repeat."""

    def __init__(self, what: str, remedy: str) -> None:
        super().__init__(f"{what} cannot follow a slider: {remedy}, {WAY_OUT}")


class Symbol(NDArrayOperatorsMixin):
    """A number or a row of numbers, with the operation that made it and its present value."""

    symbolic = True
    __hash__ = object.__hash__

    def __init__(self, op: str, args: tuple[Any, ...], value: Any, function: Any = None) -> None:
        self.op, self.args, self.value, self.function = op, args, np.asarray(value)[()], function
        self.uses: dict[tuple[Any, ...], Symbol] = {}
        if self.value.ndim > 1:
            raise NotLive("an array of two dimensions", "work on one row at a time")

    @classmethod
    def input(cls, name: str, value: Any) -> Symbol:
        return cls("input", (name,), np.asarray(value, dtype=float))

    @property
    def shape(self) -> tuple[int, ...]:
        return np.shape(self.value)

    @property
    def ndim(self) -> int:
        return len(self.shape)

    def __array_ufunc__(self, ufunc: Any, method: str, *args: Any, **options: Any) -> Any:
        ufunc = ON_CONDITIONS.get(ufunc.__name__, ufunc)
        if isinstance(options.get("out", [None])[0], Symbol):
            del options["out"]  # `x += 1` makes a new symbol, as it makes a new float
        if method != "__call__" or options or ufunc.__name__ not in UFUNCS:
            raise NotLive(ufunc.__name__, "use arithmetic and the common NumPy functions")
        return _record(ufunc.__name__, ufunc, args)

    def __array_function__(self, function: Any, types: Any, args: Any, options: Any) -> Any:
        name = function.__name__
        if name in ("ndim", "shape", "size"):
            return function(self.value)
        if not options:
            if name == "clip":
                return np.minimum(np.maximum(args[0], args[1]), args[2])
            if name in ("stack", "hstack", "concatenate"):
                return apply("join", *args[0])
            if name in ARRAY_FUNCTIONS:
                return apply(name, *args)
        raise NotLive(f"np.{name}", "use where, sum, cumsum, max, min or interp, with no keywords")

    def __len__(self) -> int:
        return len(self.value)

    def __iter__(self) -> Iterator[Any]:
        return iter([self[index] for index in range(len(self))])

    def __getitem__(self, index: Any) -> Any:
        if not isinstance(index, slice):
            return apply("take", self, index)
        if index.step is not None:
            return apply("take", self, np.arange(len(self))[index])
        start, stop = index.start, index.stop
        return apply("slice", self, 0 if start is None else start, 2**31 if stop is None else stop)

    def sum(self) -> Any:
        return apply("sum", self)

    def max(self) -> Any:
        return apply("max", self)

    def min(self) -> Any:
        return apply("min", self)

    def __round__(self, places: int = 0) -> Any:
        return np.rint(self * 10**places) / 10**places

    def __bool__(self) -> NoReturn:
        raise NotLive("`if`, `and`, `min` or `max`", "use np.where, np.minimum or either(...)")

    def __float__(self) -> NoReturn:
        raise NotLive("float() or a `math` function", "use the NumPy function of the same name")

    def __index__(self) -> NoReturn:
        raise NotLive("int(), range() or an index", "use np.floor, up_to(...) or nth(...)")

    def __array__(self, *args: Any, **options: Any) -> NoReturn:
        raise NotLive(
            "np.array, pandas, scipy.stats or a random draw",
            "use np.stack, a column's .to_numpy(), our own distributions, or up_to(draws, n)",
        )

    def __format__(self, spec: str) -> NoReturn:
        raise NotLive("an f-string or str()", 'use words("mean {}", value)')

    def __str__(self) -> NoReturn:
        self.__format__("")

    def __repr__(self) -> str:
        return f"<symbol {self.op}: {self.value}>"


def current(value: Any) -> Any:
    """What a value is now, whether or not it is a symbol."""
    return value.value if isinstance(value, Symbol) else value


def apply(name: str, *args: Any) -> Any:
    """Call one of ARRAY_FUNCTIONS, and record the call if it involves a symbol."""
    if any(isinstance(arg, Symbol) for arg in args):
        return _record(name, ARRAY_FUNCTIONS[name], args)
    return ARRAY_FUNCTIONS[name](*args)


def _record(name: str, function: Callable[..., Any], args: tuple[Any, ...]) -> Symbol:
    """The same operation on the same operands gives the same symbol, and is worked out once."""
    operands = tuple(map(_operand, args))
    key = name, *[id(x) if isinstance(x, Symbol) else (x.shape, x.tobytes()) for x in operands]
    uses = next((x.uses for x in operands if isinstance(x, Symbol)), {})
    if key not in uses:
        # The browser has only floats. The branch that a `where` discards may overflow.
        with np.errstate(all="ignore"):
            value = function(*[np.asarray(current(operand), dtype=float) for operand in operands])
        uses[key] = Symbol(name, operands, value, function)
    return uses[key]


def _operand(arg: Any) -> Any:
    if isinstance(arg, Symbol):
        return arg
    if isinstance(arg, list | tuple) and any(isinstance(item, Symbol) for item in arg):
        return apply("join", *arg)
    return np.array(arg, dtype=float)


def up_to(values: Any, count: Any) -> Any:
    """The first `count` values: `values[:count]` for a count that a slider sets.

    >>> up_to([5, 6, 7], 2).tolist()
    [5, 6]
    """
    return apply("slice", values, 0, count)


def nth(values: Any, position: Any) -> Any:
    """The value at a position, counted from 0: `values[position]` for one that a slider sets.

    >>> int(nth([5, 6, 7], 2))
    7
    """
    return apply("take", values, position)
