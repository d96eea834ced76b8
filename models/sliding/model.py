"""The sliding puzzle as a bounded plan: the state is the board, and each move is an action."""

from ..core.conditions import all_of
from ..core.expressions import Expr
from ..core.model import Model
from ..core.plan import Plan
from .action import Move, Origins
from .boards import ANY, BLANK
from .moves import all_moves
from .puzzle import Sliding
from .rules import in_force


def model(puzzle: Sliding, horizon: int) -> Model:
    """The plans of at most `horizon` moves. The `Plan` itself is `model(...)["plan"]`."""
    m = Model()
    plan = Plan[Move](m, horizon)

    # A cell holds its tile's rank, so that large numbers on the tiles do not make wide domains.
    rank = puzzle.ranks
    board = [
        plan.state_var(BLANK, len(puzzle.tiles), f"cell{cell}", start=rank[tile])
        for cell, tile in enumerate(puzzle.start)
    ]

    def is_goal(after: Origins) -> Expr:
        """Whether the board is the goal once these cells have their new tiles."""
        wanted = [(cell, tile) for cell, tile in enumerate(puzzle.target) if tile != ANY]
        return all_of(board[after.get(cell, cell)] == rank[tile] for cell, tile in wanted)

    # A move starts where the blank is. One of several steps must not pass through the goal.
    for move in all_moves(puzzle):
        effects = [(board[cell], board[origin]) for cell, origin in move.origins.items()]
        not_yet = [~is_goal(midway) for midway in move.near_misses if midway]
        plan.action(move, effects, when=all_of([board[move.start] == BLANK, *not_yet]))

    plan.reach(is_goal({}))
    m.minimize(plan.length)
    for rule in in_force(puzzle):
        rule.post(puzzle, plan)
    return m
