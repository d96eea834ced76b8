"""Shares the time between sweeping the graph and searching for a better order to sweep it in."""

from __future__ import annotations

from ...run import Run
from .graph import ReducedGraph
from .ordering import EdgeOrder, OrderSearch
from .sweep import FrontierSweep

# The search's effort for each state of the sweep; it comes to about a sixth of the time.
_EFFORT_A_STATE = 0.01
# Estimates are too rough to justify more effort than this before any state has been seen.
_MOST_EFFORT_ON_TRUST = 100_000
# A sweep is abandoned only for one that promises to take this share of what it has left to do.
_WORTH_RESTARTING = 0.6


def count_paths(graph: ReducedGraph, run: Run) -> None:
    """Count the paths of a reduced graph into `run`, whose count is a lower bound throughout."""
    search = OrderSearch(graph.links, run.tick)
    order = _first_order(search)
    sweep, abandoned = FrontierSweep(graph, order.links, run.tick, run.reserve), 0
    while not sweep.done:
        sweep.step()
        run.counted(max(0, sweep.paths - run.count))
        states = abandoned + sweep.states
        run.stats.update(width=order.width, states=states, most_states=sweep.most_states)
        best = search.improve(_EFFORT_A_STATE * states)
        if not sweep.done and best.cost < _WORTH_RESTARTING * order.cost_after(sweep.steps):
            order, sweep, abandoned = (
                best,
                FrontierSweep(graph, best.links, run.tick, run.reserve),
                states,
            )


def _first_order(search: OrderSearch) -> EdgeOrder:
    effort = 1
    while effort < min(_EFFORT_A_STATE * search.improve(effort).cost, _MOST_EFFORT_ON_TRUST):
        effort *= 2
    return search.best
