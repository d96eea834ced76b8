"""Breadth-first search: the textbook solver for sliding puzzles."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from ...models.problem import Solution, Task, Unfinished
from ...models.sliding import Sliding
from ...models.sliding.names import watched_tiles
from ..protocol import Solver
from ..run import Run
from .parity import ruled_out
from .states import State, States

FEW_STATES = 400_000  # a few seconds' work
_PROBED_CELLS = 200_000  # about a tenth of a second
_PATIENCE_STATES = 1_000_000
_RULE_STATES = 50  # a guess, for rules that are followed step by step
_GROWTH = 3  # of a layer over the one before
_NODE_BYTES = 400  # besides its board


@dataclass(slots=True)
class Node:
    """The cheapest ways to a state: how many there are, and the last move of each."""

    ways: int
    arrivals: tuple[tuple[Node, str], ...] = ()


Layer = dict[State, Node]


class Bfs(Solver[Sliding]):
    """Textbook breadth-first search, in plain Python. It counts plans without listing them."""

    kind = "sliding"
    rules = frozenset({"max_moves", "multi_tile", "torus", "fixed", "weights", "require"})
    relies_on = frozenset({"verify"})

    def impractical(self, puzzle: Sliding, task: Task) -> str | None:
        if ruled_out(puzzle) or most_states(puzzle) <= FEW_STATES or _is_shallow(puzzle):
            return None
        return "there are too many boards to visit them all"

    def solve(self, puzzle: Sliding, run: Run) -> None:
        run.stats["nodes"] = 0
        if ruled_out(puzzle):
            return
        for goals in _goals_by_layer(puzzle, run):
            if goals:
                if run.task == "count":
                    run.counted(sum(node.ways for node in goals))
                elif run.task == "best":
                    run.found(next(_plans(goals, run)))
                else:
                    run.take(_plans(goals, run))
                return


BFS = Bfs()


def _goals_by_layer(puzzle: Sliding, run: Run) -> Iterator[list[Node]]:
    """The solved states of each layer, cheapest first."""
    # The model's list is only a first guess: if a rule asks about another tile, start again.
    watched = list(watched_tiles(puzzle)) if puzzle.declared.rules else []
    while True:
        states = States(puzzle, watched)
        for cost, layer in layers(states, run):
            run.bound = cost
            goals = [node for state, node in layer.items() if states.is_solved(state)]
            if states.unwatched:
                break
            yield goals
        else:
            return
        watched = [*watched, *states.unwatched]


def layers(states: States, run: Run) -> Iterator[tuple[int, Layer]]:
    """Each cost, rising, with the states that are first reached at that cost."""
    waiting: dict[int, Layer] = defaultdict(dict, {0: {states.start: Node(ways=1)}})
    settled: set[State] = set()
    while waiting and (cost := min(waiting)) <= states.cost_limit:
        layer = {state: node for state, node in waiting.pop(cost).items() if state not in settled}
        settled.update(layer)
        run.stats["nodes"] = len(settled)
        yield cost, layer
        if states.may_not_end and len(settled) > _PATIENCE_STATES:
            raise Unfinished(f"plans that cost up to {cost} do not settle it; add max_moves")
        if (room := _GROWTH * len(layer) * (_NODE_BYTES + 8 * len(states.start[0]))) > 10**7:
            run.reserve(room)
        for state, node in layer.items():
            run.tick()
            for letters, price, after in states.moves(state):
                if after not in settled:
                    child = waiting[cost + price].setdefault(after, Node(ways=0))
                    child.ways += node.ways
                    child.arrivals += ((node, letters),)


def _plans(goals: list[Node], run: Run) -> Iterator[Solution]:
    """Every way back from the goal to the start."""
    stack = [(node, "") for node in goals]
    while stack:
        run.tick()
        node, rest = stack.pop()
        if not node.arrivals:
            yield {"moves": rest}
        stack.extend((parent, letters + rest) for parent, letters in node.arrivals)


def most_states(puzzle: Sliding) -> float:
    """A rough upper bound on the states that a search could meet. No answer depends on it."""
    free = [tile for tile in puzzle.start if tile not in puzzle.settings.fixed]
    if min(puzzle.height, puzzle.width) == 1:
        boards = len(free) ** 2
    elif len(free) > 100:
        return math.inf
    else:
        alike = math.prod(math.factorial(free.count(tile)) for tile in set(free))
        boards = math.factorial(len(free)) // alike
    if (states := States(puzzle)).start[1] is None:
        return boards
    if puzzle.lists_read:
        return math.inf if states.keeps_letters else boards * _RULE_STATES
    return boards * ((puzzle.settings.max_moves or 0) + 1) ** (1 + len(watched_tiles(puzzle)))


def _is_shallow(puzzle: Sliding) -> bool:
    """Whether a short search gets to the end. No quicker test is honest about the depth."""
    run = Run(puzzle, "one")
    for goals in _goals_by_layer(puzzle, run):
        if goals:
            return True
        if run.stats["nodes"] * len(puzzle.start) > _PROBED_CELLS:
            return False
    return True
