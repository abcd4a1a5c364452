"""Values that the lessons show, each worked out beforehand with SciPy, to the digits given."""

from decimal import Decimal
from fractions import Fraction

import pytest

import bayesdocs.inference as library
from bayesdocs import data

SETTING = """
alex, sam = Normal(mean=7, sd=0.5), Normal(mean=6.5, sd=1)
ten, everyone = SampleMean.of(sleep.first_ten), sleep.first(253)
test, positive = Discrete({"ill": 0.01, "well": 0.99}), Likelihood({"ill": 0.9, "well": 0.1})
three = worked_update(Discrete(dict(a=0.5, b=0.3, c=0.2)), Likelihood(dict(a=0.1, b=0.4, c=0.15)))
heads, pair = Likelihood({"fair": 1 / 8, "trick": 1}), Discrete.uniform("ab")
survey = Binomial(successes=11, trials=27)
share = Beta(3.26, 7.19).update(survey)
kicks = Gamma(shape=1, rate=1).update(horse_kicks.evidence)
judged = Beta.from_quantiles({0.5: 0.3, 0.9: 0.5})
sixty, nine = Binomial(successes=60, trials=100), Binomial(successes=9, trials=12)
late, early = (s.with_known_se().as_belief() for s in (sleep.no_early_class, sleep.early_class))
first, second = (Beta(1, 1).update(Binomial(successes=k, trials=200)) for k in (30, 18))
"""

VALUES = """
alex.prob(Above(7.5)), sam.prob(Above(7.5)) -> 0.1587 0.1587
alex.prob(Below(4.5)), sam.prob(Below(4.5)) -> 2.87e-7 0.02275
Normal(mean=500, sd=100).prob(Above(600)), Normal(mean=7, sd=0.2).prob(Below(6.6)) -> 0.1587 0.0228
test.update(positive).prob("ill"), test.chance_of(positive) -> 0.0833 0.108
Flips("HHTH").likelihood([0.25, 0.5, 0.75]) -> 0.0117 0.0625 0.1055
Flips("HHHH").likelihood(0.75) -> 0.3164
likelihood_ratio(Flips("HHTH"), 0.75, 0.5) -> 1.6875
likelihood_ratio(Binomial(successes=30, trials=40), 0.75, 0.5) -> 187.26
likelihood_ratio(Flips("THTTT"), 0.25, 0.5) -> 2.53
Flips("HHHHT").likelihood(0.8), Binomial(successes=4, trials=5).likelihood(0.8) -> 0.08192 0.4096
*three.product, three.total, *three.posterior -> 0.05 0.12 0.03 0.20 0.25 0.60 0.15
Discrete({"fair": 0.99, "trick": 0.01}).update(heads).probs -> 0.925 0.075
pair.update(Likelihood(dict(a=0.3, b=0.1))).prob("a") -> 0.750
pair.update(Likelihood(dict(a=3, b=7))).prob("a") -> 0.300
pair.update(Likelihood(dict(a=9, b=1))).prob("a") -> 0.900
Discrete(dict(a=0.25, b=0.75)).update(Likelihood(dict(a=5, b=5))).probs -> 0.250 0.750
share.a, share.b, share.mean, *share.interval(0.9) -> 14.26 23.19 0.3808 0.256 0.513
share.prob(Above(0.5)) -> 0.0690
[p_value(SampleMean(mean=45, se=sd), null=50, tail="below") for sd in (2.5, 4)] -> 0.023 0.106
p_value(SampleMean(mean=6.5, se=0.4), null=5.75, tail="above") -> 0.0304
p_value(SampleMean(mean=6.5, se=0.4), null=5.75, tail="both") -> 0.061
Normal(mean=5.75, sd=0.4).density(6.5) -> 0.172
ten.mean, ten.se, *ten.likelihood([6, 7, 8]) -> 7.101 0.556 0.10 0.71 0.19
alex.update(ten).mean, alex.update(ten).sd -> 7.045 0.372
sam.update(ten).mean, sam.update(ten).sd -> 6.959 0.486
alex.update(everyone).mean, alex.update(everyone).sd -> 7.848 0.0726
sam.update(everyone).mean, sam.update(everyone).sd -> 7.859 0.0732
alex.prior_weight(ten), alex.prior_weight(everyone) -> 0.553 0.021
kicks.shape, kicks.rate, *kicks.interval(0.95) -> 123 201 0.509 0.725
judged.a, judged.b -> 3.264 7.185
alex.update(everyone).prob(Between(7.75, 7.95)) -> 0.8312
*alex.update(everyone).interval(0.95), *sam.update(ten).interval(0.95) -> 7.71 7.99 6.01 7.91
*Beta(2, 12).interval(0.9), *Beta(2, 12).hdi(0.9) -> 0.028 0.316 0.009 0.272
alex.prob(AtLeast(7)), alex.update(ten).prob(AtLeast(7)) -> 0.50 0.548
odds(alex.update(ten), AtLeast(7)), alex.update(everyone).prob(Below(7)) -> 1.21 9.03e-32
sam.prob(AtLeast(7)), sam.update(ten).prob(AtLeast(7)) -> 0.309 0.466
bayes_factor(sam, ten, AtLeast(7)) -> 1.96
*z_interval(everyone), *t_interval(sleep.summary(253)) -> 7.72 8.01 7.72 8.01
p_value(sixty, null=0.5, tail="both"), p_value(ten, null=7, tail="below") -> 0.057 0.572
prob_point(sixty, null=0.5, mass=0.5, otherwise=Beta(1, 1)) -> 0.523
[p(nine, null=0.5, tail="above") for p in (p_value, stopping_p_value)] -> 0.073 0.033
share.predict(trials=20).mean, share.predict(trials=20).sd -> 7.62 2.65
BinomialCount(trials=20, chance=share.mean).sd -> 2.17
difference(late, early).mean, *difference(late, early).interval(0.95) -> 0.561 0.255 0.866
prob_greater(first, second), expected_loss(first, second) -> 0.967 0.00043
Grid(FromLogOdds(Normal(mean=0, sd=1))).update(survey).mean -> 0.4198
"""


@pytest.fixture(scope="module")
def names():
    names = {name: getattr(part, name) for part in (library, data) for name in part.__all__}
    exec(SETTING, names)
    return names


@pytest.mark.parametrize("line", VALUES.strip().splitlines())
def test_value(line, names):
    expression, printed = line.split(" -> ")
    result = eval(f"({expression},)", names)
    results = result[0] if hasattr(result[0], "__len__") else result
    for value, text in zip(results, printed.split(), strict=True):
        assert Decimal(float(value)).quantize(Decimal(text)) == Decimal(text)


def test_two_coins_in_fractions():
    heads = library.Likelihood({"fair": Fraction(1, 8), "trick": 1})
    table = library.worked_update(library.Discrete.uniform(["fair", "trick"]), heads)
    assert (table.total, table.posterior) == (Fraction(9, 16), (Fraction(1, 9), Fraction(8, 9)))
