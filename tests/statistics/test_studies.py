from random import Random

import pytest
from scipy import stats

from engine.statistics.studies import agreements, fleiss, pooled_rate, rated


def test_kappa_by_hand():
    # Pairs agree on 1, 1, 1/3 and 1/3 of the options. Each answer is given half the time.
    found = fleiss(["aaa", "bbb", "aab", "abb", "a"])
    assert (found.options, found.observed, found.kappa) == pytest.approx((4, 2 / 3, 1 / 3))


def test_agreement_is_undefined_without_two_raters_or_without_variety():
    assert fleiss([[1], [2]]) is None
    assert fleiss([[1, 1], [1, 1, 1]]).kappa is None


def test_an_option_called_right_has_no_plausibility():
    options = [[2, 1], [None, 0], [None, None]]
    figures = rated(options)
    assert (figures.reliability, figures.plausibility, figures.spread) == (0.5, 1, 1)
    assert [each.options for each in agreements(options)] == [3, 1]


def test_like_questions_give_wilsons_interval_widened_for_their_number():
    found = pooled_rate([(3, 30)] * 400)
    expected = stats.binomtest(1200, 12_000).proportion_ci(method="wilson")
    assert (found.low, found.high) == pytest.approx(tuple(expected), abs=1e-4)
    assert (pooled_rate([(3, 30)]).low, pooled_rate([(3, 30)]).high) == (0, 1)


@pytest.mark.parametrize("questions", [5, 10, 50])
def test_the_interval_covers_the_true_rate_although_questions_differ(questions):
    chance, covered = Random(0), 0
    for _ in range(400):
        rates = [chance.betavariate(1.5, 8.5) for _ in range(questions)]
        found = pooled_rate([(sum(chance.random() < r for _ in range(30)), 30) for r in rates])
        covered += found.low <= 0.15 <= found.high
    assert 0.92 <= covered / 400 <= 0.99
