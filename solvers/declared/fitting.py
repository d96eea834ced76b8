"""Plants a solution in a drawn puzzle, by changing its clues until they fit that solution.

The solution is a random one of the rules that read no clues. A local search then changes one
entry at a time, and keeps each change that breaks no more conditions than before.
"""

from __future__ import annotations

import ast
import math
from collections.abc import Iterator
from functools import cache
from random import Random
from typing import Any

from ...models.declared.parameterised import Parameterised
from ...models.declared.parameters import ANY_LENGTH, entries, label
from ...models.declared.puzzle import CustomPuzzle
from ...models.errors import InputError
from ...models.kind import kind_named
from ...models.language.evaluate.evaluator import evaluate
from ...models.language.parse.definitions import Definition, expression
from ...models.rules import Rule
from ..solving import solve
from .drawing import any_run, likely_entries, with_entry

_SECONDS_FOR_A_SOLUTION = 3
_TRIES_FOR_AN_ENTRY = 12
_TRIES_FOR_A_RUN = 40


def fitted(drawn: Parameterised, rng: Random) -> Parameterised | None:
    """A puzzle of the same size that has a solution, or None if the search found none."""
    if not isinstance(drawn, CustomPuzzle) or not (places := list(_places(drawn))):
        return None
    bound = [rule for rule in drawn.rules if _reads_clues(drawn, rule)]
    try:
        planted = _random_solution(drawn, bound, rng)
        if planted is None or not _fit(drawn, planted, bound, places, rng):
            return None
        return drawn.replace(**{name: planted[name] for name in drawn.parameters})
    except InputError:
        return None


def _places(puzzle: CustomPuzzle) -> Iterator[tuple[str, tuple[int, ...]]]:
    """Each entry of an array. A list whose length is free counts as one entry."""

    def paths(value: Any, depth: int) -> list[tuple[int, ...]]:
        if not depth:
            return [()]
        return [(at, *rest) for at, item in enumerate(value) for rest in paths(item, depth - 1)]

    for name, parameter in puzzle.parameters.items():
        depth = len(parameter.shape) - (parameter.shape[-1:] == (ANY_LENGTH,))
        yield from ((name, path) for path in paths(puzzle.givens[name], depth) if parameter.shape)


def _reads_clues(puzzle: CustomPuzzle, rule: Rule) -> bool:
    if rule.name != "require" or not isinstance(rule.value, str):
        return False
    seen = puzzle.declared.read_by(rule)
    return any(parameter.shape and name in seen for name, parameter in puzzle.parameters.items())


def _random_solution(puzzle: CustomPuzzle, bound: list[Rule], rng: Random) -> dict[str, Any] | None:
    """The givens, and values of the variables that are as near as can be to a random target."""
    hits = [
        f"{label((name, *path))} == {rng.randint(each.low, min(each.high, each.low + 3))}"
        for name, each in puzzle.answer.items()
        for path in _indices(each.shape)
    ]
    free = [rule for rule in puzzle.rules if rule not in bound]
    relaxed = puzzle.replace(rules=free, minimize=None, maximize=f"sum([0, {', '.join(hits)}])")
    for solution in solve(relaxed, "cpsat", "best", timeout=_SECONDS_FOR_A_SOLUTION).solutions:
        return dict(kind_named(puzzle.kind).values(relaxed, solution))
    return None


def _indices(shape: tuple[int, ...]) -> list[tuple[int, ...]]:
    return (
        [(at, *rest) for at in range(shape[0]) for rest in _indices(shape[1:])] if shape else [()]
    )


def _fit(
    puzzle: CustomPuzzle,
    names: dict[str, Any],
    bound: list[Rule],
    places: list[tuple[str, tuple[int, ...]]],
    rng: Random,
) -> bool:
    """Change `names` until they keep the rules. Blanks are filled where they can be, at the end."""
    counters = [_counter(rule.value) for rule in bound]

    def broken(names: dict[str, Any]) -> float:
        counts = [evaluate(each, names, puzzle.declared.definitions) for each in counters]
        return math.inf if None in counts else sum(counts)

    def try_change(name: str, path: tuple[int, ...], entry: Any) -> bool:
        nonlocal least
        changed = {name: with_entry(names[name], path, entry)}
        if is_kept := (count := broken(names | changed)) <= least:
            least = count
            names.update(changed)
        return is_kept

    side = max(n for each in puzzle.answer.values() for n in (1, *each.shape))
    options = {
        name: likely_entries(name, each, names, side**2 if not each.has_range else 2 * side)
        for name, each in puzzle.parameters.items()
    }
    blankable = [(name, path) for name, path in places if puzzle.parameters[name].blank]
    for name, path in blankable:
        names[name] = with_entry(names[name], path, None)
    least = broken(names)
    runs = {name for name, each in puzzle.parameters.items() if each.shape[-1:] == (ANY_LENGTH,)}
    for _ in range(len(places) * (_TRIES_FOR_A_RUN if runs else _TRIES_FOR_AN_ENTRY)):
        if not least:
            break
        name, path = rng.choice(places)
        known = options[name]
        try_change(name, path, any_run(rng, known, side) if name in runs else rng.choice(known))
    for name, path in (
        rng.sample(blankable, int(len(blankable) * rng.random() ** 0.5)) if not least else ()
    ):
        if dict(entries(names[name]))[path] is None:
            any(try_change(name, path, each) for each in options[name][:5])
    return not least


@cache
def _counter(rule: str) -> Definition:
    """An expression for how many of the rule's conditions are broken."""
    match ast.parse(f"({rule}\n)", mode="eval").body:
        case ast.Call(ast.Name("all"), [ast.GeneratorExp(condition, loops)]):
            each = ast.GeneratorExp(ast.UnaryOp(ast.Not(), condition), loops)
            return expression(f"sum({ast.unparse(each)})")
        case whole:
            return expression(f"0 + (not ({ast.unparse(whole)}))")
