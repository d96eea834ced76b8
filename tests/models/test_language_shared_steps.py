"""What one `reduce` learns of its step function serves the next, but only if it is the same."""

import functools
import itertools

import pytest

from kenzan.models.language.translate import folding
from kenzan.models.schema import puzzle_from
from kenzan.solvers import solve

LINES = list(itertools.product(range(3), repeat=4))


def puzzle(*rules, **keys):
    variables = {"q": {"min": 0, "max": 2, "shape": [4]}}
    return puzzle_from({"kind": "model", "variables": variables, "rules": list(rules)} | keys)


def count(*rules, **keys):
    return solve(puzzle(*rules, **keys), "search", "count").count


def remainders(m):
    return [functools.reduce(lambda s, a: (2 * s + a) % m, line, 0) for line in LINES]


@pytest.mark.parametrize(
    "keys_for",
    [
        lambda m: {
            "define": {"f(q)": "reduce(lambda s, a: (2 * s + a) % m, q, 0)"},
            "data": {"m": m},
        },
        lambda m: {
            "define": {"f(q)": "reduce(lambda s, a: (2 * s + a) % m, q, 0)", "m": f"{m} + 0"}
        },
        lambda m: {"define": {"f(q)": "reduce(g, q, 0)", "g(s, a)": f"(2 * s + a) % {m}"}},
        lambda m: {
            "define": {
                "f(q)": f"h(q, {m})",
                "h(q, m)": "reduce(lambda s, a: (2 * s + a) % m, q, 0)",
            }
        },
    ],
)
def test_one_text_with_other_constants_is_another_function(keys_for):
    for m in (3, 5, 3):
        assert count({"require": "f(q) == 1"}, **keys_for(m)) == remainders(m).count(1)


def test_a_step_is_run_for_the_first_line_only(monkeypatch):
    steps, run = [], folding._Automaton._run
    monkeypatch.setattr(folding._Automaton, "_run", lambda *args: steps.append(args) or run(*args))
    define = {"f(line)": "reduce(lambda s, a: (s + a + 11) % 7, line, 0) > 1"}
    puzzle({"require": "f(q)"}, define=define)
    once = len(steps)
    puzzle({"require": "f(q[::-1])"}, {"require": "f(q[1:])"}, define=define)
    assert len(steps) == once > 0


@pytest.mark.parametrize("final", [[0, 3], [1, 1, 9], [7, 8], [0, 1, 2, 3, 4]])
def test_a_state_among_constants(final):
    state = "reduce(lambda s, a: (2 * s + a) % 5, q, 0)"
    accepted = sum(each in final for each in remainders(5))
    assert count({"require": f"{state} in {final}"}) == accepted
    assert count({"require": f"{state} + 1 not in {[each + 1 for each in final]}"}) == 81 - accepted
