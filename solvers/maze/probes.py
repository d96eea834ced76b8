"""Easy mazes, on which an outside solver shows its conventions."""

from __future__ import annotations

from ...models.core.dfa import DEAD
from ...models.maze import Maze
from ...models.maze.rules import terms_of
from ..outside.conventions import Conventions
from ..outside.dialects import Probe
from .lattice import grid_maze

_ORDER_RULES = ("cycle", "order", "avoid")

# Each has a dead end, and a route that no solver would take by luck, or if it misread the walls.
_STAIRCASE = "S.#../..#.#/#...#/#.#.#/###.G"
_ACROSS = ("S..../###.#/....#/.####/....G", "S#.../.#.#./.#.#./...#./.###G")
_ELSEWHERE = ("#G.../####./.S.#./##.../#####", ".#.S/G#.#/.#../...#")
_OBLONG = "S#.../...#./.###G"
_CUT_OFF = ("S.#./..#./###./...G", "S../###/..G")
_BY_A_CORNER = "S.##/..##/##../##.G"
# On these, the fewest steps do not make the shortest path once a diagonal step costs more.
_DIAGONALS_MATTER = {
    "eight": "S...#./##.#../..##.#/#..#../..#.../.###.G",
    "eight_clear": "S......../....#..../....#..##/#.......#/..#..#.../....##.##/.#..#.#../"
    "...#....#/........G",
}


def grid_probes(conventions: Conventions) -> list[Probe]:
    assumed, steps = conventions.assumptions, conventions.steps or "four"

    def probe(rows: str, is_solvable: bool = True, is_telling: bool = False) -> Probe:
        return Probe(grid_maze(rows.split("/"), conventions), is_solvable, is_telling)

    if steps == "forward":
        probes = [probe(_STAIRCASE), probe("S#../..#./#..#/.#.G"), probe("S..#/.#.#/##../###G")]
    else:
        winding = _ACROSS if "corners" in assumed else (_ELSEWHERE[0], *_ACROSS, _ELSEWHERE[1])
        probes = [probe(rows) for rows in (*winding, _STAIRCASE)]
        probes += [] if "square" in assumed else [probe(_OBLONG)]
    if steps in _DIAGONALS_MATTER:
        probes.append(probe(_DIAGONALS_MATTER[steps], is_telling=True))
    if conventions.returns == "bound" and "corners" not in assumed:
        probes.append(Probe(grid_maze(["..", ".."], conventions, start="r1c2", goal="r1c2"), True))
    unsolvable = [probe(rows, is_solvable=False) for rows in _CUT_OFF]
    return [*probes, *unsolvable, probe(_BY_A_CORNER, steps == "eight", is_telling=True)]


def graph_probes(like: Maze) -> list[Probe]:
    probes = []
    for least in (2, 3, 4):
        edges = _chain(like, least)
        end = len(edges) + 1
        probes.append(Probe(_probe(like, edges, end), True))
        probes.append(Probe(_probe(like, [*edges, (end + 1, end + 2, "A")], end + 2), False))
    return probes


def graph_fork(like: Maze) -> Maze:
    edges = _chain(like, 2)
    detour = [(1, 0, edges[0][2]), *((0, 3, label) for _, _, label in edges[1:2])]
    return _probe(like, edges + detour, len(edges) + 1)


def _probe(like: Maze, edges: list[tuple[int, int, str]], goal: int) -> Maze:
    rules = [rule for rule in like.rules if rule.name in _ORDER_RULES]
    return Maze.from_data({"start": 1, "goal": goal, "edges": edges, "rules": rules})


def _chain(like: Maze, least: int) -> list[tuple[int, int, str]]:
    """The edges of a corridor from node 1, whose types keep the maze's order."""
    types = _types_in_order(like, max(least, min(terms_of(like).min_length, 50)))
    return [(step + 1, step + 2, label) for step, label in enumerate(types)]


def _types_in_order(maze: Maze, least: int) -> list[str]:
    """The types of a path that keeps the maze's order, with at least this many edges if it can."""
    order = terms_of(maze).automaton
    palette = [*(name for name in order.columns if name is not None), "A"]
    words: dict[int, list[str]] = {0: []}
    best = ["A"] * least
    for length in range(1, least + len(order.table) + 1):
        steps = ((order.step(s, t), [*word, t]) for s, word in words.items() for t in palette)
        words = {state: word for state, word in steps if state != DEAD}
        if accepted := [word for state, word in words.items() if state in order.accepting]:
            best = accepted[0]
            if length >= least:
                break
    return best
