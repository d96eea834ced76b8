"""Compares solvers on one puzzle. As a program, it first plants the bug with the given number."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from importlib.machinery import SourceFileLoader
from itertools import combinations
from pathlib import Path
from typing import Any

from .bugs import BUGS, Bug

SOLVERS = {
    "model": [],
    "maze": ["dfs", "dijkstra"],
    "plan": ["bfs"],
    "sliding": ["constraint,encoding=declarative", "bfs"],
    "sudoku": ["constraint,encoding=declarative", "backtrack", "dlx"],
}


def plant(bug: Bug) -> None:
    """Change the file's text as this process reads it. Nothing on disk changes."""
    file = Path(__file__).resolve().parents[2] / bug.file
    source = file.read_text()
    if source.count(bug.right) != 1:
        raise SystemExit(f"{bug}: the text to replace is there {source.count(bug.right)} times")
    changed, get_code = source.replace(bug.right, bug.wrong), SourceFileLoader.get_code

    def changed_code(self: SourceFileLoader, fullname: str) -> Any:
        is_target = Path(self.path).resolve() == file
        return compile(changed, file, "exec") if is_target else get_code(self, fullname)

    SourceFileLoader.get_code = changed_code
    if file.suffix == ".yaml":
        from kenzan.models.files import documents

        documents.read_document = lambda path: documents.only_document(changed, str(path))


def comparisons(data: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """What each two solvers claim, and whether `compare` calls that an independent agreement."""
    from kenzan.compare import compare
    from kenzan.models.schema import puzzle_from
    from kenzan.solvers.registry import get_solver

    puzzle = puzzle_from(data)
    for task in ("count", "all", "best"):
        names = ["constraint", "exhaustive", *SOLVERS[puzzle.kind]]
        able = [name for name in names if not get_solver(name).refusal(puzzle, task)]
        for pair in combinations(able, 2):
            comparison = compare(puzzle, pair, task, timeout=30)
            yield {
                "solvers": " and ".join(pair),
                "task": task,
                "answers": [_answer(result) for result in comparison.results if result.complete],
                "vouched": comparison.verdict == "agree" and comparison.independent,
            }


def _answer(result: Any) -> list[Any]:
    """The parts of a result that every right solver gives alike."""
    listed = sorted(json.dumps(solution, sort_keys=True) for solution in result.solutions)
    claims = {"count": result.count, "all": listed, "best": result.cost and float(result.cost)}
    return [result.status, claims[result.task]]


if __name__ == "__main__":
    plant(planted := BUGS[int(sys.argv[1])])
    print(json.dumps(list(comparisons(planted.puzzle))))
