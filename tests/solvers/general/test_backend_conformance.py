"""The public conformance suite passes Kenzan's general solvers, and catches faulty ones."""

import itertools
from dataclasses import replace

import pytest

from kenzan.solvers import Unfinished
from kenzan.solvers.general import Element, GeneralSolver, check_conformance
from kenzan.solvers.general.search import machine
from kenzan.solvers.registry import get_solver


@pytest.mark.parametrize(
    ("solver", "models"),
    [
        ("cpsat", 24),
        ("cpsat,presolve=true", 24),
        ("constraint", 24),
        ("search", 240),
        ("lcg", 240),
        ("sat", 80),
    ],
)
def test_our_solvers_conform(solver, models):
    assert check_conformance(get_solver(solver), models) >= 0.9 * models


def test_search_conforms_when_it_pauses_at_every_step(monkeypatch):
    monkeypatch.setattr(machine, "_WORK_PER_SLICE", 1)
    assert check_conformance(get_solver("search"), 80, seed=1) == 80


class Plain(GeneralSolver):
    def assignments(self, model, run, limit):
        run.tick()
        rows = filter(model.holds, itertools.product(*model.domains))
        return iter({tuple(row[v] for v in model.answer): row for row in rows}.values())


class IgnoresElement(Plain):
    def assignments(self, model, run, limit):
        kept = tuple(each for each in model.constraints if not isinstance(each, Element))
        return super().assignments(replace(model, constraints=kept), run, limit)


class RepeatsAnswers(Plain):
    def assignments(self, model, run, limit):
        return super().assignments(replace(model, answer=range(6)), run, limit)


class StopsImproving(Plain):
    def improvements(self, model, run):
        return itertools.islice(super().improvements(model, run), 1)


class IgnoresTheClock(Plain):
    def assignments(self, model, run, limit):
        run.tick = lambda: None
        return super().assignments(model, run, limit)


class GivesUp(Plain):
    def assignments(self, model, run, limit):
        raise Unfinished


@pytest.mark.parametrize(
    ("solver", "models", "fault"),
    [
        (IgnoresElement, 100, "no solution"),
        (RepeatsAnswers, 100, "where the answers are"),
        (StopsImproving, 100, "not optimal"),
        (IgnoresTheClock, 1, "time limit"),
        (GivesUp, 1, "gives every model up"),
    ],
)
def test_a_faulty_solver_is_caught(solver, models, fault):
    with pytest.raises(AssertionError, match=fault):
        check_conformance(solver(), models)
