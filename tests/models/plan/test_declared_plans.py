"""`kind: plan` against brute force and known answers, and what it says of bad input."""

import random
import re

import pytest

from kenzan.compare import compare, explain
from kenzan.data import examples
from kenzan.models import InputError, load, verify
from kenzan.models.schema import puzzle_from
from kenzan.solvers import solve

from support.plan import cheapest_plans, random_plan


def counter(**changes):
    """From 1 to 6, by adding one or by doubling."""
    data = {
        "kind": "plan",
        "state": {"x": {"min": 0, "max": 9, "start": 1}},
        "actions": {"add": {"set": {"x": "x + 1"}}, "double": {"set": {"x": "2 * x"}}},
        "goal": "x == 6",
    }
    return puzzle_from(data | changes)


@pytest.mark.parametrize(("solver", "trials"), [("bfs", 40), ("exhaustive", 25), ("cpsat", 15)])
def test_random_plans_match_brute_force(solver, trials):
    rng, solvable = random.Random(solver), 0
    for _ in range(trials):
        data = random_plan(rng)
        least, plans = cheapest_plans(data)
        result = solve(puzzle_from(data), solver, "all")
        assert result.complete, data
        assert sorted(each["actions"] for each in result.solutions) == plans, data
        assert solve(puzzle_from(data), solver, "best").cost == least, data
        solvable += bool(plans)
    assert trials // 5 < solvable < trials


@pytest.mark.parametrize("discs", [1, 2, 5])
def test_hanoi_takes_two_to_the_n_less_one_moves_in_one_way(discs):
    result = solve(load("hanoi").replace(discs=discs), "bfs", "unique")
    assert (result.count, result.cost) == (1, 2**discs - 1)


@pytest.mark.parametrize("name", ["hanoi", "rush-hour", "two-blanks"])
def test_the_examples_are_short_and_cross_checked(name):
    assert len(examples()[name].read_text().splitlines()) <= 25
    comparison = compare(load(name), ["bfs", "cpsat"], "count")
    assert comparison.verdict == "agree" and comparison.independent


@pytest.mark.parametrize("solver", ["bfs", "exhaustive", "cpsat", "auto"])
def test_no_plan_is_proved_without_a_limit_on_moves(solver):
    steps = {"up": {"set": {"x": "x + 2"}}, "down": {"set": {"x": "x - 2"}}}
    assert solve(counter(actions=steps), solver).status == "unsolvable"


def test_a_general_solver_that_cannot_rule_out_longer_plans_does_not_say_no():
    far = counter(state={"x": {"min": 0, "max": 10**6, "start": 1}}, goal="x == 0")
    assert solve(far, "cpsat", timeout=1).status == "unknown"


def test_free_actions_leave_the_best_cost_but_no_count():
    actions = {"add": {"set": {"x": "x + 1"}}, "wait": {"set": {"x": "x"}, "cost": 0}}
    puzzle = counter(actions=actions, goal="x == 3")
    for solver in ("bfs", "cpsat"):
        best = solve(puzzle, solver, "best")
        assert (best.complete, best.cost) == (True, 2)
        assert not solve(puzzle, solver, "count").complete
    assert solve(puzzle, "bfs", "unique").count == 2


def test_global_functions_see_the_state_of_each_step():
    puzzle = counter(
        state={"g": {"min": 0, "max": 1, "shape": [1, 3], "start": 0}},
        actions={"fill": {"for": {"c": [0, 1, 2]}, "set": {"g[0][c]": 1}}},
        goal="g[0][0] and group_size(g)[0][0] == 3",
        rules=[{"require": "connected(g)"}],
    )
    assert {solve(puzzle, each, "count").count for each in ("bfs", "cpsat")} == {4}


@pytest.mark.parametrize(
    ("actions", "reason"),
    [
        (["add", "add", "double"], None),
        (["add()", "add", " double"], None),
        (["add", "add"], "does not reach the goal"),
        (["add", "add", "double", "add"], "goes on after it reaches the goal, at step 4"),
        (["double"] * 4, "step 4, double, takes x out of its range"),
        (["ad"], "step 1: unknown action 'ad'; did you mean 'add'"),
        (["add"] * 5, "the plan has 5 actions, but max_moves is 4"),
        ("add", "expected"),
        ([1], "expected"),
    ],
)
def test_verify_names_the_step_that_is_wrong(actions, reason):
    found = verify(counter(rules=[{"max_moves": 4}]), {"actions": actions}).reason
    assert reason in found if reason else found is None


def test_explain_lists_the_changes_or_the_rules_to_blame():
    assert explain(counter(goal="x == 4")).steps[-1] == {
        "action": "double",
        "cost": 1,
        "changes": {"x": 4},
    }
    rules = [{"Never three": "x != 3"}, {"Never seven": "x != 7"}, {"max_moves": 3}]
    assert explain(counter(rules=rules)).conflict == ['"Never three"', "max_moves: 3"]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"state": {"x": {"min": 0, "max": 9}}}, "state.x.start: is missing"),
        ({"state": {"x": {"min": 0, "max": 9, "start": 10}}}, "from 0 to 9, not 10"),
        ({"actions": {"a": {"set": {"y": 1}}}}, "actions.a.set.y: unknown state variable 'y'"),
        ({"actions": {"a": {"set": {"x + 1": 1}}}}, "only a state variable"),
        ({"actions": {"a": {"set": {"x[0]": 1}}}}, "too many indices for x"),
        ({"actions": {"a": {"set": {"x": [1, 2]}}}}, "expected a whole number, not a list"),
        ({"actions": {"a": {"set": {}, "wen": 1}}}, "did you mean 'when'"),
        ({"actions": {"a": {"set": {}, "when": "y"}}}, "unknown name 'y'"),
        ({"actions": {"a": {"set": {}, "cost": -1}}}, "a cost cannot be negative"),
        ({"actions": {"a": {"set": {}, "for": {"i": 3}}}}, "should give a list"),
        ({"actions": {"a": {"set": {}, "for": {"i": "range(x)"}}}}, "unknown name 'x'"),
        ({"actions": {"a": {"set": {}, "for": dict.fromkeys("ijk", "range(99)")}}}, "at most"),
        ({"rules": [{"require": "length > 2"}]}, "needs the rule max_moves"),
        ({"rules": [{"max_moves": -1}]}, "rules[0].max_moves"),
        ({"goal": "[x]"}, "true or false"),
    ],
)
def test_a_bad_plan_is_refused_with_its_cause(changes, message):
    with pytest.raises(InputError, match=re.escape(message)):
        counter(**changes)
