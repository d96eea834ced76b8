"""Values beyond 32 bits, where a solver's own arithmetic may give way."""

import itertools
import random

import pytest

from kenzan.models import Model, maximum
from kenzan.solvers import solve


@pytest.mark.parametrize("solver", ["cpsat", "cpsat,presolve=true", "constraint", "search"])
@pytest.mark.parametrize("large", [2**31, -(2**31), 2**32, 10**12])
def test_a_table_keeps_every_row(solver, large):
    rng = random.Random(large)
    for _ in range(8):
        lows = rng.choices([0, large - 1, large], k=3)
        every = list(itertools.product(*[(low, low + 1) for low in lows]))
        rows = sorted(rng.sample(every, rng.randint(1, 6)))
        model = Model()
        model.add_table([model.int_var(low, low + 1) for low in lows], rows)
        found = solve(model, solver, "all").solutions
        assert sorted(tuple(each["values"].values()) for each in found) == rows


@pytest.mark.parametrize("solver", ["cpsat", "constraint", "search"])
def test_two_wide_terms_that_cannot_be_equal(solver):
    model = Model()
    a, b = model.bool_var("a"), model.bool_var("b")
    model.add(4503599627370493 * b - maximum([73590572444291 * a, a]) != 1)
    assert solve(model, solver, "count").count == 4
