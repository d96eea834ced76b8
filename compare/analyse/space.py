"""A puzzle's model, with a variable for each place of a solution: a cell, an edge or a number."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ...models.core.checkpoints import watching
from ...models.core.expressions import Var
from ...models.core.model import FrozenModel
from ...models.errors import KeyPath
from ...models.problem import Problem, Solution
from ...solvers.run import Run


@dataclass(frozen=True)
class Space:
    """`layout` is shaped like the candidates, with the index of each place's variable.

    A puzzle may have a series of spaces, all with one shape, as it has of stages.
    """

    model: FrozenModel
    decode: Callable[[Sequence[int]], Solution]
    layout: dict[str, Any]
    is_last: bool = True


def only_space(puzzle: Problem, run: Run, encoding: str | None = None) -> Space | None:
    """The puzzle's space, if it has one model and a solution just lists that model's variables.

    To find that out, the variables themselves are decoded: they refuse to be compared or counted.
    """
    with watching(run.tick):
        stage = next(puzzle.stages("all", encoding or puzzle.encodings[0]), None)
    if stage is None or stage.beyond is not None:
        return None
    domains = enumerate(stage.model.domains)
    unknowns: Any = [Var(index, each[0], each[-1], "", None) for index, each in domains]
    try:
        symbolic = stage.decode(unknowns)
    except (TypeError, ValueError, LookupError, AttributeError):
        return None
    variables = leaves(symbolic)
    if not all(type(each) is Var for each in variables):
        return None
    model, restore = stage.model.without_objective()
    layout = shaped(symbolic, (each.index for each in variables))
    return Space(model, lambda values: stage.decode(restore(values)), layout)


def leaves(nested: Any) -> list[Any]:
    """The innermost items of nested lists and mappings, in order."""
    found: list[Any] = []
    for item in nested.values() if isinstance(nested, dict) else nested:
        if type(item) is not int and isinstance(item, dict | list | tuple):
            found += leaves(item)
        else:
            found.append(item)
    return found


def paths(nested: Any, path: KeyPath = ()) -> Iterator[KeyPath]:
    """The keys and indices that lead to each of the `leaves`."""
    if not isinstance(nested, dict | list | tuple):
        yield path
        return
    for key, item in nested.items() if isinstance(nested, dict) else enumerate(nested):
        yield from paths(item, (*path, key))


def shaped(like: Any, items: Iterable[Any]) -> Any:
    """A copy of nested lists and mappings, with these items for its `leaves`."""
    rest = iter(items)
    if isinstance(like, dict):
        return {key: shaped(item, rest) for key, item in like.items()}
    return [shaped(item, rest) for item in like] if isinstance(like, list | tuple) else next(rest)
