"""The statistics. Each takes one value for each puzzle, infinite where the solver fell short."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.float64]

RESAMPLES = 2000
_FEWEST_FOR_AN_INTERVAL = 5


@dataclass(frozen=True)
class Ratio:
    """A geometric mean over `puzzles`, and its 95% interval unless they are too few."""

    value: float
    low: float | None
    high: float | None
    puzzles: int


@dataclass(frozen=True)
class PairedTest:
    """The chance of so one-sided a difference between equals, and whether the first is less."""

    p: float
    differing: int
    is_less: bool


def par2(times: Values, timeout: float | None) -> float:
    """The mean time, with twice the limit for an unsolved puzzle, or infinity if there is none."""
    return float(capped(times, 2 * (timeout or np.inf)).mean())


def quartiles(times: Values) -> Values:
    """Each is one of the times, since nothing lies halfway to an unsolved puzzle."""
    return np.quantile(times, [0.25, 0.5, 0.75], method="higher")


def virtual_best(all_times: list[Values]) -> Values:
    return np.min(all_times, axis=0)


def ratio_where_both_solved(times: Values, baseline: Values) -> Ratio | None:
    both = np.isfinite(times) & np.isfinite(baseline) & (times > 0) & (baseline > 0)
    return geometric_mean(times[both] / baseline[both])


def ratio_at_the_limit(times: Values, baseline: Values, timeout: float) -> Ratio | None:
    """Over all the puzzles, as if each unsolved one had been solved just as time ran out."""
    return geometric_mean(capped(times, timeout) / capped(baseline, timeout))


def capped(times: Values, timeout: float) -> Values:
    return np.where(np.isfinite(times), times, timeout)


def geometric_mean(ratios: Values) -> Ratio | None:
    """With a percentile bootstrap over the puzzles. Its seed is fixed, so reports repeat."""
    logs, size = np.log(ratios), len(ratios)
    if size < _FEWEST_FOR_AN_INTERVAL:
        return Ratio(float(np.exp(logs.mean())), None, None, size) if size else None
    rng = np.random.default_rng(0)
    means = [logs[rng.integers(size, size=size)].mean() for _ in range(RESAMPLES)]
    low, high = np.exp(np.quantile(means, [0.025, 0.975]))
    return Ratio(float(np.exp(logs.mean())), float(low), float(high), size)


def profile(times: Values, best: Values) -> Values:
    """For each solved puzzle, how many times worse than the best it was, in rising order."""
    solved = np.isfinite(times)
    ratios = times[solved] / best[solved]
    return np.sort(np.maximum(ratios, 1 / ratios))


def relative_ranges(low: Values, high: Values) -> Values:
    middle = (np.abs(low) + np.abs(high)) / 2
    return np.divide(high - low, middle, out=np.zeros_like(low), where=middle > 0)


def paired_test(first: Values, second: Values, limit: float | None = None) -> PairedTest:
    """Wilcoxon's signed-rank test on relative differences, which rank as ratios do.

    A run that fell short counts at the limit, or where there is none, as the largest difference.
    """
    from scipy import stats

    if limit:
        first, second = capped(first, limit), capped(second, limit)
    first, second = first[differs := first != second], second[differs]
    if not len(first):
        return PairedTest(1.0, 0, False)
    low, high = np.minimum(first, second), np.maximum(first, second)
    sizes, both = np.full(len(first), np.inf), np.isfinite(high)
    sizes[both] = relative_ranges(low[both], high[both])
    ranks = np.where(first < second, -1, 1) * stats.rankdata(sizes)
    outcome: Any = stats.wilcoxon(ranks)
    return PairedTest(float(outcome.pvalue), len(ranks), bool(ranks.sum() < 0))


def adjusted(p_values: list[float]) -> list[float]:
    """By Benjamini and Yekutieli's method, which holds although the tests share their solvers."""
    from scipy import stats

    return np.atleast_1d(stats.false_discovery_control(p_values, method="by")).tolist()
