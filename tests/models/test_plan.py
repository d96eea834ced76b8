import pytest

from kenzan.models import InputError, Model, Plan, minimum
from kenzan.solvers import solve

JUGS = {
    "fill big": lambda big, small: (5, small),
    "fill small": lambda big, small: (big, 3),
    "empty big": lambda big, small: (0, small),
    "empty small": lambda big, small: (big, 0),
    "into small": lambda big, small: (max(big + small - 3, 0), min(big + small, 3)),
    "into big": lambda big, small: (min(big + small, 5), max(big + small - 5, 0)),
}


def jugs(horizon):
    """Measure four litres with jugs of five and three."""
    model = Model()
    plan = Plan(model, horizon)
    big, small = plan.state_var(0, 5, start=0), plan.state_var(0, 3, start=0)
    plan.action("fill big", [(big, 5)], when=big < 5)
    plan.action("fill small", [(small, 3)], when=small < 3)
    plan.action("empty big", [(big, 0)], when=big > 0)
    plan.action("empty small", [(small, 0)], when=small > 0)
    down, up = minimum([big, 3 - small]), minimum([small, 5 - big])
    plan.action("into small", [(big, big - down), (small, small + down)], when=down > 0)
    plan.action("into big", [(big, big + up), (small, small - up)], when=up > 0)
    plan.reach(big == 4)
    return model, plan, big


def jug_plans(horizon, state=(0, 0)):
    if state[0] == 4:
        yield []
    elif horizon:
        for name, pour in JUGS.items():
            if pour(*state) != state:
                yield from ([name, *rest] for rest in jug_plans(horizon - 1, pour(*state)))


@pytest.mark.parametrize("horizon", [0, 5, 6, 8])
def test_the_plans_are_those_that_a_search_finds(horizon):
    model, plan, _ = jugs(horizon)
    result = solve(model, "cpsat", "all")
    assert result.complete
    assert sorted(map(plan.actions_in, result.solutions)) == sorted(jug_plans(horizon))


def test_length_can_be_minimised():
    model, plan, _ = jugs(9)
    model.minimize(plan.length)
    result = solve(model, "cpsat", "best")
    assert result.cost == len(plan.actions_in(result.solutions[0])) == 6


def test_a_tally_sees_the_state_before_each_action():
    model, plan, big = jugs(8)
    model.minimize(plan.tally({"empty big": big, "empty small": 3}))
    assert solve(model, "cpsat", "best").cost == 3


def test_at_and_taken_constrain_the_way():
    model, plan, big = jugs(8)
    model.add(plan.taken(0, "fill small") & plan.at(2, big == 3))
    found = map(plan.actions_in, solve(model, "cpsat", "all").solutions)
    assert sorted(found) == sorted(p for p in jug_plans(8) if p[:2] == ["fill small", "into big"])


def test_an_effect_out_of_range_forbids_the_action():
    model = Model()
    plan = Plan(model, 3)
    x = plan.state_var(0, 4, start=3)
    plan.action("double", [(x, 2 * x)])
    plan.action("less", [(x, x - 1)])
    plan.reach(x == 4)
    assert [plan.actions_in(s) for s in solve(model, "cpsat", "all").solutions] == [
        ["less", "double"]
    ]


def test_misuse_is_refused():
    model = Model()
    plan = Plan(model, 2)
    x = plan.state_var(0, 1, start=0)
    plan.action("flip", [(x, 1 - x)])
    with pytest.raises(InputError, match="already an action"):
        plan.action("flip", [])
    with pytest.raises(InputError, match="not a state variable"):
        plan.action("other", [(model.bool_var(), 1)])
    with pytest.raises(InputError, match="after"):
        plan.taken(0, "flip")
    plan.reach(x == 1)
    with pytest.raises(InputError, match="before"):
        plan.action("late", [(x, 0)])
