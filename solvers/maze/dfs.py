"""`dfs`: the textbook depth-first search."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from itertools import count

from ...models.core.checkpoints import watching
from ...models.maze import Maze
from ...models.problem import Task, Unfinished
from ..protocol import Solver
from ..run import Run
from .effort import has_more_partial_paths
from .rulebook import RULES, Rulebook
from .walker import Walker
from .walks import WalkStates

_PRACTICAL_STEPS = 2_000_000
_PRACTICAL_STATES = 2000
# The user's rules can ask for a walk of any length, so the search for one has to give up.
_PATIENCE_STEPS = 200_000
_PATIENCE_EDGES = 100
_MOST_STATES = 20_000


class Dfs(Solver[Maze]):
    """Tries every path, depth first, in plain Python."""

    kind = "maze"
    rules = RULES | {"require"}
    relies_on = frozenset({"verify"})

    def impractical(self, puzzle: Maze, task: Task) -> str | None:
        rules = Rulebook(puzzle)
        is_remembered = rules.path == "walk" and not rules.own.others
        if rules.endless or (is_remembered and task not in ("count", "all")):
            states = len(puzzle.graph.tails) * len(list(rules.types.outlooks())) << len(rules.marks)
            return "there are too many walks" if states > _PRACTICAL_STATES else None
        if has_more_partial_paths(puzzle, _PRACTICAL_STEPS):
            return "there are too many paths to try them one by one"
        return None

    def solve(self, puzzle: Maze, run: Run) -> None:
        with watching(run.tick):
            search = _PathSearch(puzzle, run)
        rules = search.walker.rules
        if not rules.can_start:
            return
        if rules.path == "walk" and _states_suffice(puzzle, rules, run):
            paths = search.paths(search.is_news)
        elif rules.endless:
            paths = search.ever_longer_paths()
        else:
            paths = search.paths(lambda: True)
        run.take(puzzle.solution(edges) for edges in paths)


def _states_suffice(maze: Maze, rules: Rulebook, run: Run) -> bool:
    """Whether walks in one state have one future, and a dive cannot find new states for ever."""
    if rules.own.others:
        return False
    may_go_on = rules.endless and rules.own.follows_any
    return not may_go_on or WalkStates(maze, rules, run).are_few(_MOST_STATES)


class _PathSearch:
    def __init__(self, maze: Maze, run: Run) -> None:
        self.walker, self.run = Walker(maze), run
        self.sign = -1 if maze.maximizes else 1
        self.best = math.inf  # the cost to beat, times `sign`
        self.arrivals = Counter[Hashable]()
        self.best_arrival: dict[Hashable, int] = {}
        run.stats["nodes"] = 0

    def paths(self, is_worth_trying: Callable[[], bool]) -> Iterator[list[int]]:
        """Every solution; for `best`, each that beats those before it."""
        walker = self.walker
        untried: list[list[int]] = []  # for each node of the path, the exits that are left
        while True:
            self.run.stats["nodes"] += 1
            self.run.tick()
            is_too_dear = self.sign == 1 and walker.cost >= self.best
            goes_on = not is_too_dear and is_worth_trying()
            if goes_on and self.sign * walker.cost < self.best and walker.has_solved():
                if self.run.task == "best":
                    self.best = self.sign * walker.cost
                yield walker.edges
            untried.append(walker.open_exits()[::-1] if goes_on else [])
            while not untried[-1]:
                untried.pop()
                if not untried:
                    return
                walker.back()
            walker.forward(untried[-1].pop())

    def is_news(self) -> bool:
        """Whether the task gains from one more walk to this state. This ends endless walks."""
        if self.run.task in ("count", "all"):
            return True
        state, cost = self.walker.state(), self.sign * self.walker.cost
        if self.run.task != "best":
            self.arrivals[state] += 1
            return self.arrivals[state] <= 2
        if cost >= self.best_arrival.get(state, math.inf):
            return False
        self.best_arrival[state] = cost
        return True

    def ever_longer_paths(self) -> Iterator[list[int]]:
        """Iterative deepening, for the user's rules may tell any two walks apart."""

        def is_within_limit() -> bool:
            nonlocal has_longer
            if self.run.stats["nodes"] > _PATIENCE_STEPS or limit > longest:
                raise Unfinished(f"walks of under {limit} edges do not settle it; add max_length")
            has_longer |= len(self.walker.edges) > limit
            return len(self.walker.edges) <= limit

        nodes = len(self.walker.maze.graph.names)
        longest = self.walker.rules.min_length + nodes + _PATIENCE_EDGES
        for limit in count():
            has_longer = False
            yield from (edges for edges in self.paths(is_within_limit) if len(edges) == limit)
            if not has_longer:
                return
