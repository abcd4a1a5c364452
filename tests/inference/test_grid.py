"""Grids against closed forms and quadrature, and the properties that every belief must have."""

from functools import reduce

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import special, stats

from bayesdocs import inference as b

quick = settings(max_examples=40, derandomize=True, deadline=None, database=None)


def powers(low, high):
    return st.floats(low, high).map(lambda power: 10**power)


counts = st.integers(0, 30) | st.integers(0, 10**7)
trials = st.builds(lambda k, m: b.Binomial(successes=k, trials=k + m), counts, counts)
means = st.builds(b.SampleMean, mean=st.floats(-100, 100), se=powers(-2, 3))
events = st.builds(b.Poisson, count=counts, exposure=powers(-2, 4))
betas = st.builds(b.Beta, powers(0, 3), powers(0, 3))
normals = st.builds(b.Normal, mean=st.floats(-100, 100), sd=powers(-2, 4))
gammas = st.builds(b.Gamma, shape=powers(-0.3, 3), rate=powers(-2, 2))
models = st.tuples(betas, trials) | st.tuples(normals, means) | st.tuples(gammas, events)


@settings(quick, max_examples=150)
@given(models)
def test_grid_agrees_with_the_closed_form(model):
    prior, evidence = model
    exact, grid = prior.update(evidence), b.Grid(prior).update(evidence)
    p = np.array([0.001, 0.3, 0.975])
    x = exact.quantile(p)
    assert_allclose([grid.mean, *grid.quantile(p)], [exact.mean, *x], rtol=0, atol=1e-4 * exact.sd)
    assert_allclose([grid.sd, *grid.density(x)], [exact.sd, *exact.density(x)], rtol=1e-5)
    assert_allclose([grid.prob(b.Below(v)) for v in x], p, rtol=1e-4)
    assert_allclose(
        b.Grid(prior).log_chance_of(evidence), prior.log_chance_of(evidence), 1e-7, 1e-5
    )


@quick
@given(st.lists(trials, min_size=2, max_size=4), st.randoms(use_true_random=False))
def test_batches_in_any_order_equal_one_batch(batches, random):
    k, n = sum(batch.successes for batch in batches), sum(batch.trials for batch in batches)
    random.shuffle(batches)
    for prior in b.Beta(2, 3), b.Grid(b.Beta(2, 3)), b.Discrete({0.2: 0.1, 0.5: 0.6, 0.7: 0.3}):
        stepwise = reduce(lambda belief, batch: belief.update(batch), batches, prior)
        assert_allclose(stepwise.mean, prior.update(b.Binomial(successes=k, trials=n)).mean, 1e-6)


@quick
@given(betas | normals | gammas, st.floats(0.01, 0.999))
def test_an_interval_holds_its_mass(belief, mass):
    for each in belief, b.Grid(belief):
        assert_allclose(each.prob(b.Between(*each.interval(mass))), mass, rtol=1e-6)


def test_a_grid_answers_every_question():
    exact, grid = b.Beta(2, 12), b.Grid(lambda p: 5 * p * (1 - p) ** 11, low=0, high=1)
    assert_allclose([grid.mode, *grid.hdi(0.9)], [1 / 12, *exact.hdi(0.9)], rtol=1e-6)
    assert_allclose(grid.prob(b.Above(0.99)), exact.prob(b.Above(0.99)), rtol=1e-6)
    assert_allclose([grid.probs.sum(), grid.probs @ grid.values], [1, 1 / 7], rtol=1e-3)
    assert stats.kstest(grid.draw(2000, seed=1), stats.beta(2, 12).cdf).pvalue > 0.001
    assert (grid.prob(b.Above(1)), grid.density(2), grid.support) == (0, 0, (0, 1))
    assert_allclose(b.Grid(b.Normal(mean=0, sd=1), low=0).mean, stats.halfnorm.mean())


@pytest.mark.parametrize("prior", [b.Beta(0.5, 0.5), b.Beta(3, 0.6), b.StudentT(df=1)], ids=str)
def test_spikes_and_heavy_tails(prior):
    p = np.array([0.05, 0.4, 0.9])
    assert_allclose([b.Grid(prior).prob(b.Below(x)) for x in prior.quantile(p)], p, rtol=1e-4)


def test_impossible_data_beat_an_infinite_prior():
    assert b.Grid(b.Beta(0.5, 0.5)).update(b.Flips("HT")).density([0, 1]).tolist() == [0, 0]


def scale_mixture(prior, sample):
    """A t is a mixture of normals, so this posterior is a mixture of normal posteriors."""
    df, log_precision = sample.n - 1, np.linspace(-90, 8, 40_001)
    variance = sample.se**2 / np.exp(log_precision)
    log_weights = df / 2 * (log_precision - np.exp(log_precision))
    log_weights += stats.norm.logpdf(sample.mean, prior.mean, np.sqrt(prior.sd**2 + variance))
    pull = prior.sd**2 / (prior.sd**2 + variance)
    means = prior.mean + pull * (sample.mean - prior.mean)
    return special.softmax(log_weights), means, np.sqrt(pull * variance)


@settings(quick, max_examples=150)
@given(st.sampled_from([2, 3, 10, 253, 100_000]), powers(-5, 6), powers(-1, 3))
def test_estimated_spread_with_any_width_and_conflict(n, prior_sd, conflict):
    sample = b.Measurements(n=n, mean=conflict * np.hypot(prior_sd, 1), sd=n**0.5)
    prior = b.Normal(mean=0, sd=prior_sd)
    posterior = prior.update(sample)
    weights, means, sds = scale_mixture(prior, sample)
    mean = weights @ means
    sd = (weights @ (sds**2 + (means - mean) ** 2)) ** 0.5
    assert_allclose([posterior.mean, posterior.sd], [mean, sd], rtol=0, atol=1e-5 * sd)
    tails = [weights @ special.ndtr((end - means) / sds) for end in posterior.interval(0.95)]
    assert_allclose(tails, [0.025, 0.975], rtol=1e-5)
    far = mean + 8 * sd
    assert_allclose(posterior.prob(b.Above(far)), weights @ special.ndtr((means - far) / sds), 1e-4)


def test_three_values_give_a_t_interval():
    posterior = b.Normal(mean=7, sd=1e6).update(b.Measurements.of([6, 7, 8]))
    assert_allclose(posterior.interval(0.95), stats.t.interval(0.95, 2, 7, 3**-0.5), rtol=1e-7)


def test_a_grid_with_no_mean_still_has_a_mode_and_quantiles():
    cauchy = b.Grid(b.StudentT(df=1, centre=2))
    assert_allclose([cauchy.mode, *cauchy.interval(0.5)], [2, 1, 3], 1e-6)
    assert cauchy.quantile([0, 1]).tolist() == [-np.inf, np.inf]
