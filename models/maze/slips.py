"""Finds slips of the pen that leave a maze valid, but not the one that was meant."""

from __future__ import annotations

from collections.abc import Iterator
from difflib import get_close_matches

from ..core.graph import Numeral
from ..errors import brief
from .puzzle import Maze
from .rules import named_types

_MOST_REMARKS = 10
_MOST_COMPARED = 1000


def slips(maze: Maze) -> Iterator[str]:
    if maze.edges:
        yield from _weights_as_types(maze)
        yield from _idle_blocks(maze)
    if named := named_types(maze):
        yield from _misspelt_types(maze, named)


def _weights_as_types(maze: Maze) -> Iterator[str]:
    """Numbers may be types, but then some rule would be about them."""
    numbers = {each for each in maze.edge_types if isinstance(each, Numeral)}
    if numbers and numbers.isdisjoint(named_types(maze)) and not maze.declared.mentions("uses"):
        tail, head, number, _ = next(edge for edge in maze.edges or () if edge.type in numbers)
        yield (
            f"numbers such as {number} were read as types, so those edges weigh 1; a weight comes "
            f"fourth, as in [{tail}, {head}, null, {number}], and a type can go in quotes"
        )


def _idle_blocks(maze: Maze) -> Iterator[str]:
    if maze.blocked:
        known = {*maze.graph.tails, *maze.graph.heads, maze.start_node, *maze.goal_nodes}
        for name in maze.blocked:
            if maze.graph.node(name) not in known and name not in maze.positions:
                yield f"the blocked node {name!r} is on no edge, so it blocks nothing"


def _misspelt_types(maze: Maze, named: set[str]) -> Iterator[str]:
    """A type that no rule names may be a misspelling of one that a rule does, or the reverse."""
    unnamed = {_plain(each): each for each in sorted(maze.edge_types - named)[:_MOST_COMPARED]}
    for name in sorted(named - maze.edge_types)[:_MOST_REMARKS]:
        cause = f"no edge has the type {name!r}"
        if close := get_close_matches(_plain(name), unnamed, n=1):
            yield f"{cause}; did you mean {unnamed[close[0]]!r}?"
        elif twins := [each for each in maze.edge_types if _plain(each) == _plain(name)]:
            yield f"{cause}; did you mean {min(twins)!r}?"
        # Generators make many nameless mazes for one list of rules, and some lack a type.
        elif maze.name and (unnamed or not maze.edge_types):
            yield f"{cause}; the edges' types are {brief(sorted(maze.edge_types))}"
    letters = {_letters(plain): each for plain, each in unnamed.items()}
    for name in sorted(named & maze.edge_types):
        if twin := letters.get(_letters(_plain(name))):
            yield f"the rules name the type {name!r}, but some edges have {twin!r}"


def _plain(name: str) -> str:
    return name[:80].casefold().strip()


def _letters(word: str) -> str:
    """Equal for a word and the same with two letters swapped. Short codes are left as they are."""
    return "".join(sorted(word)) if len(word) > 3 and word.isalpha() else word
