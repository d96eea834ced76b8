"""Makes sliding puzzles: solvable, unsolvable, or at an exact distance from the goal.

Each function shuffles the goal of a `template` puzzle and keeps its other keys, rules included.
The same `random.Random` state gives the same board. `deadline` is a time on `time.monotonic`'s
clock, and passing it raises `Unfinished`.
"""

from __future__ import annotations

import json
import math
import random
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from ...models.core.checkpoints import paced
from ...models.errors import InputError
from ...models.problem import Unfinished
from ...models.sliding import Sliding
from ...models.sliding.invariants import goal_is_reachable
from ...models.sliding.shortcuts import shortcuts_hold
from ...solvers import Run, solve
from ...solvers.registry import get_solver
from ...solvers.sliding.bfs import layers, most_states
from ...solvers.sliding.states import Board, States
from ..order import seconds_until, stop_at

_MOST_CELLS = 1_000_000
_MOST_SHUFFLES = 20_000
_FAIR_TRIAL = 200  # where the sign or a fixed tile matters, at least half of all shuffles fail
_FEW_BOARDS = 362_880  # the arrangements of a 3x3 board
_LISTED_CELLS = 200_000
# The most moves that a board needs, with the goal's blank in a corner.
_DIAMETERS = {(2, 5): 55, (3, 4): 53, (4, 4): 80}


def solved_board(height: int, width: int, **keys: Any) -> Sliding:
    """A solved board of this size, with any other keys, such as `goal` and `rules`."""
    if min(height, width) < 1 or not 2 <= height * width <= _MOST_CELLS:
        raise InputError(f"a board has from 2 to {_MOST_CELLS:,} cells, not {height}x{width}")
    return Sliding.from_data({"board": _rows([*range(1, height * width), 0], width)} | keys)


def solvable(rng: random.Random, template: Sliding, deadline: float = math.inf) -> Sliding:
    """A board that has a plan; each such board is as likely as any other."""
    for _ in range(_MOST_SHUFFLES):
        is_line = min(template.height, template.width) == 1
        puzzle = _with_board(template, (_shifted if is_line else _shuffled)(rng, template))
        if _has_plan(puzzle, deadline):
            return puzzle
    raise Unfinished(f"none of {_MOST_SHUFFLES:,} shuffled boards has a plan under these rules")


def unsolvable(rng: random.Random, template: Sliding, deadline: float = math.inf) -> Sliding:
    """A board with no plan; each such board with its fixed tiles at home is as likely."""
    for _ in range(_FAIR_TRIAL):
        if not _has_plan(puzzle := _with_board(template, _shuffled(rng, template)), deadline):
            return puzzle
    raise InputError(f"every {template.summary()} board that was tried can be solved")


def at_distance(
    rng: random.Random, template: Sliding, distance: int, deadline: float = math.inf
) -> Sliding:
    """A board whose cheapest plan is proved to cost `distance`.

    Where the boards at that distance can be listed, each is as likely as any other.
    """
    settings = template.settings
    if distance < 0:
        raise InputError(f"a distance is a number of moves from 0 up, not {distance}")
    if template.declared.rules or (settings.weights and settings.max_moves is not None):
        raise InputError("a distance cannot be set under your own rules, or weights with max_moves")
    if refusal := get_solver("bfs").refusal(template, "best"):
        raise InputError(f"a distance is set by the solver bfs, and {refusal}")
    if settings.max_moves is not None and distance > settings.max_moves:
        raise InputError(f"no plan has {distance} moves when max_moves is {settings.max_moves}")
    solved = _with_board(template, template.target)
    by_cost, is_whole = _nearest_boards(json.dumps(solved.replace(name=None, meta={}).to_data()))
    if distance in by_cost:
        return _with_board(template, rng.choice(by_cost[distance]))
    farthest = max(by_cost) if is_whole else _farthest(solved)
    if distance > farthest or distance < max(by_cost):
        reach = f"; none is beyond {farthest}" if distance > farthest else ""
        raise InputError(f"no {template.summary()} board is at distance {distance}{reach}")
    return _climb(rng, solved, distance, deadline)


@lru_cache(maxsize=2)
def _nearest_boards(solved_as_json: str) -> tuple[dict[int, list[Board]], bool]:
    """The boards at each distance as far as is quick, and whether those are all the boards."""
    solved = Sliding.from_data(json.loads(solved_as_json))
    by_cost, run = {}, Run(solved, "one")
    budget = math.inf if most_states(solved) <= _FEW_BOARDS else _LISTED_CELLS
    # A move can be undone at the same cost, so distances from the goal are distances to it.
    for cost, layer in layers(States(solved, outwards=True), run):
        if layer:
            by_cost[cost] = [board for board, _ in paced(layer)]
        if run.stats["nodes"] * len(solved.start) > budget:
            return by_cost, False
    return by_cost, True


def _farthest(solved: Sliding) -> float:
    """No board is farther from the goal than this."""
    height, width, settings = solved.height, solved.width, solved.settings
    if settings.fixed or settings.weights or settings.torus:
        return math.inf
    if min(height, width) == 1:
        return max(home := solved.target.index(0), height * width - 1 - home)
    # Line by line, a tile takes at most 6 moves for each cell of its way, and a few to settle.
    generous = height * width * (6 * (height + width) + 40)
    in_corner = solved.target.index(0) in (0, width - 1, (height - 1) * width, height * width - 1)
    known = _DIAMETERS.get((min(height, width), max(height, width)))
    if known is None:
        return generous
    return known if in_corner else known + height // 2 + width // 2


def _climb(rng: random.Random, solved: Sliding, distance: int, deadline: float) -> Sliding:
    """Wander until a board is far enough, then follow its cheapest plan back to the distance."""
    states, board, cost = States(solved, outwards=True), solved.start, 0
    while True:
        stop_at(deadline)
        trial = _wander(rng, states, board, max(distance - cost, 0) + rng.randint(1, 6))
        puzzle = _with_board(solved, trial)
        result = solve(puzzle, _prover(puzzle), "best", timeout=seconds_until(deadline))
        if not result.complete:
            raise Unfinished(result.reason)
        if result.cost is None:  # beyond max_moves
            continue
        if found := _on_the_way(
            states, trial, result.solutions[0]["moves"], int(result.cost) - distance
        ):
            return _with_board(solved, found)
        if cost - 2 <= result.cost < distance:  # a small step back gets off a local peak
            board, cost = trial, int(result.cost)


def _prover(puzzle: Sliding) -> str:
    return "cpsat" if get_solver("ida").refusal(puzzle, "best") else "ida"


def _wander(rng: random.Random, states: States, board: Board, moves: int) -> Board:
    previous = None
    for _ in paced(range(moves)):
        options = [after for _, _, (after, _) in states.moves((board, None))]
        onward = [after for after in options if after != previous]
        previous, board = board, rng.choice(onward or options)
    return board


def _on_the_way(states: States, board: Board, letters: str, spend: int) -> Board | None:
    """The board after the first moves of a plan that cost exactly `spend`, if any do."""
    while spend > 0:
        matching = (move for move in states.moves((board, None)) if letters.startswith(move[0]))
        move, price, (board, _) = max(matching)
        letters, spend = letters[len(move) :], spend - price
    return board if spend == 0 else None


def _has_plan(puzzle: Sliding, deadline: float) -> bool:
    stop_at(deadline)
    if not goal_is_reachable(puzzle):
        return False
    if puzzle.settings.max_moves is None and not puzzle.declared.rules and shortcuts_hold(puzzle):
        return True
    result = solve(puzzle, task="one", timeout=seconds_until(deadline))
    if not result.complete:
        raise Unfinished(result.reason)
    return result.status == "solved"


def _shuffled(rng: random.Random, template: Sliding) -> list[int]:
    fixed = template.settings.fixed
    free = [tile for tile in template.target if tile not in fixed]
    rng.shuffle(free)
    return [tile if tile in fixed else free.pop() for tile in template.target]


def _shifted(rng: random.Random, template: Sliding) -> list[int]:
    """In a single line the tiles keep their order, which a shuffle would almost never do."""
    tiles = [tile for tile in template.target if tile]
    turn = rng.randrange(len(tiles)) if template.settings.torus else 0
    tiles = tiles[turn:] + tiles[:turn]
    tiles.insert(rng.randint(0, len(tiles)), 0)
    return tiles


def _with_board(template: Sliding, board: Sequence[int]) -> Sliding:
    if template.has_open_goal:
        raise InputError("boards are made for a goal with no ?")
    return template.replace(board=_rows(board, template.width))


def _rows(board: Sequence[int], width: int) -> list[Sequence[int]]:
    return [board[i : i + width] for i in paced(range(0, len(board), width))]
