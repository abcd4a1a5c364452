"""Evidence: data, with the model that says how likely they are for each value of the unknown."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import comb, inf
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np

from . import logs
from .distribution import Interval
from .values import (
    Value,
    from_log,
    is_exact,
    is_symbol,
    log,
    number,
    numbers,
    plain,
    positive,
    probability,
    require,
    store,
    whole,
)

if TYPE_CHECKING:
    from . import Belief, Beta, Discrete, Gamma, Normal, StudentT

#: Past this many trials, exact fractions have thousands of digits, so floats take over.
MOST_EXACT_TRIALS = 2000


class Evidence(ABC):
    """Data that can update a belief.

    >>> isinstance(Flips("HHTH"), Evidence)
    True
    """

    #: The values of the parameter that make sense for this kind of data.
    support: ClassVar[Interval] = Interval(-inf, inf)

    @abstractmethod
    def _log_likelihood(self, theta: Value) -> Value: ...

    def log_likelihood(self, theta: Value) -> Value:
        """The log of `likelihood`, which keeps its digits however much data there is."""
        return plain(self._log_likelihood(numbers("theta", theta, *self.support)))

    def likelihood(self, theta: Value) -> Value:
        """The probability, or density, of the data if the parameter is theta (or an array)."""
        return from_log(self.log_likelihood(theta))

    @property
    @abstractmethod
    def estimate(self) -> Value:
        """The maximum-likelihood estimate: the value that makes the data most likely."""

    @abstractmethod
    def as_belief(self) -> "Belief":
        """The likelihood scaled to a total of 1, so that it can be drawn beside a prior."""


def check_numeric(evidence: object) -> None:
    """Raise TypeError unless this is evidence about a number."""
    if isinstance(evidence, Likelihood):
        raise TypeError("evidence given as a Likelihood of each hypothesis needs a Discrete prior")
    if not isinstance(evidence, Evidence):
        raise TypeError(f"evidence must be such as Binomial or SampleMean, not {evidence!r}")


def by_hypothesis(name: str, table: Any) -> dict[Any, Value]:
    """A checked copy of a mapping from hypotheses to numbers that are not negative."""
    if not hasattr(table, "items"):
        raise TypeError(f"{name} must be a dict from hypotheses to numbers, not {table!r}")
    checked = {}
    for hypothesis, value in table.items():
        label = f"{name}[{hypothesis!r}]"
        value = value if isinstance(value, Fraction) else number(label, value)
        require(value >= 0, "{} must not be negative, but is {}", label, value)
        checked[plain(hypothesis)] = value
    require(len(checked) > 0, "{} must have at least one hypothesis", name)
    return checked


def most_likely(hypotheses: Iterable[Hashable], heights: Value) -> Any:
    """The hypothesis with the greatest height. A tie has no single answer."""
    top = max(heights)
    best = [h for h, height in zip(hypotheses, heights, strict=True) if height >= top * (1 - 1e-12)]
    require(len(best) == 1, "there is no single most likely value: {} tie", best)
    return best[0]


@dataclass(frozen=True)
class Likelihood(Evidence):
    """How likely the data are under each hypothesis. Only the ratios matter.

    >>> three_heads = Likelihood({"fair": 1 / 8, "two-headed": 1})
    >>> three_heads.likelihood("fair"), three_heads.estimate
    (0.125, 'two-headed')
    """

    likelihoods: Mapping[Any, Value]

    def __post_init__(self) -> None:
        store(self, likelihoods=MappingProxyType(by_hypothesis("likelihoods", self.likelihoods)))

    def __reduce__(self) -> tuple[Any, ...]:
        return Likelihood, (dict(self.likelihoods),)  # a read-only view cannot be copied

    def likelihood(self, theta: Value) -> Value:
        """The likelihood given for the hypothesis theta."""
        require(theta in self.likelihoods, "likelihoods misses the hypothesis {!r}", theta)
        return self.likelihoods[theta]

    def _log_likelihood(self, theta: Value) -> Value:
        return log(self.likelihood(theta) * 1.0)

    def log_likelihood(self, theta: Value) -> Value:
        """The log of the likelihood given for the hypothesis theta."""
        return plain(self._log_likelihood(theta))

    @property
    def estimate(self) -> Any:
        """The hypothesis with the greatest likelihood."""
        return most_likely(self.likelihoods, list(self.likelihoods.values()))

    def as_belief(self) -> "Discrete":
        """The likelihoods scaled to add to 1."""
        from .discrete import Discrete

        return Discrete.uniform(self.likelihoods).update(self)


class Trials(Evidence):
    """What a sequence of flips and a count of successes have in common."""

    support = Interval(0, 1)
    successes: Value
    trials: Value

    @property
    def failures(self) -> Value:
        """The number of trials that were not successes."""
        return self.trials - self.successes

    @abstractmethod
    def _orders(self) -> int:
        """The number of sequences that count as these data."""

    def _log_orders(self) -> Value:
        return 0.0

    def _log_likelihood(self, theta: Value) -> Value:
        return self._log_orders() + logs.log_sequence(self.successes, self.failures, theta)

    def likelihood(self, theta: Value) -> Value:
        """The probability of the data if the chance of success is theta. A Fraction stays exact."""
        log_p = self.log_likelihood(theta)
        if is_exact(theta) and is_exact(self.failures) and self.trials <= MOST_EXACT_TRIALS:
            return self._orders() * theta**self.successes * (1 - theta) ** self.failures
        return probability(np.exp(log_p), log_p > -inf, log_p < 0)

    @property
    def estimate(self) -> Value:
        """The share of the trials that were successes."""
        require(self.trials > 0, "with 0 trials there is no single estimate")
        return self.successes / self.trials

    def as_belief(self) -> "Beta":
        """The likelihood scaled to area 1."""
        from .beta import Beta

        return Beta(self.successes + 1, self.failures + 1)


@dataclass(frozen=True)
class Flips(Trials):
    """Coin flips in order, written with H and T. Heads are the `successes` among the `trials`.

    >>> round(Flips("HHTH").likelihood(0.75), 4)
    0.1055
    """

    sequence: str

    def __post_init__(self) -> None:
        if not isinstance(self.sequence, str):
            raise TypeError(f"sequence must be text such as 'HHTH', not {self.sequence!r}")
        flips = self.sequence.upper()
        strays = sorted(set(flips) - {"H", "T"})
        require(not strays, "sequence must hold only H and T, but has {}", strays)
        store(self, sequence=flips, successes=flips.count("H"), trials=len(flips))

    def _orders(self) -> int:
        return 1


@dataclass(frozen=True, kw_only=True)
class Binomial(Trials):
    """A number of successes in independent trials, in any order.

    >>> round(Binomial(successes=4, trials=5).likelihood(0.8), 4)
    0.4096
    """

    successes: Value
    trials: Value

    def __post_init__(self) -> None:
        k, n = whole("successes", self.successes), whole("trials", self.trials)
        require(k <= n, "successes ({}) cannot be more than trials ({})", k, n)
        store(self, successes=k, trials=n)

    def _orders(self) -> int:
        return comb(self.trials, self.successes)

    def _log_orders(self) -> Value:
        return logs.log_choose(self.trials, self.successes)


@dataclass(frozen=True, kw_only=True)
class Poisson(Evidence):
    """A count of events over an exposure, such as years watched. The unknown is their rate.

    >>> Poisson(count=122, exposure=200).estimate
    0.61
    """

    support = Interval(0, inf)
    count: Value
    exposure: Value

    def __post_init__(self) -> None:
        store(self, count=whole("count", self.count), exposure=positive("exposure", self.exposure))

    def _log_likelihood(self, theta: Value) -> Value:
        return logs.log_poisson(self.count, theta * self.exposure)

    @property
    def estimate(self) -> Value:
        """The events per unit of exposure."""
        return self.count / self.exposure

    def as_belief(self) -> "Gamma":
        """The likelihood scaled to area 1."""
        from .gamma import Gamma

        return Gamma(shape=self.count + 1, rate=self.exposure)


@dataclass(frozen=True, kw_only=True)
class SampleMean(Evidence):
    """A sample's mean, with a standard error that is treated as known.

    >>> round(SampleMean(mean=7.101, se=0.556).likelihood(7), 2)
    0.71
    >>> SampleMean.of([6, 8])
    SampleMean(mean=7.0, se=1.0)
    """

    mean: Value
    se: Value

    def __post_init__(self) -> None:
        store(self, mean=number("mean", self.mean), se=positive("se", self.se))

    @classmethod
    def of(cls, values: Iterable[float]) -> Self:
        """The mean and standard error of two or more values."""
        sample = Measurements.of(values)
        return cls(mean=sample.mean, se=sample.se)

    @property
    def precision(self) -> Value:
        """One over the squared standard error."""
        return 1 / self.se**2

    def _log_likelihood(self, theta: Value) -> Value:
        return logs.log_normal_density(self.mean - theta, self.se)

    @property
    def estimate(self) -> Value:
        """The sample mean."""
        return self.mean

    def as_belief(self) -> "Normal":
        """The likelihood scaled to area 1."""
        from .normal import Normal

        return Normal(mean=self.mean, sd=self.se)


@dataclass(frozen=True, kw_only=True)
class Measurements(Evidence):
    """A sample of n values whose spread is estimated from the sample, so the likelihood is a t.

    With few values it is much wider than the likelihood of a `SampleMean`.

    >>> three = Measurements.of([6, 7, 8])
    >>> three
    Measurements(n=3, mean=7.0, sd=1.0)
    >>> [round(end, 2) for end in three.as_belief().interval(0.95)]
    [4.52, 9.48]
    """

    n: Value
    mean: Value
    sd: Value

    def __post_init__(self) -> None:
        store(self, n=whole("n", self.n, least=2), mean=number("mean", self.mean))
        store(self, sd=positive("sd", self.sd))

    @classmethod
    def of(cls, values: Iterable[float]) -> Self:
        """The size, mean and standard deviation of two or more values."""
        sample = values if is_symbol(values) else numbers("values", list(values))
        require(sample.ndim == 1 and len(sample) > 1, "values must be a list of 2 or more numbers")
        require(np.max(sample) > np.min(sample), "values are all equal, so they show no spread")
        n = len(sample)
        mean = np.sum(sample) / n
        return cls(n=n, mean=mean, sd=np.sqrt(np.sum((sample - mean) ** 2) / (n - 1)))

    @property
    def se(self) -> Value:
        """The standard error of the mean."""
        return self.sd / self.n**0.5

    def with_known_se(self) -> SampleMean:
        """The same sample, treating its standard error as known."""
        return SampleMean(mean=self.mean, se=self.se)

    def _log_likelihood(self, theta: Value) -> Value:
        return logs.log_t_density(self.mean - theta, self.n - 1, self.se)

    @property
    def estimate(self) -> Value:
        """The sample mean."""
        return self.mean

    def as_belief(self) -> "StudentT":
        """The likelihood scaled to area 1."""
        from .student import StudentT

        return StudentT(df=self.n - 1, centre=self.mean, scale=self.se)
