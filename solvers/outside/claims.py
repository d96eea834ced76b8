"""Reads a reply by fixed conventions. Nothing is guessed here, since guessing would hide bugs."""

from __future__ import annotations

import json
import math
import re
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from ...models.errors import brief
from ...models.problem import Cost, Solution, Task
from ...models.puzzle import Puzzle
from .callers import Reply
from .conventions import Conventions, Returns, exception_names
from .dialects import Illegal, Unreadable, dialect_for
from .parts import part_of

Trouble = Literal["limit", "crash", "unreadable", "invalid"]

# Kenzan measures these itself, and takes no solver's word for them.
_MEASURED = ("cpu_seconds", "peak_bytes")
_NUMBER = re.compile(
    r"(?<![\w.])-?(?:[0-9]{1,99}(?:\.[0-9]{1,99})?(?:e[-+]?[0-9]{1,3})?|inf\b)", re.I
)
_YES = re.compile(r"\W*(1|true|yes|y|possible|(\w+ ){0,3}(?<!not )solvable)\W*", re.I)
_NO = re.compile(r"\W*(0|-1|no|n|impossible|(\w+ ){0,3}(un|not )solvable)\W*", re.I)


@dataclass(frozen=True)
class Claim:
    """What the solver says: its solutions and their number, and the trouble that it had.

    Only the trouble "limit" comes with solutions: those that it found before it stopped.
    One that `returns` a cost or a yes has a `count` of 1 where it says that there is a solution.
    """

    reply: Reply
    said: Any = None
    solutions: list[Solution] = field(default_factory=list)
    count: int = 0
    trouble: Trouble | None = None
    detail: str = ""
    stats: dict[str, Any] = field(default_factory=dict)
    returns: Returns | Literal["several"] = "solution"
    cost: float | None = None  # or the bound on it

    def settled_by(self, task: Task) -> Task:
        """The task whose answer shows whether this is right."""
        return "unique" if self.returns == "several" else task


def read_claim(puzzle: Puzzle, task: Task, reply: Reply, conventions: Conventions) -> Claim:
    if reply.limit:
        return Claim(reply, trouble="limit", detail=reply.limit)
    said = answer_in(reply, conventions)
    claim = Claim(reply, said, returns=conventions.returns or "solution")
    if _says_unsolvable(reply, said, conventions):
        # A 0 that means "no solution" is also the cost of a puzzle that is solved already.
        is_zero = conventions.returns == "cost" and words_in(reply, conventions) == "0"
        is_zero &= conventions.length != "nodes"
        return replace(claim, said=reply.error or said, cost=0 if is_zero else None)
    if exception_names(conventions.several_raises).intersection(reply.raised):
        return Claim(reply, reply.error, count=2, returns="several")
    if reply.error and not (conventions.answer == "printed" and "SystemExit" in reply.raised):
        return Claim(reply, trouble="crash", detail=reply.error)
    try:
        answer = part_of(whole_answer(reply, conventions), conventions.part)
        answer = _parsed(answer if conventions.path == "marked" else _trimmed(answer))
        if conventions.is_numeric:
            cost = _cost(puzzle, answer, conventions)
            return replace(claim, count=int(cost is not None), cost=cost)
        if conventions.returns == "solvable":
            return replace(claim, count=int(_says_yes(answer)))
        if _is_result(answer):
            return _read_result(puzzle, task, claim, answer, conventions)
        return Claim(reply, said, *_read(puzzle, task, answer, conventions))
    except Unreadable as error:
        return Claim(reply, said, trouble="unreadable", detail=str(error))
    except Illegal as error:
        return Claim(reply, said, trouble="invalid", detail=str(error))


def is_same_cost(said: float, true: Cost) -> bool:
    """A cost that is not whole may have been added up in floating point."""
    return said == true or (type(said) is float and math.isclose(said, true, rel_tol=1e-6))


def answer_in(reply: Reply, conventions: Conventions) -> Any:
    """The solver's own words, from wherever it puts them."""
    return _trimmed(_placed(reply, conventions))


def whole_answer(reply: Reply, conventions: Conventions) -> Any:
    """The answer as data. Text keeps its blank lines, since an empty plan is one."""
    return _parsed(_placed(reply, conventions))


def words_in(reply: Reply, conventions: Conventions) -> str | None:
    """The answer if it is text or a number, and so might be a way to say "no solution"."""
    said = answer_in(reply, conventions)
    if not isinstance(said, str):
        said = part_of(said, conventions.part)
    return str(said) if isinstance(said, str | int | float) else None


def _placed(reply: Reply, conventions: Conventions) -> Any:
    if conventions.answer in (None, "returned") or reply.returned is False:
        return reply.returned
    if reply.returned in (None, 0) and conventions.unsolvable_as == "none":
        return None
    return getattr(reply, conventions.answer)


def _trimmed(value: Any) -> Any:
    return value.strip() if isinstance(value, str) else value


def _says_unsolvable(reply: Reply, said: Any, conventions: Conventions) -> bool:
    if exception_names(conventions.unsolvable_raises).intersection(reply.raised):
        return True
    if reply.code and reply.code == conventions.unsolvable_exit:
        return True
    if not conventions.unsolvable_text or (reply.error and not (reply.code or reply.raised)):
        return False
    texts = [text] if (text := words_in(reply, conventions)) is not None else []
    if reply.raised:
        texts = [reply.message, *(texts if "SystemExit" in reply.raised else ())]
    if conventions.answer is None and (reply.code or not said):
        texts.append(reply.printed)  # a program's standard error, unless it has answered
    return any(re.search(conventions.unsolvable_text, text, re.IGNORECASE) for text in texts)


def _cost(puzzle: Puzzle, answer: Any, conventions: Conventions) -> float | None:
    is_bound = conventions.returns == "bound"
    if not is_bound and (answer is None or answer is False):
        return None
    if not is_bound and dialect_for(puzzle.kind).is_sentinel(puzzle, answer, conventions):
        return None
    number = answer
    if isinstance(answer, str) and len(found := _NUMBER.findall(answer)) == 1:
        number = int(found[0]) if found[0].lstrip("-").isdigit() else float(found[0])
    if type(number) not in (int, float) or (type(number) is float and math.isnan(number)):
        raise Unreadable(f"expected a number, not {brief(answer)}")
    if not is_bound and (number == -1 or number in (math.inf, -math.inf)):
        return None
    return number - (conventions.length == "nodes")


def _says_yes(answer: Any) -> bool:
    if answer is None or _NO.fullmatch(str(answer)) or answer is False:
        return False
    if _YES.fullmatch(str(answer)) and not isinstance(answer, list):
        return True
    raise Unreadable(f"expected true or false, not {brief(answer)}")


def _read(
    puzzle: Puzzle, task: Task, answer: Any, conventions: Conventions
) -> tuple[list[Solution], int]:
    if answer is None or (answer is False and task != "unique"):
        return [], 0
    if task in ("one", "best"):
        solutions = _one(puzzle, answer, conventions)
        return solutions, len(solutions)
    if task != "all" and re.fullmatch(r"[0-9]{1,4000}", str(answer)) and not _is_answer(answer):
        return [], int(answer)
    if task == "all" and answer == "":
        solutions = _if_right(puzzle, answer, conventions)
        return solutions, len(solutions)
    dialect = dialect_for(puzzle.kind)
    answers = dialect.split(puzzle, answer) if isinstance(answer, str) and task == "all" else answer
    if not isinstance(answers, list):
        wanted = "a list of answers" if task == "all" else "a number of solutions"
        raise Unreadable(f"expected {wanted}, not {brief(answer)}")
    return [dialect.read(puzzle, each, conventions) for each in answers], len(answers)


def _is_answer(value: Any) -> bool:
    """Whether these digits are a grid on one line, and not a count."""
    return isinstance(value, str) and len(value) in (16, 36, 64, 81) and "0" not in value


def _one(puzzle: Puzzle, answer: Any, conventions: Conventions) -> list[Solution]:
    dialect = dialect_for(puzzle.kind)
    if not dialect.is_sentinel(puzzle, answer, conventions):
        return [dialect.read(puzzle, answer, conventions)]
    return _if_right(puzzle, answer, conventions)


def _if_right(puzzle: Puzzle, answer: Any, conventions: Conventions) -> list[Solution]:
    """An empty plan means no solution, except on a board that is already solved."""
    try:
        solution = dialect_for(puzzle.kind).read(puzzle, answer, conventions)
    except (Unreadable, Illegal):
        return []
    return [] if puzzle.violation(solution) else [solution]


def _parsed(said: Any) -> Any:
    """Text that spells out JSON, or Python's None or False, stands for that value."""
    if not isinstance(said, str):
        return said
    if (text := said.strip()) in ("None", "null", "False", "false"):
        return None
    try:
        return json.loads(text) if text[:1] in ("[", "{", '"') else said
    except (ValueError, RecursionError):
        return said


def _is_result(answer: Any) -> bool:
    """A solver may answer with a result, as `kenzan solve --json` prints it."""
    return isinstance(answer, dict) and bool(answer.keys() & {"status", "solutions", "count"})


def _read_result(
    puzzle: Puzzle, task: Task, claim: Claim, result: dict[str, Any], conventions: Conventions
) -> Claim:
    status, reason = result.get("status"), result.get("reason")
    if status == "error":
        raise Unreadable(f"the solver reports an error: {brief(reason, 200)}")
    if isinstance(stats := result.get("stats"), dict):
        claim = replace(claim, stats={k: v for k, v in stats.items() if k not in _MEASURED})
    if status in ("unknown", "unsupported") or result.get("complete") is False:
        detail = f"gave up: {reason}" if reason else "says that its answer is not complete"
        claim = replace(claim, trouble="limit", detail=detail)
    if task in ("count", "unique") and result.get("count") is not None:
        answer = result["count"]
    else:
        answer = result.get("solutions", [] if claim.trouble or status == "unsolvable" else result)
        if task in ("one", "best") and isinstance(answer, list):
            answer = next(iter(answer), None)
    solutions, count = _read(puzzle, task, answer, conventions)
    return replace(claim, solutions=solutions, count=count)
