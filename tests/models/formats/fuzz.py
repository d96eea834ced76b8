"""Coverage-guided fuzzing, run by hand with atheris installed:

python tests/models/formats/fuzz.py readers|rules CORPUS_FOLDER -max_total_time=300 -timeout=20
"""

import contextlib
import sys
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
with atheris.instrument_imports(include=["kenzan"]):
    from kenzan.models import InputError, Maze, Sliding, Sudoku, verify
    from kenzan.models.declared import puzzle as _  # noqa: F401
    from kenzan.models.files.catalogue import formats

    from support.files import SAMPLES, survives

HINTS = [{}, {"start": "1", "goal": "3"}, {"kind": "sudoku"}, {"kind": "sliding"}]
HINTS += [{"format": name} for name in formats()]
SOLVED = [
    (Sudoku(size=4), {"grid": [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]}),
    (Maze(edges=[[1, 2, "A", 1.5]], start=1, goal=2), {"nodes": ["1", "2"], "edges": [0]}),
    (Sliding(board="1 2/0 3", rules=[{"max_moves": 3}]), {"moves": "R"}),
]
RULES = [
    "r1c1 + r4c4 == 2 or not r2c2 % 2 and -r1c2 // 3 ** 2 in (1, 2)",
    "all((b - a) * (c - b) < 0 for a, b, c in windows(row(1), 3) if a != 1)",
    "sum(abs(a - b) for a, b in zip(col(1)[1:], box(2)[::-1])) >= max(len(pairs(0, 1)), size)",
    "distinct([cell(i, r1c1) for i in range(1, 5)]) if row(2)[r1c1 - 1] else any([min(1, 2)])",
    "visits(2) and uses('A') * length < cost + twice(cost)",
    "0 < twice(moved(3)) <= length",
]


def readers(data):
    survives(data[1:], **HINTS[data[0] % len(HINTS) if data else 0])


def rules(data):
    rule = {"require": data.decode(errors="replace")}
    for puzzle, solution in SOLVED:
        with contextlib.suppress(InputError):
            ruled = puzzle.replace(define={"twice(x)": "x + x"}, rules=[*puzzle.rules, rule])
            verify(ruled, solution)


if __name__ == "__main__":
    target, seeds = {
        "readers": (readers, [f"\0{text}" for text in SAMPLES.values()]),
        "rules": (rules, RULES),
    }[sys.argv.pop(1)]
    (corpus := Path(sys.argv[1])).mkdir(exist_ok=True)
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_text(seed)
    atheris.Setup(sys.argv, target)
    atheris.Fuzz()
