"""The option `--expect`, and warnings about known answers."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import TypeVar

from ..models.errors import InputError, brief, validated
from ..models.expectation import Expectation
from ..models.files.documents import only_document
from ..models.puzzle import Puzzle
from ..solvers.expecting import expecting, published_contradictions, untested
from ..solvers.result import Result
from .output import complain

T = TypeVar("T")


def read_expectation(settings: Sequence[str] | None) -> Expectation | None:
    known = {}
    for setting in settings or ():
        key, _, value = setting.partition("=")
        if not value.strip() or key in known:
            raise InputError(f"--expect {brief(setting)}: write each key once, as in count=1")
        known[key] = only_document(value, "--expect").data
    try:
        return validated(Expectation, known) if known else None
    except InputError as error:
        raise InputError(f"--expect: {error}") from None


def with_expectation(found: Iterable[T], known: Expectation | None) -> Iterator[T | Puzzle]:
    return (expecting(each, known) if isinstance(each, Puzzle) else each for each in found)


def warn_about_known_answers(puzzle: Puzzle, results: Sequence[Result], is_changed: bool) -> None:
    """A file's published answer is not about a puzzle that the command line has changed."""
    for advice in untested(puzzle, results[0].task) if results else ():
        _warn_once(advice)
    found = (each for result in results for each in published_contradictions(puzzle, result))
    if not is_changed and (first := next(found, None)):
        complain(f"warning: {puzzle.name}: {first}")


@cache
def _warn_once(advice: str) -> None:
    complain(f"warning: {advice}")
