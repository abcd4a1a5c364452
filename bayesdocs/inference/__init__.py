"""Beliefs, evidence, claims and samplers. It needs only NumPy and SciPy."""

from .belief import Belief, Curve
from .beta import Beta
from .claims import Above, AtLeast, AtMost, Below, Between, Claim
from .comparison import Difference, difference, prob_greater
from .counts import BetaBinomial, BinomialCount, Count, NegativeBinomial, PoissonCount
from .discrete import BayesTable, Discrete, bayes_table
from .distribution import Continuous, Distribution, Interval
from .evidence import Binomial, Evidence, Flips, Likelihood, Measurements, Poisson, SampleMean
from .gamma import Gamma
from .grid import Grid
from .normal import Normal
from .ratios import bayes_factor, likelihood_ratio, odds
from .student import StudentT

__all__ = [
    "Above",
    "AtLeast",
    "AtMost",
    "BayesTable",
    "Belief",
    "Below",
    "Beta",
    "BetaBinomial",
    "Between",
    "Binomial",
    "BinomialCount",
    "Claim",
    "Continuous",
    "Count",
    "Curve",
    "Difference",
    "Discrete",
    "Distribution",
    "Evidence",
    "Flips",
    "Gamma",
    "Grid",
    "Interval",
    "Likelihood",
    "Measurements",
    "NegativeBinomial",
    "Normal",
    "Poisson",
    "PoissonCount",
    "SampleMean",
    "StudentT",
    "bayes_factor",
    "bayes_table",
    "difference",
    "likelihood_ratio",
    "odds",
    "prob_greater",
]
