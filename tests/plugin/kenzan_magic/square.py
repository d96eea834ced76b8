"""A kind that brings only a schema, a model and `verify`: magic squares."""

from typing import Literal

from kenzan.models import Kind, Model, Puzzle, all_different, total


class Magic(Puzzle):
    kind: Literal["magic"] = "magic"
    size: int


def model(puzzle):
    n, m = puzzle.size, Model()
    square = m.int_array(1, n * n, shape=(n, n), name="square")
    magic_sum = n * (n * n + 1) // 2
    m.add(all_different(square.flat), label="each number once")
    for i in range(n):
        m.add(total(square[i]) == magic_sum, label=f"row {i + 1}")
        m.add(total(square[:, i]) == magic_sum, label=f"column {i + 1}")
    m.add(total(square[i, i] for i in range(n)) == magic_sum, label="diagonal")
    m.add(total(square[i, n - 1 - i] for i in range(n)) == magic_sum, label="other diagonal")
    return m


def verify(puzzle, solution):
    rows, n = solution["values"]["square"], puzzle.size
    if sorted(number for row in rows for number in row) != list(range(1, n * n + 1)):
        return f"the numbers are not 1 to {n * n}"
    diagonals = ([row[i] for i, row in enumerate(each)] for each in (rows, rows[::-1]))
    sums = {sum(line) for line in (*rows, *zip(*rows, strict=True), *diagonals)}
    return None if len(sums) == 1 else "the lines have different sums"


KIND = Kind(puzzle=Magic, model=model, verify=verify)
