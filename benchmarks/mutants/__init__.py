"""Plants one bug at a time in Kenzan itself, to see whether `compare` ever vouches for it.

Every two pure-Python solvers are compared on a puzzle that uses the changed code. The right answer
is the one on which they agree, independently, with no bug planted.
"""

from __future__ import annotations

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..harness import Figure, benchmark
from .bugs import BUGS, Bug


def trial(bug: Bug) -> tuple[bool, list[str]]:
    """Whether the bug changes an answer, and the wrong answers that pass as independent."""
    from .running import comparisons

    clean = list(comparisons(bug.puzzle))
    right = {each["task"]: each["answers"][0] for each in clean if each["vouched"]}
    if not right or _wrong(clean, right):
        raise RuntimeError(f"{bug}: the solvers do not agree even without the bug")
    command = [sys.executable, "-m", f"{__name__}.running", str(BUGS.index(bug))]
    wrong = _wrong(
        json.loads(subprocess.check_output(command, cwd=Path(__file__).parents[2])), right
    )
    return bool(wrong), [
        f"{each['solvers']} on {each['task']}" for each in wrong if each["vouched"]
    ]


def _wrong(comparisons: list[Any], right: dict[str, Any]) -> list[Any]:
    return [each for each in comparisons if any(a != right[each["task"]] for a in each["answers"])]


@benchmark
def planted_in_kenzan() -> Iterator[Figure]:
    trials = {str(bug): trial(bug) for bug in BUGS}
    idle = [bug for bug, (changes, _) in trials.items() if not changes]
    passed = [f"{bug}: {vouched[0]}" for bug, (_, vouched) in trials.items() if vouched]
    yield Figure(
        "bugs that change an answer",
        len(BUGS) - len(idle),
        at_least=30,
        detail="; ".join(f"not {bug}" for bug in idle),
    )
    yield Figure(
        "bugs that pass as an independent agreement",
        len(passed),
        at_most=0,
        detail="; ".join(passed),
    )
