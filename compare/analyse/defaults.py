"""What `analyse` needs of a kind. A function of the same name in its `analysis` module wins."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from ...models.declared.parameters import label
from ...models.errors import KeyPath
from ...models.kind import part
from ...models.problem import Problem, Solution
from ...models.puzzle import Puzzle
from ...models.rules import Rule
from ...solvers.result import Result
from ...solvers.run import Run
from ..explain import Explanation, fill_in
from .analysis import Change
from .candidates import Tally
from .clues import Clue, Givens, rule_change, rule_clues
from .space import Space


class Parts:
    """The functions below, or the kind's own in their place."""

    def __init__(self, puzzle: Problem) -> None:
        self._own = part(puzzle.kind, "compare", "analysis")

    def __getattr__(self, name: str) -> Any:
        return getattr(self._own, name, globals()[name])


def marks(puzzle: Problem, solution: Solution) -> dict[str, Any]:
    """The solution in the shape of the candidates, with one value at each place."""
    return solution


def spaces(puzzle: Problem, run: Run) -> Iterator[Space] | None:
    """Models with a variable for each of the `marks`, if the kind marks places with 0 and 1."""
    return None


def shortcuts(puzzle: Problem, tally: Tally) -> Iterable[None]:
    """Decide some candidates with no model, and yield now and then. It goes with `spaces`."""
    return ()


def suits_search(puzzle: Problem) -> bool:
    """Whether to try `search` before `lcg`. Every place's values must lie from 0 to 62."""
    return False


def givens(puzzle: Problem) -> Givens | None:
    return None


def clues(puzzle: Problem) -> Iterable[Clue]:
    """The clues other than the `givens`."""
    return rule_clues(puzzle) if isinstance(puzzle, Puzzle) else ()


def additions(puzzle: Problem, kept: Solution, rival: Solution) -> Iterable[Change]:
    """Clues that might allow one solution and not the other, the likeliest first."""
    return ()


def changed(puzzle: Puzzle, change: Change) -> Puzzle:
    """The puzzle with one of its `additions`."""
    key = str(change.path[0])
    return puzzle.replace(**{key: (*getattr(puzzle, key), change.value)})


def pin(puzzle: Problem, path: KeyPath, value: int) -> Change:
    """A clue that gives this place its value."""
    return rule_change(Rule("require", f"{label(path[1:] or path)} == {value}"))


def conflict(puzzle: Problem, told: Explanation, run: Run) -> None:
    """Put into `told` some clues that cannot all hold."""
    fill_in(puzzle, told, run)  # pyright: ignore[reportArgumentType]


def unsolvable(puzzle: Problem) -> Explanation:
    return Explanation(Result(name=puzzle.name, solver="auto", task="unique", status="unsolvable"))
