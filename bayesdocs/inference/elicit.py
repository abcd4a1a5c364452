"""Reading the two judgements from which a prior is made."""

from collections.abc import Mapping

from .values import Value, number, require, share


def two_quantiles(quantiles: Mapping[float, Value]) -> tuple[Value, Value, Value, Value]:
    """The lower probability and its value, then the higher probability and its value."""
    require(len(quantiles) == 2, "quantiles must be two of probability: value, not {}", quantiles)
    p, q = sorted(share("each probability in quantiles", p) for p in quantiles)
    x, y = (number("each value in quantiles", quantiles[key]) for key in (p, q))
    require(x < y, "in quantiles, the higher probability must have the higher value: {}", quantiles)
    return p, x, q, y
