"""The textbook encoding: an integer board for each step, and no undoing."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from ..core.expressions import Value, all_of, element, negation, total
from ..core.model import Model
from ..core.plan import Plan
from .boards import BLANK
from .moves import Move, Sources, Space


class Textbook:
    """Tiles go by their rank, so that large numbers do not make wide domains."""

    def __init__(self, model: Model, space: Space, length: int) -> None:
        puzzle = space.puzzle
        self._space = space
        self._rank = {tile: rank for rank, tile in enumerate([BLANK, *sorted(puzzle.tiles)])}
        self._plan = plan = Plan[Move](model, length)
        self._board = board = [
            plan.state_var(0, len(puzzle.tiles), f"cell{cell}", start=self._rank[tile])
            for cell, tile in enumerate(puzzle.start)
        ]
        for move in space.moves:
            effects = [(board[cell], board[source]) for cell, source in move.sources.items()]
            on_the_way = (negation(self._is_goal(point)) for point in move.near_misses if point)
            plan.action(move, effects, when=all_of([board[move.start] == BLANK, *on_the_way]))
        plan.reach(self._is_goal({}))
        model.add(plan.length == length)
        self._forbid_repeats(model, length)

    def cost(self) -> Value:
        weights = [self._space.weight(tile) for tile in self._rank]
        moves = self._space.moves
        return self._plan.tally({move: element(weights, self._board[move.end]) for move in moves})

    def moved(self, tile: int) -> Value:
        holds = [cell == self._rank[tile] for cell in self._board]
        return self._plan.tally(
            {move: total(holds[source] for source, _ in move.slides) for move in self._space.moves}
        )

    def moves_in(self, values: Sequence[int]) -> list[Move]:
        return self._plan.actions_in(values)

    def _is_goal(self, after: Sources) -> Value:
        target = enumerate(self._space.puzzle.target)
        return all_of(self._board[after.get(c, c)] == self._rank[tile] for c, tile in target)

    def _forbid_repeats(self, model: Model, length: int) -> None:
        families: dict[Hashable, list[Move]] = {}
        for move in self._space.moves:
            if move.family is not None:
                families.setdefault(move.family, []).append(move)
        for family in families.values():
            for step in range(length - 1):
                pair = (self._plan.taken(s, move) for s in (step, step + 1) for move in family)
                model.add(total(pair) <= 1)
