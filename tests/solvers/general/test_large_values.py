"""Values beyond 32 bits, where a solver's own arithmetic may give way."""

import itertools
import random

import pytest

from kenzan.models import Model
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
