"""Lists the conventions worth trying on a solver, the likeliest first."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any

from ...models.errors import InputError, unknown
from ...models.puzzle import Puzzle
from .callers import Caller
from .conventions import OF_SOME_KINDS, Conventions
from .dialects import Dialect

# Another form of the puzzle is likelier than another blank, goal or set of marks.
_RARITY = 3


def guesses(
    dialect: Dialect[Any], caller: Caller, like: Puzzle, declared: Conventions
) -> list[Conventions]:
    """The ways to put the puzzle. How the answer is worded is left open."""
    options = (
        [declared.takes]
        if declared.takes is not None
        else dialect.likely_takes(like, caller, declared)
    )
    asked = [replace(declared, takes=takes) for takes in options]
    if signature := caller.signature:
        fitting = [each for each in asked if signature.takes(len(each.forms))]
        # An optional parameter is more often a search's own state than a part of the puzzle.
        asked = sorted(fitting, key=lambda each: len(each.forms) > signature.required) or asked[:1]
    ranked = [
        (position + _RARITY * rank, guess)
        for position, each in enumerate(asked)
        for rank, guess in _with_questions(dialect, each)
    ]
    ranked.sort(key=lambda entry: entry[0])
    completed = (dialect.completed(guess) for _, guess in ranked)
    return list(dict.fromkeys(filter(None, completed))) or asked[:1]


def checked(
    dialect: Dialect[Any], caller: Caller, like: Puzzle, declared: Conventions
) -> Conventions:
    """What the user has declared, with the forms that their command or expression names."""
    offered = dialect.form_names(like)
    for name in declared.forms:
        if name not in offered and not name.isdecimal():
            raise InputError(f"--takes: {unknown('form', name, offered)}")
    for name in declared.to_data().keys() - dialect.flags:
        if name in OF_SOME_KINDS:
            raise InputError(f"--{name} does not apply to {like.kind} puzzles")
    if caller.is_program and (
        declared.answer or declared.unsolvable_raises or declared.several_raises
    ):
        raise InputError("--answer and the --...-raises flags are for functions, not programs")
    named = caller.named_forms(offered)
    return replace(declared, takes=",".join(named)) if named else declared


def _with_questions(dialect: Dialect[Any], asked: Conventions) -> Iterator[tuple[int, Conventions]]:
    """Each mix of the open questions' answers, with how far down their lists they come."""
    free = {n: each for n, each in dialect.questions(asked).items() if getattr(asked, n) is None}
    for chosen in product(*map(enumerate, free.values())):
        answers = {name: answer for name, (_, answer) in zip(free, chosen, strict=True)}
        yield sum(rank for rank, _ in chosen), replace(asked, **answers)
