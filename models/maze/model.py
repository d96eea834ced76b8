"""The maze as a model: one path variable, whose edge types must spell a word of the order."""

from __future__ import annotations

from ..core.model import Model
from ..core.path import Path
from .automaton import automaton_of
from .puzzle import Maze
from .rules import built_in, terms_of


def model(maze: Maze, lengths: range | None = None, *, optimise: bool = True) -> Model:
    """A walk could go on for ever, so it needs a `max_length` or a range of `lengths`."""
    terms, names = terms_of(maze), maze.graph.names
    m = Model("maze")
    path = Path(
        m,
        maze.graph,
        start=names[maze.start_node],
        goal=[names[node] for node in maze.goal_nodes],
        blocked=maze.blocked,
        order=automaton_of(maze).dfa,  # `cycle`, `order`, `avoid` and rules like them, in one
        kind=terms.path,  # "simple", "trail" or "walk"
        max_length=lengths[-1] if lengths else terms.max_length,
    )
    if lengths:
        m.add(path.length >= lengths[0], "min_length")
    for rule in built_in(maze):
        rule.post(m, path, maze)  # `visit: [mill]` adds path.visits("mill"); see rules/
    if optimise:
        (m.maximize if terms.longest else m.minimize)(path.cost, scale=path.scale)
    return m
