"""The statistics, against values worked out by hand."""

import math

import numpy as np
import pytest

from kenzan.compare.report import statistics
from kenzan.compare.report.formats import shown

ONE = np.array([1.0, 2.0, math.inf, math.inf])
OTHER = np.array([4.0, 2.0, 5.0, math.inf])


def test_unsolved_puzzles_are_penalised_and_not_dropped():
    assert statistics.par2(ONE, timeout=10) == (1 + 2 + 20 + 20) / 4
    assert list(best := statistics.virtual_best([ONE, OTHER])) == [1, 2, 5, math.inf]
    assert list(statistics.profile(OTHER, best)) == [1, 1, 4]
    assert list(statistics.quartiles(ONE)) == [2, math.inf, math.inf]


def test_ratios():
    both = statistics.ratio_where_both_solved(ONE, OTHER)
    assert (both.value, both.puzzles, both.low) == (pytest.approx(0.5), 2, None)
    every = statistics.ratio_at_the_limit(ONE, OTHER, timeout=10)
    assert (every.value, every.puzzles) == (pytest.approx((1 / 4 * 1 * 2 * 1) ** 0.25), 4)
    assert statistics.ratio_where_both_solved(ONE[2:], OTHER[2:]) is None


def test_the_bootstrap_interval_matches_normal_theory():
    logs = np.random.default_rng(1).normal(math.log(3), 1, 400)
    ratio, margin = statistics.geometric_mean(np.exp(logs)), 1.96 * logs.std() / 20
    expected = np.exp([logs.mean() - margin, logs.mean() + margin])
    assert [ratio.low, ratio.high] == pytest.approx(expected, rel=0.01)


@pytest.mark.parametrize(
    ("cell", "text"),
    [(0.000012345, "0.0000123"), (0.99999, "1.00"), (99.96, "100"), (12345.6, "12,300"), (7, "7")],
)
def test_numbers_have_three_digits(cell, text):
    assert shown(cell) == text


def test_the_paired_test_ranks_ratios_and_counts_a_time_out_as_the_worst():
    # The one loss is the largest difference, but the smallest ratio: 2 of 32 signings are as low.
    first, second = np.array([1, 1, 1, 1, 110.0]), np.array([2, 3, 4, math.inf, 100])
    assert statistics.paired_test(first, second) == statistics.PairedTest(2 * 2 / 32, 5, True)
    assert statistics.paired_test(ONE, ONE).p == 1


def test_p_values_are_adjusted_for_their_number():
    harmonic = 1 + 1 / 2
    assert statistics.adjusted([0.01, 0.5]) == pytest.approx([0.02 * harmonic, 0.5 * harmonic])
