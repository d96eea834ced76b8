"""Times puzzlekit on the pencil puzzles on standard input. The argument is the limit in seconds."""

import importlib
import json
import sys
import time
from typing import Any

puzzlekit: Any = importlib.import_module("puzzlekit")
LETTERS = {None: "-", "white": "w", "black": "b"}


def spelt(grid: list[list[Any]]) -> list[list[str]]:
    return [[LETTERS.get(cell, str(cell)) for cell in row] for row in grid]


def arguments(data: dict[str, Any]) -> dict[str, Any]:
    if data["kind"] == "nonogram":
        rows, columns = spelt(data["rows"]), spelt(data["columns"])
        return {"num_rows": len(rows), "num_cols": len(columns), "rows": rows, "cols": columns}
    [grid] = [spelt(value) for value in data.values() if isinstance(value, list)]
    size = {"num_rows": len(grid), "num_cols": len(grid[0])}
    if data["kind"] == "star_battle":
        return size | {"num_stars": data["stars"], "region_grid": grid}
    return size | {"grid": grid}


def timed(data: dict[str, Any], seconds: float) -> tuple[bool, float]:
    options = {"time_limit_sec": seconds, "num_workers": 1}
    started = time.process_time()
    result = puzzlekit.solve(arguments(data), data["kind"].replace("star_", "star"), options)
    return result.solution_data["status"] in ("Optimal", "Feasible"), time.process_time() - started


puzzles = json.load(sys.stdin)
for first in {data["kind"]: data for data in reversed(puzzles)}.values():
    timed(first, 1)  # imports that genre's solver
print(json.dumps([timed(data, float(sys.argv[1])) for data in puzzles]))
