"""Tables whose cells are values, so that they can follow sliders, be blanked or be asked for."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from html import escape
from typing import Any

from ..inference import BayesTable, Discrete, Evidence, worked_update
from ..subscripts import subscripted
from .answers import Input, number
from .text import as_text, blank, settle

LARGEST_DENOMINATOR = 9999


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """Headings, rows that each start with their own heading, and perhaps a row of totals."""

    headers: tuple[Any, ...]
    rows: tuple[tuple[Any, ...], ...]
    total: tuple[Any, ...] | None = None

    def html(self, cell: Callable[[Any], str]) -> str:
        """The table, with `cell(value)` as the HTML of each cell, called in reading order."""
        aligns = [
            "" if all(isinstance(value, str) for value in column) else ' align="right"'
            for column in zip(*self.rows, strict=True)
        ]
        aligns[0] = ""

        def line(values: Sequence[Any], is_head: bool = False) -> str:
            parts = []
            for index, (value, align) in enumerate(zip(values, aligns, strict=True)):
                scope = ' scope="col"' if is_head else "" if index else ' scope="row"'
                tag = "th" if scope and not (isinstance(value, str) and not value) else "td"
                parts.append(f"<{tag}{scope * (tag == 'th')}{align}>{cell(value)}</{tag}>")
            return f"<tr>{''.join(parts)}</tr>"

        head, body = line(self.headers, is_head=True), "".join(map(line, self.rows))
        foot = f"<tfoot>{line(self.total)}</tfoot>" if self.total else ""
        return f'<table class="bd-table"><thead>{head}</thead><tbody>{body}</tbody>{foot}</table>'

    def _repr_html_(self) -> str:
        return self.html(lambda value: subscripted(escape(_shown(value))))

    def __repr__(self) -> str:
        lines = [list(map(_shown, row)) for row in (self.headers, *self.rows, self.total) if row]
        first, *rest = (max(map(len, column)) for column in zip(*lines, strict=True))
        return "\n".join(
            "  ".join([name.ljust(first), *map(str.rjust, cells, rest)]).rstrip()
            for name, *cells in lines
        )


def table(
    headers: Iterable[Any], rows: Iterable[Iterable[Any]], *, total: Iterable[Any] | None = None
) -> Table:
    """A table. The first cell of each row is its heading, and `total` is a whole last row.

    >>> table(["Test", "People"], [["Positive", 108], ["Negative", 892]], total=["All", 1000])
    Test      People
    Positive     108
    Negative     892
    All        1,000
    """
    made = Table(tuple(headers), tuple(map(tuple, rows)), None if total is None else tuple(total))
    if not made.headers or not made.rows:
        raise ValueError("a table needs headers and at least one row")
    for row in (*made.rows, made.headers if made.total is None else made.total):
        if len(row) != len(made.headers):
            raise ValueError(f"a row has {len(row)} cells, for {len(made.headers)} headers")
    return made


def bayes_table(
    prior: Discrete, evidence: Evidence, *, ask: bool = False, heading: str = "Hypothesis"
) -> Table:
    """An update, worked in columns. In an exercise, `ask` has the reader fill in the last two.

    >>> from fractions import Fraction
    >>> from bayesdocs.inference import Likelihood
    >>> coins = Discrete.uniform(["fair", "two-headed"])
    >>> bayes_table(coins, Likelihood({"fair": Fraction(1, 8), "two-headed": 1}))
    Hypothesis  Prior  Likelihood  Product  Posterior
    fair          1/2         1/8     1/16        1/9
    two-headed    1/2           1      1/2        8/9
    Total           1                 9/16          1
    """
    worked = worked_update(prior, evidence)
    products, total, posteriors = _asked(worked) if ask else _blanked(worked)
    given = map(readable, worked.prior), map(readable, worked.likelihood)
    return table(
        [heading, "Prior", "Likelihood", "Product", "Posterior"],
        zip(worked.hypotheses, *given, products, posteriors, strict=True),
        total=["Total", 1, "", total, 1],
    )


def _blanked(worked: BayesTable) -> tuple[list[Any], Any, list[Any]]:
    return (
        [blank(readable(product)) for product in worked.product],
        blank(readable(worked.total)),
        [blank(readable(posterior)) for posterior in worked.posterior],
    )


def _asked(worked: BayesTable) -> tuple[list[Any], Any, list[Any]]:
    names = list(map(_shown, worked.hypotheses))
    products = [
        number(readable(value), name="product", label=f"Product for {name}")
        for name, value in zip(names, worked.product, strict=True)
    ]
    total = number(
        readable(worked.total),
        name="total",
        label="Total of the products",
        follows=lambda typed: sum(map(typed, products)),
    )

    def posterior(name: str, value: Any, product: Input) -> Input:
        return number(
            readable(value),
            name="posterior",
            label=f"Posterior for {name}",
            follows=lambda typed: typed(product) / typed(total),
        )

    return products, total, list(map(posterior, names, worked.posterior, products))


def readable(value: Any) -> Any:
    """A fraction too long to take in becomes a decimal."""
    is_long = isinstance(value, Fraction) and value.denominator > LARGEST_DENOMINATOR
    return max(float(value), 1e-300) if is_long and value > 0 else value


def _shown(value: Any) -> str:
    return str(value if isinstance(value, Input) else settle(as_text(value)))
