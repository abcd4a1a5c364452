import statistics

import pytest

from bayesdocs.data import horse_kicks, sleep
from bayesdocs.inference import Poisson


def test_the_first_summary_is_of_the_first_ten_diaries():
    summary = sleep.summary(10)
    assert summary.mean == pytest.approx(statistics.mean(sleep.first_ten))
    assert summary.sd == pytest.approx(statistics.stdev(sleep.first_ten), abs=5e-7)


def test_the_two_groups_make_up_the_whole_sample():
    groups, whole = (sleep.early_class, sleep.no_early_class), sleep.summary(253)
    squares = sum((g.n - 1) * g.sd**2 + g.n * (g.mean - whole.mean) ** 2 for g in groups)
    assert sum(g.n for g in groups) == whole.n == sleep.eight_hours.trials
    assert sum(g.n * g.mean for g in groups) / 253 == pytest.approx(whole.mean, abs=1e-6)
    assert (squares / 252) ** 0.5 == pytest.approx(whole.sd, abs=1e-6)


def test_only_checkpoints_have_summaries():
    assert sleep.checkpoints == (10, 15, 20, 30, 50, 75, 100, 150, 200, 253)
    assert sleep.first(100).se == pytest.approx(0.1273039)
    with pytest.raises(ValueError, match="n must be one of"):
        sleep.first(11)


def test_horse_kicks_add_up():
    assert horse_kicks.evidence == Poisson(count=122, exposure=200)
