"""Joins the maze's schema, rules, model and `verify`."""

from __future__ import annotations

import warnings
from collections.abc import Iterator

from ..core.product import PathTooLarge
from ..errors import InputWarning
from ..kind import DECLARATIVE, Draft, Kind
from ..problem import Task, Unfinished
from .automaton import automaton_of
from .lists import check_headings
from .model import model
from .names import free_names, path_lists, path_names
from .puzzle import Maze
from .rules import built_in, catalogue, terms_of
from .rules.objective import LongestRule
from .slips import slips
from .tuned.horizons import horizons
from .verify import cost, values, verify


def _check(maze: Maze) -> None:
    terms_of(maze)  # parses the rules, and refuses an order that is too intricate
    check_headings(maze)
    for slip in slips(maze):
        warnings.warn(f"{maze.name or 'maze'}: {slip}", InputWarning, stacklevel=2)


def _ill_posed(maze: Maze, task: Task) -> str | None:
    if terms_of(maze).endless and task in ("count", "all"):
        return "walks can go on for ever, so counting them needs max_length"
    if terms_of(maze).endless and task == "best" and maze.maximizes:
        return "walks can go on for ever, so the longest needs max_length"
    return None


def _drafts(maze: Maze, task: Task) -> Iterator[Draft]:
    try:
        for lengths, beyond in horizons(maze, task):
            built = model(maze, lengths, optimise=task == "best")
            path, others = built["path"], automaton_of(maze).others
            wanted = {name for rule in others for name in maze.declared.read_by(rule)}
            names = path_names(maze, path) | path_lists(maze, path, built, wanted) if others else {}
            yield Draft(built, names.copy, path.decode, beyond, unposted=others)
    except PathTooLarge as error:
        raise Unfinished(error.cause) from None


KIND = Kind(
    puzzle=Maze,
    rules=catalogue,
    check=_check,
    maximizes=lambda maze: LongestRule() in built_in(maze),
    ill_posed=_ill_posed,
    encodings={DECLARATIVE: _drafts},
    free_names=free_names,
    verify=verify,
    values=values,
    cost=cost,
    parts="kenzan.{layer}.maze",
)
