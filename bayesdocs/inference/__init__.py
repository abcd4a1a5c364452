"""Beliefs, evidence, claims and samplers. It needs only NumPy and SciPy."""

from .approximations import laplace, largest_error, variational
from .belief import Belief, Curve
from .beta import Beta
from .claims import Above, AtLeast, AtMost, Below, Between, Claim
from .comparison import Difference, difference, prob_greater
from .counted import Binomial, Flips, Poisson
from .counts import Count
from .decisions import best_action, expected_loss, expected_losses
from .diagnostics import effective_sample_size, r_hat
from .discrete import Discrete
from .distribution import Continuous, Distribution, Interval
from .draws import Draws
from .evidence import Evidence, Likelihood
from .frequentist import p_value, stopping_p_value, t_interval, z_interval
from .gamma import Gamma
from .grid import Grid
from .measured import Measurements, SampleMean
from .messages import Messages, pass_messages
from .normal import Normal
from .predictions import BetaBinomial, BinomialCount, NegativeBinomial, PoissonCount
from .ratios import bayes_factor, likelihood_ratio, odds, prob_point
from .sampler import Chains, metropolis
from .scales import FromLog, FromLogOdds, LogOdds, from_log_odds, log_odds
from .student import StudentT
from .table import BayesTable, worked_update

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
    "Chains",
    "Claim",
    "Continuous",
    "Count",
    "Curve",
    "Difference",
    "Discrete",
    "Distribution",
    "Draws",
    "Evidence",
    "Flips",
    "FromLog",
    "FromLogOdds",
    "Gamma",
    "Grid",
    "Interval",
    "Likelihood",
    "LogOdds",
    "Measurements",
    "Messages",
    "NegativeBinomial",
    "Normal",
    "Poisson",
    "PoissonCount",
    "SampleMean",
    "StudentT",
    "bayes_factor",
    "best_action",
    "difference",
    "effective_sample_size",
    "expected_loss",
    "expected_losses",
    "from_log_odds",
    "laplace",
    "largest_error",
    "likelihood_ratio",
    "log_odds",
    "metropolis",
    "odds",
    "p_value",
    "pass_messages",
    "prob_greater",
    "prob_point",
    "r_hat",
    "stopping_p_value",
    "t_interval",
    "variational",
    "worked_update",
    "z_interval",
]
