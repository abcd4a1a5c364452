"""Samplers, their diagnostics, rescaled beliefs and approximations."""

import arviz
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import integrate, signal, special, stats

from bayesdocs import inference as b


@pytest.fixture(scope="module")
def run():
    return b.metropolis(b.Beta(3.26, 7.19), b.Binomial(successes=11, trials=27), step=0.2, seed=1)


def test_metropolis_finds_the_exact_posterior(run):
    exact, draws, claim = stats.beta(14.26, 23.19), run.draws, b.Above(0.5)
    assert abs(draws.mean - exact.mean()) < 3 * draws.mean_error < 0.01
    assert abs(draws.prob(claim) - exact.sf(0.5)) < 3 * draws.prob_error(claim) < 0.03
    assert_allclose([draws.sd, *draws.interval(0.9)], [exact.std(), *exact.interval(0.9)], 0.04)
    assert run.r_hat < 1.01 and run.effective_sample_size > 1000 and 0.3 < run.acceptance_rate < 0.6


def test_a_run_can_be_replayed(run):
    before = np.column_stack([run.start, run.path[:, :-1]])
    assert_array_equal(run.path, np.where(run.accepted, run.proposals, before))
    density = stats.beta(14.26, 23.19).pdf
    assert_allclose(run.chances, np.minimum(density(run.proposals) / density(before), 1), 1e-9)


def test_tiny_steps_are_caught_and_seeds_repeat():
    def crawl():
        return b.metropolis(np.cosh, step=0.001, start=[-1, 1], chains=2, draws=50, seed=2)

    assert crawl().r_hat > 1.5
    assert_array_equal(crawl().path, crawl().path)
    assert b.r_hat([[1] * 8, [2] * 8]) == np.inf


@pytest.mark.parametrize("shape", [(4, 500), (2, 101), (3, 12)])
@pytest.mark.parametrize("memory", [-0.5, 0, 0.9, 1])
def test_diagnostics_agree_with_arviz(memory, shape):
    noise = np.random.default_rng(3).standard_t(3, shape)
    chains = signal.lfilter([1], [1, -memory], noise).round(1)  # rounding makes ties
    assert_allclose(b.r_hat(chains), arviz.rhat(chains), rtol=1e-9)
    assert_allclose(b.effective_sample_size(chains), arviz.ess(chains), rtol=1e-9)
    assert_allclose(b.Draws(chains).mean_error, arviz.mcse(chains), rtol=1e-9)


def test_independent_draws_have_the_usual_errors():
    values = b.Beta(2, 12).draw(500, seed=1)
    draws = b.Draws(values)
    assert_allclose([draws.mean_error, draws.sd], [stats.sem(values), values.std(ddof=1)])
    gap = stats.kstest(values, stats.beta(2, 12).cdf).statistic
    assert_allclose(b.largest_error(draws, b.Beta(2, 12)), gap, atol=0.005)


def test_rescaled_beliefs():
    x, normal = np.array([-30, -2, 0.5, 30]), b.Normal(mean=0.3, sd=0.8)
    for rescaled, oracle in [
        (b.LogOdds(b.Beta(1, 1)), stats.logistic()),
        (b.FromLog(normal), stats.lognorm(0.8, scale=np.exp(0.3))),
    ]:
        assert_allclose(rescaled.density(x), oracle.pdf(x), rtol=1e-9)
        assert_allclose([rescaled.mean, rescaled.sd], [oracle.mean(), oracle.std()], 1e-9, 1e-12)
        assert_allclose(rescaled.interval(0.9), oracle.interval(0.9), rtol=1e-9)
        assert_allclose(rescaled.prob(b.Above(2)), oracle.sf(2), rtol=1e-9)
        assert rescaled.support == oracle.support()
    share = b.FromLogOdds(normal)
    assert_allclose(integrate.quad(share.density, -1, 0.4)[0], share.prob(b.Below(0.4)), 1e-7)
    assert_allclose(b.from_log_odds(b.log_odds([0.1, 0.7])), [0.1, 0.7])


@pytest.mark.parametrize(("a", "c"), [(2, 12), (1.1, 3), (200, 1200)])
def test_laplace_matches_the_formula(a, c):
    mode = (a - 1) / (a + c - 2)
    normal = b.laplace(b.Beta(a, c))
    assert_allclose([normal.mean, normal.sd**2], [mode, mode * (1 - mode) / (a + c - 2)], 1e-7)


def test_variational_matches_the_known_optimum():
    # For a gamma the best normal on the log scale has variance 1 / shape and the exact mean.
    fitted = b.variational(b.Gamma(shape=3, rate=2))
    assert_allclose([fitted.belief.sd**2, fitted.mean], [1 / 3, 1.5], rtol=1e-6)
    # For a beta the slopes of the bound vanish when E[π] and E[π(1 − π)] take these values.
    logit = b.variational(b.Beta(2, 12)).belief
    normal = stats.norm(logit.mean, logit.sd)
    assert_allclose(normal.expect(special.expit), 1 / 7, rtol=1e-6)
    assert_allclose(normal.expect(stats.logistic.pdf), 1 / (14 * logit.sd**2), rtol=1e-6)
    same = b.variational(b.Normal(mean=3, sd=2))
    assert_allclose([same.mean, same.sd], [3, 2], rtol=1e-6)


def test_largest_error_is_the_gap_between_running_areas():
    gap = b.largest_error(b.Normal(mean=1, sd=1), b.Normal(mean=0, sd=1))
    assert_allclose(gap, 2 * stats.norm.cdf(0.5) - 1, rtol=1e-4)


def test_the_chance_of_accepting_is_the_ratio_of_heights_up_to_one():
    run = b.metropolis(b.Normal(mean=0, sd=1), step=2, chains=1, draws=50, warm_up=0, seed=1)
    ratios = stats.norm.pdf(run.proposals[0, 1:]) / stats.norm.pdf(run.path[0, :-1])
    assert_allclose(run.chances[0, 1:], np.minimum(ratios, 1), 1e-9)
