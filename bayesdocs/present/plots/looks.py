"""The colours and dashes of every figure, on the site and in notebooks."""

from collections.abc import Iterable
from itertools import cycle
from typing import Any, NamedTuple

from ..text import as_text, settle

BLUE, ORANGE, GREEN, ROSE, VIOLET = "#1757a6", "#a35000", "#00705a", "#b0245c", "#6b46b0"
INK, GREY, GRID, PAPER = "#23201c", "#635c52", "#e9e4d8", "#fdfcf8"

# Each spec carries this table, so the browser holds no colour of its own.
DARK = {
    BLUE: "#8dbbff",
    ORANGE: "#f2a95b",
    GREEN: "#5ccfb0",
    ROSE: "#ff9bbd",
    VIOLET: "#c3adff",
    INK: "#e7e3da",
    GREY: "#aba598",
    GRID: "#2e3238",
    PAPER: "#191b1f",
}


def tint(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


SHADE = {colour: tint(colour, 0.24) for colour in (BLUE, ORANGE, GREEN, ROSE, VIOLET)}
SHADE[GREY] = tint(GREY, 0.08)
DARK |= {
    shade: tint(DARK[colour], 0.1 if colour == GREY else 0.3) for colour, shade in SHADE.items()
}


class Look(NamedTuple):
    """A colour, and what stands in for it in grey print: on a line, a bar and a marker."""

    colour: str
    dash: str
    hatch: str
    symbol: str

    @property
    def line(self) -> dict[str, Any]:
        return {"color": self.colour, "dash": self.dash, "width": 2.2}


PRIOR = Look(ORANGE, "dash", "/", "square")
LIKELIHOOD = Look(GREEN, "dot", ".", "diamond")
POSTERIOR = Look(BLUE, "solid", "", "circle")
ROLES = {"prior": PRIOR, "likelihood": LIKELIHOOD, "posterior": POSTERIOR}
SERIES = (
    POSTERIOR,
    Look(ROSE, "dashdot", "\\", "triangle-up"),
    Look(GREY, "longdash", "x", "square"),
    Look(VIOLET, "longdashdot", "-", "diamond"),
    PRIOR,
    LIKELIHOOD,
)


def role(name: Any) -> Look | None:
    return ROLES.get(settle(as_text(name)).lower().rpartition(" ")[2])


def looks(names: Iterable[Any]) -> list[Look]:
    """A look for each name. One that ends in "prior", say, gets the prior's if no other does."""
    roles = [role(name) for name in names]
    own = [look if roles.count(look) == 1 else None for look in roles]
    spare = cycle([look for look in SERIES if look not in own])
    return [look or next(spare) for look in own]
