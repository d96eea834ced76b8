"""Plans as outside solvers take and answer them."""

from __future__ import annotations

import re
from typing import Any

from ...models.errors import brief
from ...models.plan.puzzle import PlanPuzzle
from ...models.problem import Solution, Task
from ..declared.calling import ParameterDialect
from ..outside.conventions import Conventions
from ..outside.dialects.dialect import Unreadable
from ..references import reference_result
from ..result import Result

_ACTION = re.compile(r"[^\W\d]\w*(?:\([^()]*\))?")


class PlanDialect(ParameterDialect[PlanPuzzle]):
    def truth(self, puzzle: PlanPuzzle, task: Task) -> Result:
        return reference_result(puzzle, task, ("bfs", "cpsat"))

    def read(self, puzzle: PlanPuzzle, answer: Any, conventions: Conventions) -> Solution:
        if isinstance(answer, dict):
            answer = answer.get("actions", answer)
        if isinstance(answer, str):
            found = [each for each in _ACTION.findall(answer) if _name(each) in puzzle.actions]
            answer = found if found or not answer else answer
            answer = [] if answer == "" else answer
        if not isinstance(answer, list):
            raise Unreadable(f"expected a list of actions, not {brief(answer)}")
        return {"actions": [_label(puzzle, step) for step in answer]}


def _name(label: str) -> str:
    return label.partition("(")[0]


def _label(puzzle: PlanPuzzle, step: Any) -> str:
    """A step may be `"move(0, 2)"`, `("move", 0, 2)`, or `(0, 2)` if there is one action."""
    if isinstance(step, str) and _name(step) in puzzle.actions:
        return step
    words = step if isinstance(step, list) else [step]
    if words and isinstance(words[0], str) and words[0] in puzzle.actions:
        name, *arguments = words
    elif len(puzzle.actions) == 1:
        [name], arguments = puzzle.actions, words
    else:
        raise Unreadable(f"expected one of {', '.join(puzzle.actions)}, not {brief(step)}")
    return f"{name}({', '.join(map(str, arguments))})" if arguments else name


DIALECT = PlanDialect()
