"""Tables that share variables, on which OR-Tools can abort the process."""

import itertools
import random

from kenzan.models import Model
from kenzan.solvers import solve


def test_tables_that_tie_two_columns_of_another():
    for seed in range(60):
        rng, model = random.Random(seed), Model()
        variables = [model.int_var(0, 2) for _ in range(3)]
        left = list(itertools.product(range(3), repeat=3))
        for _ in range(rng.randint(2, 3)):
            a, b = rng.sample(range(3), 2)
            rows = list(zip(rng.sample(range(3), 2), rng.sample(range(3), 2), strict=True))
            model.add_table([variables[a], variables[b]], rows)
            left = [values for values in left if (values[a], values[b]) in rows]
        assert solve(model, "cpsat", "count").count == len(left)
