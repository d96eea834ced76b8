"""The statistics. Each takes one time for each puzzle, which is infinite where it is unsolved."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Times = NDArray[np.float64]

RESAMPLES = 2000
_FEWEST_FOR_AN_INTERVAL = 5


@dataclass(frozen=True)
class Ratio:
    """A geometric mean over `puzzles`, and its 95% interval unless they are too few."""

    value: float
    low: float | None
    high: float | None
    puzzles: int


def par2(times: Times, timeout: float) -> float:
    """The mean time, with twice the limit for an unsolved puzzle."""
    return float(np.where(np.isfinite(times), times, 2 * timeout).mean())


def quartiles(times: Times) -> Times:
    """Each is one of the times, since nothing lies halfway to an unsolved puzzle."""
    return np.quantile(times, [0.25, 0.5, 0.75], method="higher")


def virtual_best(all_times: list[Times]) -> Times:
    return np.min(all_times, axis=0)


def ratio_where_both_solved(times: Times, baseline: Times) -> Ratio | None:
    both = np.isfinite(times) & np.isfinite(baseline)
    return geometric_mean(times[both] / baseline[both])


def ratio_at_the_limit(times: Times, baseline: Times, timeout: float) -> Ratio | None:
    """Over all the puzzles, as if each unsolved one had been solved just as time ran out."""
    return geometric_mean(capped(times, timeout) / capped(baseline, timeout))


def capped(times: Times, timeout: float) -> Times:
    return np.where(np.isfinite(times), times, timeout)


def geometric_mean(ratios: Times) -> Ratio | None:
    """With a percentile bootstrap over the puzzles. Its seed is fixed, so reports repeat."""
    logs, size = np.log(ratios), len(ratios)
    if size < _FEWEST_FOR_AN_INTERVAL:
        return Ratio(float(np.exp(logs.mean())), None, None, size) if size else None
    rng = np.random.default_rng(0)
    means = [logs[rng.integers(size, size=size)].mean() for _ in range(RESAMPLES)]
    low, high = np.exp(np.quantile(means, [0.025, 0.975]))
    return Ratio(float(np.exp(logs.mean())), float(low), float(high), size)


def profile(times: Times, best: Times) -> Times:
    """For each solved puzzle, how many times slower than the best it was, in rising order."""
    solved = np.isfinite(times)
    return np.sort(times[solved] / best[solved])
