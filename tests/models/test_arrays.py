"""Arrays of variables, named parts of a model, and reading their values."""

import pytest

from kenzan.models import InputError, Model, Path, total, value_of
from kenzan.solvers import solve


def test_an_array_is_indexed_by_row_or_by_pair():
    grid = Model().int_array(1, 4, shape=(2, 3), name="grid")
    assert grid[1, 2] is grid[1][2]
    assert [v.name for v in grid[:, 1]] == ["grid[0][1]", "grid[1][1]"]
    assert [v.index for v in grid.flat] == list(range(6))


def test_parts_are_found_by_name():
    model = Model()
    x, bits = model.int_var(0, 3, "x"), model.bool_array(2, "bits")
    assert model["x"] is x
    assert model["bits"] is bits
    assert list(model.named) == ["x", "bits"]
    with pytest.raises(InputError, match="bits"):
        model["bots"]
    with pytest.raises(InputError, match="already"):
        model.register("bits", x)


def test_values_are_read_from_a_solution_or_an_assignment():
    model = Model()
    grid = model.int_array(0, 9, shape=(2, 2), name="grid")
    model.add(cell == 2 * i for i, cell in enumerate(grid.flat))
    path = Path(model, [(1, 2, "bus", 3), (2, 3, "bus", 4)], start=1, goal=3)
    parts = {"grid": grid, "sum": total(grid.flat), "cost": path.cost}
    [solution] = solve(model, solver="constraint").solutions
    assert value_of(parts, solution) == {"grid": [[0, 2], [4, 6]], "sum": 12, "cost": 7}
    assert value_of(path, solution)["edges"] == [0, 1]
    assert value_of([grid[0], grid[1, 1] + 1], [5, 6, 7, 8]) == [[5, 6], 9]
    with pytest.raises(InputError, match="no value"):
        value_of(path.cost, dict(solution))
