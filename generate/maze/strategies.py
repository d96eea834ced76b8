"""A Hypothesis strategy for mazes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from hypothesis import assume
from hypothesis import strategies as st

from ...models import InputError, Maze
from ..assumptions import having


@st.composite
def mazes(
    draw: st.DrawFn,
    max_nodes: int = 8,
    *,
    types: Sequence[str | None] = (None,),
    max_weight: int | None = None,
    directed: bool = False,
    rules: Sequence[Any] = (),
    solvable: bool | None = None,
) -> Maze:
    """Graphs on the nodes 1, 2, 3 and so on, with loops and parallel edges."""
    nodes = st.integers(1, draw(st.integers(1, max_nodes)))
    weights = st.just(1) if max_weight is None else st.integers(0, max_weight)
    edge = st.tuples(nodes, nodes, st.sampled_from(types), weights)
    keys = {"start": 1, "goal": draw(nodes), "edges": draw(st.lists(edge, max_size=3 * max_nodes))}
    if solvable is False:
        assume(keys["goal"] != 1)
    try:
        maze = Maze(directed=directed, rules=tuple(rules), **keys)
    except InputError as error:
        assume("unknown node" not in error.cause)  # a rule names one that was not drawn
        raise
    return having(maze, solvable, "dfs")
