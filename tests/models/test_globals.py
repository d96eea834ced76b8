"""The global constraints mean the same to every solver as to `verify`, wherever they stand."""

import random

import pytest

from kenzan.solvers import solve

from support.globals import CALLS, CONTEXTS, random_case

SOLVERS = ("cpsat", "search")


@pytest.mark.parametrize("name", CALLS)
def test_solvers_find_just_what_trying_everything_finds(name):
    rng = random.Random(name)
    for context in CONTEXTS:
        puzzle, expected = random_case(rng, name, context)
        for solver in SOLVERS:
            found = solve(puzzle, solver, "all", timeout=5).solutions
            assert sorted((each["values"] for each in found), key=str) == sorted(expected, key=str)
        assert solve(puzzle, "search", "count").count == len(expected)
