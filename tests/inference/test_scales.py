import pytest
from scipy import special

from bayesdocs.inference import Beta, LogOdds


@pytest.mark.parametrize("a", [1, 2, 30])
def test_a_symmetric_belief_has_mean_log_odds_of_exactly_zero(a):
    assert LogOdds(Beta(a, a)).mean == 0


def test_a_slightly_lopsided_belief_keeps_its_small_mean():
    exact = special.digamma(2.000001) - special.digamma(2)
    assert LogOdds(Beta(2.000001, 2)).mean == pytest.approx(exact, rel=1e-4)
