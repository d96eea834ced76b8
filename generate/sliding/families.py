"""Sliding puzzles that expose faults. Tiny sizes are exhausted, and larger ones sampled deep."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import accumulate, combinations, islice, permutations
from random import Random

from ...models.errors import InputError
from ...models.problem import Solution
from ...models.sliding import Sliding
from ...models.sliding.boards import read_goal
from ...models.sliding.invariants import goal_is_reachable
from ...models.sliding.moves import step
from ...models.words import counted
from ...solvers import solve
from ..families import Family, Scope, Shrinker, Supplier, dimensions
from .generator import solved_board

Board = tuple[int, ...]
Exits = tuple[tuple[int, ...], ...]  # for each cell, where the blank can go

_TINY, _SMALL, _LARGEST = 6, 9, 400
_NEAREST = 300
_TRANSPOSED = str.maketrans("UDLR", "LRUD")


class Boards(Supplier[Sliding]):
    screens = ("auto",)

    def __init__(self, scope: Scope) -> None:
        super().__init__(scope)
        try:
            goal = read_goal(scope.conventions.goal or "standard")
        except InputError as error:
            raise InputError(f"--goal: {error.cause}") from None
        usual = "3" if isinstance(goal, str) else f"{len(goal)}x{len(goal[0])}"
        sizes = sorted(set(map(dimensions, scope.sizes or [usual])), key=lambda s: (s[0] * s[1], s))
        if sizes[-1][0] * sizes[-1][1] > _LARGEST:
            raise InputError(f"boards in a hunt have at most {_LARGEST} cells")
        plain = [solved_board(*size, goal=goal, rules=scope.rules) for size in sizes]
        self._solved = [_with_board(each, each.target) for each in plain]
        # A board with room to move in shows the most about a solver's conventions.
        roomy = (each for each in self._solved if len(each.start) >= _TINY)
        self.example = next(roomy, self._solved[-1])

    def families(self) -> Iterator[Family]:
        for solved in self._solved:
            yield from (self._all if len(solved.start) <= _TINY else self._some)(solved)
            if "any_goal" in self.scope.features:
                yield self.sampled(f"other goals, {solved.summary()}", partial(_other_goal, solved))

    def admits(self, puzzle: Sliding) -> bool:
        fits = any(
            puzzle.width == each.width and sorted(puzzle.start) == sorted(each.start)
            for each in self._solved
        )
        return fits and super().admits(puzzle)

    def shrinkers(self) -> Sequence[Shrinker[Sliding]]:
        return [_further_along, _tidier]

    def size(self, puzzle: Sliding) -> tuple[int, ...]:
        plan = _plan(puzzle)
        return (len(puzzle.start) ** 3 if plan is None else len(plan), _disorder(puzzle))

    def describe(self, puzzle: Sliding) -> str:
        if len(puzzle.start) <= _SMALL and (plan := _plan(puzzle)) is not None:
            return f"{puzzle.summary()}, {counted(len(plan), 'move')} from the goal"
        astray = sum(0 != a != b for a, b in zip(puzzle.start, puzzle.target, strict=True))
        return f"{puzzle.summary()}, {counted(astray, 'tile')} out of place"

    def mirror(self, puzzle: Sliding) -> tuple[Sliding, Callable[[Solution], Solution]]:
        if puzzle.rules or puzzle.height != puzzle.width or not isinstance(puzzle.goal, str):
            return super().mirror(puzzle)
        side, target = puzzle.width, puzzle.target
        across = [cell % side * side + cell // side for cell in range(side * side)]
        names = {tile: target[across[cell]] for cell, tile in enumerate(target)}
        if names[0]:  # the goal has its blank off the diagonal
            return super().mirror(puzzle)
        image = _with_board(puzzle, [names[puzzle.start[cell]] for cell in across])
        return image, lambda solution: {"moves": solution["moves"].translate(_TRANSPOSED)}

    def _all(self, solved: Sliding) -> Iterator[Family]:
        near = [board for layer in _layers(solved.start, _exits(solved)) for board in layer]
        apart = sorted(set(permutations(solved.start)).difference(near))
        puzzles = sorted((_with_board(solved, board) for board in apart), key=_disorder)
        size = solved.summary()
        yield Family(f"solvable {size} boards", (_with_board(solved, b) for b in near), True)
        yield Family(f"unsolvable {size} boards", iter(puzzles), True)

    def _some(self, solved: Sliding) -> Iterator[Family]:
        size, exits = solved.summary(), _exits(solved)
        near = (board for layer in _layers(solved.start, exits) for board in layer)
        nearest = (_with_board(solved, board) for board in islice(near, _NEAREST))
        yield Family(f"solved and nearly solved, {size}", nearest)
        yield self.sampled(f"scrambled, {size}", partial(_scrambled, solved, exits))
        yield self.sampled(f"two tiles swapped, {size}", partial(_swapped, solved, exits))
        yield self.sampled(f"unsolvable, {size}", partial(_shuffled, solved, False))
        if len(solved.start) <= _SMALL or self.scope.task == "one":
            yield self.sampled(f"shuffled, {size}", partial(_shuffled, solved, True), wait=2)
        if len(solved.start) <= _SMALL:
            yield Family(f"a line in reverse, {size}", _tangled(solved, exits), first_round=3)
            yield Family(f"farthest from the goal, {size}", _farthest(solved), first_round=12)


def _with_board(like: Sliding, board: Sequence[int]) -> Sliding:
    rows = [board[at : at + like.width] for at in range(0, len(board), like.width)]
    return like.replace(board=rows)


def _exits(solved: Sliding) -> Exits:
    steps = ([step(solved, cell, letter) for letter in "UDLR"] for cell in range(len(solved.start)))
    return tuple(tuple(cell for cell in cells if cell is not None) for cells in steps)


def _swap(board: Board, one: int, other: int) -> Board:
    after = list(board)
    after[one], after[other] = board[other], board[one]
    return tuple(after)


def _layers(goal: Board, exits: Exits) -> Iterator[list[Board]]:
    """The boards at each distance from the goal."""
    layer, seen = [goal], {goal}
    while layer:
        yield layer
        blanks = ((board, board.index(0)) for board in layer)
        reached = (_swap(board, blank, cell) for board, blank in blanks for cell in exits[blank])
        layer = [board for board in dict.fromkeys(reached) if board not in seen]
        seen.update(layer)


@lru_cache(maxsize=4)
def _outermost(goal: Board, exits: Exits) -> list[Board]:
    return [board for layer in list(_layers(goal, exits))[:-4:-1] for board in layer]


def _farthest(solved: Sliding) -> Iterator[Sliding]:
    for board in _outermost(solved.start, _exits(solved)):
        yield _with_board(solved, board)


def _wandered(rng: Random, board: Board, exits: Exits, moves: int) -> Board:
    previous, blank = None, board.index(0)
    for _ in range(moves):
        cell = rng.choice([c for c in exits[blank] if c != previous] or exits[blank] or [blank])
        board, previous, blank = _swap(board, blank, cell), blank, cell
    return board


def _scrambled(solved: Sliding, exits: Exits, rng: Random, turn: int) -> Sliding:
    most = min(6 + turn, 40 if len(solved.start) > _SMALL else 26)
    return _with_board(solved, _wandered(rng, solved.start, exits, rng.randint(most // 2, most)))


def _swapped(solved: Sliding, exits: Exits, rng: Random, turn: int) -> Sliding:
    cells = [cell for cell, tile in enumerate(solved.start) if tile]
    board = _swap(solved.start, *(rng.sample(cells, 2) if turn else cells[-2:]))
    return _with_board(solved, _wandered(rng, board, exits, rng.randint(0, min(turn, 8))))


def _shuffled(solved: Sliding, is_solvable: bool, rng: Random, turn: int) -> Sliding | None:
    fixed = solved.settings.fixed
    free = [tile for tile in solved.start if tile not in fixed]
    rng.shuffle(free)
    puzzle = _with_board(solved, [tile if tile in fixed else free.pop() for tile in solved.start])
    return puzzle if goal_is_reachable(puzzle) == is_solvable else None


def _tangled(solved: Sliding, exits: Exits) -> Iterator[Sliding]:
    """Boards with a whole line in reverse, and their neighbours. The most tangled come first.

    Heuristics that charge for conflicts overestimate here, often on a mere handful of boards.
    """
    goal, width = solved.start, solved.width
    rows = [range(start, start + width) for start in range(0, len(goal), width)]
    lines = rows + [range(start, len(goal), width) for start in range(width)]
    pairs = [
        (pair, {goal[cell] for cell in line} - {0})
        for line in lines
        for pair in combinations(line, 2)
    ]

    def tangle(board: Board) -> int:
        crossed = (board[a] > board[b] and {board[a], board[b]} <= own for (a, b), own in pairs)
        return _manhattan(board, goal, width) + 2 * sum(crossed)

    boards = []
    for line in (line for line in lines if len(line) > 2 and all(goal[cell] for cell in line)):
        reverse = {cell: goal[other] for cell, other in zip(line, line[::-1], strict=True)}
        for rest in map(iter, permutations(set(goal).difference(reverse.values()))):
            boards.append(tuple(reverse.get(cell) or next(rest) for cell in range(len(goal))))
    for board in sorted(boards, key=tangle, reverse=True):
        if goal_is_reachable(_with_board(solved, board)):
            for cell in (blank := board.index(0), *exits[blank]):
                yield _with_board(solved, _swap(board, blank, cell))


def _other_goal(solved: Sliding, rng: Random, turn: int) -> Sliding:
    goal = _with_board(solved, rng.sample(solved.start, len(solved.start)))
    make = _swapped if turn % 4 == 3 and len(goal.tiles) > 1 else _scrambled
    return make(goal.replace(goal=goal.board), _exits(goal), rng, min(turn, 10))


def _plan(puzzle: Sliding) -> str | None:
    task = "best" if len(puzzle.start) <= _SMALL else "one"
    return next((each["moves"] for each in solve(puzzle, task=task, timeout=1).solutions), None)


def _manhattan(board: Board, goal: Board, width: int) -> int:
    ways = ((cell, goal.index(tile)) for cell, tile in enumerate(board) if tile)
    return sum(abs(a // width - b // width) + abs(a % width - b % width) for a, b in ways)


def _disorder(puzzle: Sliding) -> int:
    return _manhattan(puzzle.start, puzzle.target, puzzle.width)


def _further_along(puzzle: Sliding) -> Iterator[Sliding]:
    """The boards on the way to the goal, and then any that are nearer to it, the nearest first."""

    def moved(board: Board, letter: str) -> Board:
        return _swap(board, board.index(0), step(puzzle, board.index(0), letter) or 0)

    if len(puzzle.start) <= _SMALL:
        _, *boards = accumulate(_plan(puzzle) or "", moved, initial=puzzle.start)
        yield from (_with_board(puzzle, board) for board in reversed(boards))
        layers = islice(
            _layers(puzzle.target, _exits(_with_board(puzzle, puzzle.target))), len(boards)
        )
        nearer = islice((board for layer in layers for board in layer), _NEAREST)
        yield from (_with_board(puzzle, board) for board in nearer)


def _tidier(puzzle: Sliding) -> Iterator[Sliding]:
    """Boards with a tile or two put home. One swap changes the parity, and two restore it."""

    def homed(board: Board, cell: int) -> Board:
        return _swap(board, cell, board.index(puzzle.target[cell]))

    start, disorder = puzzle.start, _disorder(puzzle)
    wrong = [cell for cell, tile in enumerate(start) if tile != puzzle.target[cell]]
    for cells in (*combinations(wrong[:24], 2), *zip(wrong, wrong, strict=True)):
        if (
            _disorder(tidier := _with_board(puzzle, homed(homed(start, cells[0]), cells[1])))
            < disorder
        ):
            yield tidier


supplier = Boards
