"""The states that the picture of a plan shows, in any format."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ...models.layers import read_layers
from ...models.plan.puzzle import PlanPuzzle
from ...models.plan.verify import State, start, transitions
from ...models.problem import Solution
from ..layers.scene import Scene, scene
from ..shapes import shortened


class Frame(NamedTuple):
    label: str
    state: State


def frames(puzzle: PlanPuzzle, solution: Solution | None) -> list[Frame]:
    """The start, and then the states up to the first action that cannot be taken."""
    steps = enumerate(transitions(puzzle, solution) if solution else (), 1)
    later = [Frame(f"{number}: {shortened(step.action, 40)}", step.state) for number, step in steps]
    return [Frame("Start", start(puzzle)), *later]


def thinned(every: Sequence[Frame], most: int) -> tuple[list[Frame], list[str]]:
    """About this many of them, with the first and the last, and a note if any is left out."""
    stride = -(-len(every) // most)
    kept = [*every[:-1:stride], every[-1]]
    return kept, [f"One state in {stride:,} is shown."] * (stride > 1)


def board(puzzle: PlanPuzzle, state: State) -> Scene | None:
    """With no `draw`, a state that is one grid is drawn as that."""
    is_one_grid = [len(each.shape) for each in puzzle.extents.values()] == [2]
    layers = puzzle.layers or read_layers([{"text": name} for name in state if is_one_grid])
    return scene(puzzle, layers, puzzle.givens | state)
