"""What there is to say about each kind of puzzle."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from ...models.maze import Maze
from ...models.problem import Unfinished
from ...models.puzzle import Puzzle
from ...models.sliding import Sliding
from ...models.sliding.sign import Sign, sign_test
from ...models.sudoku import Sudoku
from ...models.sudoku.rules.names import cell_names
from ...models.sudoku.tuned.implied import IMPLIED
from ...solvers.maze.exploring import explore
from ...solvers.run import Run
from . import conflicts
from .explanation import Explanation

_MOST_STEPS = 100_000


def model(puzzle: Puzzle, told: Explanation, run: Run) -> None:
    solutions = [dict(_flattened(each["values"])) for each in told.result.solutions]
    if not solutions:
        _settle(told, conflicts.among_labels(puzzle, list(map(str, puzzle.rules)), IMPLIED, run))
        return
    told.steps = []
    if len(solutions) > 1:
        told.differences = _differences(*solutions)


def sudoku(puzzle: Sudoku, told: Explanation, run: Run) -> None:
    from ...solvers.sudoku.logic import rate

    names = cell_names(puzzle.size)
    grids = [[digit for row in each["grid"] for digit in row] for each in told.result.solutions]
    if not grids:
        givens = [f"{name} = {d}" for name, d in zip(names, puzzle.cells, strict=True) if d]
        labels = [*map(str, puzzle.rules), *givens]
        _settle(told, conflicts.among_labels(puzzle, labels, IMPLIED, run))
    elif len(grids) > 1:
        told.steps = []
        told.differences = _differences(*(dict(zip(names, grid, strict=True)) for grid in grids))
    else:
        rating = rate(puzzle, timeout=max(run.seconds_left, 0))
        told.steps = [step.to_data() for step in rating.steps]
        if rating.status == "rated":
            told.notes.append(f"Rating {rating.rating}; the hardest step is {rating.hardest}.")
        elif rating.status == "unsupported":
            told.notes.append(f"There are no steps for a player: {rating.reason}.")
        else:
            raise Unfinished(rating.reason)


def maze(puzzle: Maze, told: Explanation, run: Run) -> None:
    paths = told.result.solutions
    if not paths:
        _settle(told, conflicts.among_rules(puzzle, ("path", "longest"), run))
    elif len(paths) > 1:
        # Two paths cannot both be the start of each other, since a path ends at its first goal.
        pairs = zip(paths[0]["edges"], paths[1]["edges"], strict=False)
        fork = next(index for index, (first, second) in enumerate(pairs) if first != second)
        told.differences = [paths[0]["nodes"][fork]]
    told.steps = []
    for step in explore(puzzle):
        run.tick()
        if len(told.steps) == _MOST_STEPS:
            raise Unfinished(f"exploring blind takes more than {_MOST_STEPS:,} steps")
        told.steps.append(step)


def sliding(puzzle: Sliding, told: Explanation, run: Run) -> None:
    test = sign_test(puzzle)
    if isinstance(test, str):
        told.notes.append(f"The sign test does not apply: {test}.")
    else:
        signs = {"board": test.board, "goal": test.goal}
        told.sign = {name: asdict(sign) | {"sign": sign.value} for name, sign in signs.items()}
        told.notes += [_calculation(name, sign) for name, sign in signs.items()]
        outcome = "the signs agree" if test.passes else "the signs differ, so there is no plan"
        told.notes.append(f"No move changes the sign, and {outcome}.")
    if told.result.solutions:
        told.steps = [{"move": letter} for letter in told.result.solutions[0]["moves"]]
    elif not isinstance(test, str) and not test.passes:
        told.conflict = [f"the board's sign is {test.board.value}, the goal's {test.goal.value}"]
    else:
        _settle(told, conflicts.among_rules(puzzle, ("torus", "multi_tile", "weights"), run))


def _calculation(name: str, sign: Sign) -> str:
    return (
        f"The {name} has {sign.inversions} of its pairs inverted, counting the blank as the "
        f"largest tile, and its blank in row {sign.blank_row}, column {sign.blank_column}: its "
        f"sign is (-1)^({sign.blank_row}+{sign.blank_column}+{sign.inversions}) = {sign.value}."
    )


def _settle(told: Explanation, narrowing: Iterator[list[str]]) -> None:
    """Keep each conflict as it comes, so that one is left if time runs out."""
    for conflict in narrowing:
        told.conflict = conflict


def _differences(first: dict[str, int], second: dict[str, int]) -> list[str]:
    return [name for name, value in first.items() if second[name] != value]


def _flattened(values: dict[str, Any]) -> Iterator[tuple[str, int]]:
    for name, value in values.items():
        if isinstance(value, list):
            yield from _flattened({f"{name}[{i}]": item for i, item in enumerate(value)})
        else:
            yield name, value
