"""Random small plans, each with a twin in plain Python whose plans brute force lists."""

from itertools import product

from kenzan.models.schema import puzzle_from

# Each is valid Python too. Some read or write outside `a`, divide by zero or leave the range.
CONDITIONS = [
    *("True", "x != i", "a[i] <= x", "a[x] == 0", "x // a[i] == 1 or i == 0"),
    *("all(v <= x + i for v in a)", "a[x - 1] != i and sum(a) < 4"),
]
EFFECTS = [
    *({"x": "x + 1"}, {"x": "x - i"}, {"a[i]": "x"}, {"a[x]": "i + 1"}, {"a[-1 - i]": "a[i] + 1"}),
    *({"a[i]": "a[x - 1]", "a[x - 1]": "a[i]"}, {"a[0]": "i", "a[x]": "1"}, {"a[2 * i]": "2"}),
    *({"a": "[a[1], x]", "x": "a[0]"}, {"x": "a[i] == 0"}, {"x": "2 // a[i]"}),
]
COSTS = ["1", "1", "1", "2", "1 + i", "1 + x", "x", "x - 1", "0"]
GOALS = ["x == 2", "a[0] == 2", "sum(a) == 3", "a[x] == 2", "x + a[1] == 3", "2 // a[0] == 1"]
RULES = ["x + a[0] != 2", "a[0] <= a[1] + 1", "length % 2 == 1", "length >= x + 2"]
MOST_MOVES = 4


def random_plan(rng):
    actions = {
        name: {
            "for": {"i": "range(2)"},
            "when": rng.choice(CONDITIONS),
            "set": rng.choice(EFFECTS),
            "cost": rng.choice(COSTS),
        }
        for name in "fgh"
    }
    state = {
        "x": {"min": 0, "max": 2, "start": rng.randrange(2)},
        "a": {"min": 0, "max": 2, "shape": [2], "start": [rng.randrange(2), rng.randrange(2)]},
    }
    rules = [{"require": rule} for rule in rng.sample(RULES, rng.choice([0, 0, 1]))]
    return {
        "kind": "plan",
        "state": state,
        "actions": actions,
        "goal": rng.choice(GOALS),
        "rules": [*rules, {"max_moves": MOST_MOVES}],
    }


def random_puzzle(rng):
    data = random_plan(rng)
    return puzzle_from(data | {"meta": {"source": data}})


def all_solutions(puzzle):
    least, plans = cheapest_plans(puzzle.meta["source"])
    return [({"actions": plan}, least) for plan in plans]


def is_solution(puzzle, solution):
    return tuple(solution["actions"]) in _costs(puzzle.meta["source"])


def _costs(data):
    return dict(_plans(data, {name: each["start"] for name, each in data["state"].items()}, (), 0))


def cheapest_plans(data):
    """The least cost, or None, and every plan at that cost."""
    costs = _costs(data)
    least = min(costs.values(), default=None)
    return least, sorted(list(plan) for plan, cost in costs.items() if cost == least)


def _plans(data, state, plan, cost):
    rules = [rule["require"] for rule in data["rules"] if "require" in rule]
    if not all(_holds(rule, state) for rule in rules if "length" not in rule):
        return
    if _holds(data["goal"], state):
        if all(_holds(rule, state | {"length": len(plan)}) for rule in rules):
            yield plan, cost
    elif len(plan) < MOST_MOVES:
        for (name, action), i in product(data["actions"].items(), range(2)):
            if taken := _after(action, state | {"i": i}):
                yield from _plans(data, taken[0], (*plan, f"{name}({i})"), cost + taken[1])


def _after(action, names):
    places = {"x": "x", "a": ["a0", "a1"]}
    new = {}
    try:
        if not eval(action["when"], dict(names)):
            return None
        for target, text in action["set"].items():
            variable, bracket, index = target.partition("[")
            place = places["a"][eval(index[:-1], dict(names))] if bracket else places[variable]
            value = eval(text, dict(names))
            for key, number in (
                zip(place, value, strict=True) if target == "a" else [(place, value)]
            ):
                if new.setdefault(key, int(number)) != number or not 0 <= number <= 2:
                    return None
        cost = eval(action["cost"], dict(names))
    except (IndexError, ZeroDivisionError):
        return None
    a = [new.get(f"a{place}", old) for place, old in enumerate(names["a"])]
    return ({"x": new.get("x", names["x"]), "a": a}, cost) if cost >= 0 else None


def _holds(text, names):
    try:
        return eval(text, dict(names))
    except (IndexError, ZeroDivisionError):
        return False
