"""Small studies, and a program that is wrong in whatever way a test asks for."""

import json
import sys

from kenzan.compare.report.verdicts import trials
from kenzan.compare.study.folder import snapshot

BOARDS = ["4 1 3/0 2 5", "1 2 3/0 4 5", "0 2 3/1 4 5"]

# Answers every small board with a shortest plan, except that it misbehaves on the first of BOARDS.
PROGRAM = """
import json, os, sys, time
for line in sys.stdin:
    puzzle, fault = json.loads(line), sys.argv[1]
    rows = puzzle["board"]
    width, start = len(rows[0]), tuple(tile for row in rows for tile in row)
    goal, plans, queue = (*range(1, len(start)), 0), {start: ""}, [start]
    for board in queue:
        if goal in plans or len(plans) > 2000:
            break
        at = board.index(0)
        for letter, to in zip("UDLR", (at - width, at + width, at - 1, at + 1)):
            if 0 <= to < len(board) and (letter in "UD" or to // width == at // width):
                after = list(board)
                after[at], after[to] = after[to], 0
                if (after := tuple(after)) not in plans:
                    plans[after] = plans[board] + letter
                    queue.append(after)
    plan = plans.get(goal)
    if start == (4, 1, 3, 0, 2, 5):
        plan = {"invalid": "U", "long": "UDURDR", "denies": None}.get(fault, plan)
        if fault == "hangs":
            time.sleep(600)
        if fault == "crashes":
            os.abort()
        if fault == "swells":
            kept = b"x" * 2**28
            time.sleep(600)
    print(json.dumps(None if plan is None else {"moves": plan}), flush=True)
"""


def program(fault, name=None):
    command = [sys.executable, "-S", "program.py", fault]
    return {"name": name or fault, "run": command, "keep_alive": True}


def write_study(folder, boards=BOARDS, **keys):
    """A study of sliding boards, the first of which is named "target"."""
    puzzles = [{"kind": "sliding", "board": board} for board in boards]
    puzzles[0]["name"] = "target"
    (folder / "boards.jsonl").write_text("".join(json.dumps(each) + "\n" for each in puzzles))
    if not (folder / "program.py").exists():
        (folder / "program.py").write_text(PROGRAM)
    study = {"puzzles": ["boards.jsonl"], "solvers": ["bfs"], "timeout": 30} | keys
    (folder / "study.yaml").write_text(json.dumps(study, indent=1))
    return folder / "study.yaml"


def runs_in(folder):
    with snapshot(folder) as store:
        return [run for trial in trials(store) for run in trial.to_data()]


def answers_in(folder):
    keys = ("name", "solver", "repeat", "outcome", "count", "cost", "solutions")
    return [[run[key] for key in keys] for run in runs_in(folder)]
