"""Random 9x9 sudokus with few solutions, and those solutions by plain recursion."""

from kenzan.models import Sudoku
from kenzan.models.sudoku.grids import default_box


def shuffled_grid(rng, size):
    height, width = default_box(size)

    def mixed(groups, each):
        return [
            g * each + i
            for g in rng.sample(range(groups), groups)
            for i in rng.sample(range(each), each)
        ]

    digits, columns = rng.sample(range(1, size + 1), size), mixed(height, width)
    return [
        [digits[(width * (r % height) + r // height + c) % size] for c in columns]
        for r in mixed(width, height)
    ]


def random_puzzle(rng):
    rows = [[digit * (rng.random() < 0.5) for digit in row] for row in shuffled_grid(rng, 9)]
    if rng.random() < 0.3:
        rows[rng.randrange(9)][rng.randrange(9)] = rng.randint(1, 9)
    return Sudoku(grid=rows)


def all_solutions(puzzle):
    rows = [[0] * 9 for _ in range(9)]
    order = sorted(
        ((r, c) for r in range(9) for c in range(9)), key=lambda p: not puzzle.grid[p[0]][p[1]]
    )

    def fill(done):
        if done == 81:
            yield {"grid": [row[:] for row in rows]}, None
            return
        r, c = order[done]
        box = [rows[r - r % 3 + i // 3][c - c % 3 + i % 3] for i in range(9)]
        options = {puzzle.grid[r][c]} - {0} or set(range(1, 10))
        for digit in options - {*rows[r], *(row[c] for row in rows), *box}:
            rows[r][c] = digit
            yield from fill(done + 1)
        rows[r][c] = 0

    return list(fill(0))
