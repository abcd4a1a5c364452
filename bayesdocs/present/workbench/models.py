"""The models behind the tools that estimate one number: a proportion, a mean and a rate."""

from dataclasses import dataclass
from typing import NamedTuple

from . import tool as t
from .tool import Field, Rule


class Model(NamedTuple):
    prior: str
    data: str
    said: str


@dataclass(frozen=True)
class Estimate:
    name: str
    data: dict[str, Field]
    prior: dict[str, Field]
    rival: tuple[float, float]
    """Where the second prior's fields start."""
    prior_said: str
    models: dict[str, Model]
    cuts: tuple[float, float, float]
    """Where a claim's one threshold starts, and then the two ends of a range."""
    cut_rules: tuple[Rule, ...]


SHAPE = (t.within(0.01, 10**9),)
ESTIMATES = {
    "proportion": Estimate(
        "the proportion",
        {
            "successes": Field("Successes", 11, t.count_from(0)),
            "trials": Field("Trials", 27, t.count_from(1)),
        },
        {"a": Field("a", 1, SHAPE), "b": Field("b", 1, SHAPE)},
        (3.26, 7.19),
        "a Beta($a, $b) prior",
        {
            "binomial": Model(
                "Beta($a, $b)",
                "Binomial(successes=$successes, trials=$trials)",
                "$trials trials, of which $successes succeeded, with a binomial model",
            )
        },
        (0.5, 0.3, 0.5),
        ((lambda x: (x > 0) & (x < 1), "must be above 0 and below 1, such as 0.5 or 50%"),),
    ),
    "mean": Estimate(
        "the mean",
        {
            "n": Field("Sample size", 10, t.count_from(1)),
            "mean": Field("Sample mean", 7.101, (t.MODERATE,)),
            "sd": Field("SD", 1.759, t.POSITIVE),
        },
        {
            "centre": Field("Prior mean", 7, (t.MODERATE,)),
            "spread": Field("Prior SD", 0.5, t.POSITIVE),
        },
        (6.5, 1),
        "a normal prior with mean $centre and SD $spread",
        {
            "estimated": Model(
                "Grid(Normal(mean=$centre, sd=$spread))",
                "Measurements(n=$n, mean=$mean, sd=$sd)",
                "$n values with mean $mean and SD $sd, with a normal model whose spread is "
                "estimated from them (a t likelihood)",
            ),
            "known": Model(
                "Normal(mean=$centre, sd=$spread)",
                "SampleMean(mean=$mean, se=$sd / $n**0.5)",
                "a sample of $n with mean $mean, with a normal model and a known SD of $sd",
            ),
        },
        (7, 6.5, 7.5),
        (t.MODERATE,),
    ),
    "rate": Estimate(
        "the rate",
        {
            "count": Field("Events", 122, t.count_from(0)),
            "exposure": Field("Exposure", 200, t.POSITIVE),
        },
        {"shape": Field("Shape", 1, SHAPE), "rate": Field("Rate", 1, t.POSITIVE)},
        (20, 40),
        "a gamma prior with shape $shape and rate $rate",
        {
            "poisson": Model(
                "Gamma(shape=$shape, rate=$rate)",
                "Poisson(count=$count, exposure=$exposure)",
                "a count of $count over an exposure of $exposure, with a Poisson model",
            )
        },
        (0.5, 0.5, 0.7),
        t.POSITIVE,
    ),
}
