"""Small files in every format, and ways to read text as the commands read a file."""

import io
import warnings
from pathlib import Path

from kenzan.models import InputError
from kenzan.models.files.hints import Hints
from kenzan.models.files.reading import source_entries
from kenzan.models.files.sources import source_from

GRID = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLVED = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
ROWS = [GRID[start : start + 9] for start in range(0, 81, 9)]
ZEROS = GRID.replace(".", "0")
FIFTEEN = "5 1 2 3 9 6 7 4 13 10 11 8 0 14 15 12"


def lines(rows):
    return "".join(f"{row}\n" for row in rows)


def entries_in(text, **hints):
    """The puzzles and errors in a file called `f` that holds this text or these bytes."""
    stream = io.BytesIO(text.encode() if isinstance(text, str) else text)
    found = []
    try:
        found.extend(source_entries(source_from(stream, "f", Path("nowhere"), Hints(**hints))))
    except InputError as error:
        found.append(error)
    return found


def puzzles_in(text, **hints):
    found = entries_in(text, **hints)
    for entry in found:
        if isinstance(entry, InputError):
            raise entry
    return found


def puzzle_in(text, **hints):
    [puzzle] = puzzles_in(text, **hints)
    return puzzle


def error_in(text, **hints):
    """The message, for a file that yields one error and no puzzle."""
    [error] = entries_in(text, **hints)
    assert isinstance(error, InputError), error
    return str(error)


def survives(content, **hints):
    """Reading gives puzzles or short errors, and nothing else happens."""
    with warnings.catch_warnings(action="ignore"):
        found = entries_in(content, **hints)
    assert found
    assert all(len(entry.cause) < 1000 for entry in found if isinstance(entry, InputError))


SAMPLES = {
    "yaml": """\
- kind: maze
  start: 1
  goal: [3]
  edges: [[1, 2, A], [2, 3, B, 1.5]]
  define:
    short(n): length <= n
  rules: [{cycle: [A, B]}, {short: 4}]
- {kind: sudoku, grid: "12.. .... .... ...1", rules: [{thermo: [r2c1, r2c2]}]}
- {kind: sliding, board: 1 2/0 3, rules: [{max_moves: 4}, {require: "moved(3) == 1"}]}
- {kind: model, variables: {x: {min: 1, max: 3, shape: [2]}}, rules: [{require: "x[0] < x[1]"}]}
""",
    "json": '[\n{"kind": "sliding", "board": [[1], [0]]},\n{"kind": "sudoku", "size": 4}\n]\n',
    "jsonl": '{"kind": "sliding", "board": "1 2/0 3"}\n{"kind": "maze", "grid": "S.G"}\n',
    "fpuzzles": """\
{"size": 4, "antiking": true, "killercage": [{"cells": ["R1C2", "R1C3"], "value": "5"}],
"grid": [[{"value": 1, "given": true}, {}, {}, {}], [{}, {}, {}, {}], [{}, {}, {}, {}],
[{}, {}, {}, {}]]}
""",
    "lines": f"{GRID}\n{ZEROS} # a remark\n",
    "csv": f"id,puzzle,solution\na1,{ZEROS},{SOLVED}\na2,{GRID},{SOLVED}\n",
    "grid": "Grid 01\n" + lines(ROWS),
    "csv grid": lines(",".join(row).replace(".", "") for row in ROWS),
    "marks": "1 2 34 3\n34 34 12 12\n2 1 34 34\n34 34 12 1\n",
    "opensudoku": f"<opensudoku>\n<name>n</name>\n<game data='{ZEROS}'/>\n</opensudoku>\n",
    "ascii": "#######\n#S..#.#\n#.#...#\n#...#G#\n#######\n",
    "walls": "+--+--+--+\n|S    |  |\n+--+  +  +\n|       G|\n+--+--+--+\n",
    "edgelist": "# start: a\n# goal: c\na b {'type': 'A', 'weight': 1.5}\nb c {}\n",
    "cells": "XXXXXX\nXAOOOX\nXXXOXX\nXBOOOX\nXXXXXX\n",
    "pacman": "%%%%%\n%P  %\n%%% %\n%.  %\n%%%%%\n",
    "mouse": "o---o---o\n| G     |\no---o   o\n| S     |\no---o---o\n",
    "arrows": "# start: a\n# goal: c\na -> b 2\nb -> c 1.5\n",
    "counted": "# start: 0\n# goal: 2\n3\n2\n0 1 0.5\n1 2 4\n",
    "gr": "c roads\np sp 3 2\na 1 2 5\na 2 3 7\nt 1 3\n",
    "dot": 'graph { start=a; goal=c; a -- b [weight=2]; b -- {c "d e"} }\n',
    "nodelink": """\
{"graph": {"start": "a", "goal": "c"}, "nodes": [{"id": "a"}, {"id": "c"}],
"links": [{"source": "a", "target": "c", "weight": 2}]}
""",
    "nested": '{"id": 7,\n"board": [[1, 0, 0, 0], [0, 0, 3, 0], [0, 4, 0, 0], [0, 0, 0, 2]]}\n',
    "hodoku": f":0000:3:{GRID.replace('9', '+9')}:::416:\n",
    "pairs": "Start: 1 2/0 3\nGoal: 3 1/2 0\n",
    "edges": "# start: a\n# goal: c\nfrom,to,type,weight\na,b,A,1.5\nb,c,B,2\n",
    "matrix": "# start: a\n# goal: c\n,a,b,c\na,0,1,0\nb,1,0,2\nc,0,2,0\n",
    "graphml": """\
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="d0" for="edge" attr.name="type"><default>A</default></key>
<key id="d1" for="edge" attr.name="weight"/>
<graph edgedefault="undirected">
<data key="start">a</data>
<node id="a"/><node id="b"/><node id="c"><data key="goal">true</data></node>
<edge source="a" target="b"><data key="d1">1.5</data></edge>
<edge source="b" target="c"><data key="d0">B</data><data key="d1">2</data></edge>
</graph>
</graphml>
""",
    "dimacs": "c a path\np edge 3 2\ne 1 2\ne 2 3\nl 2\nt 1 3\n",
    "map": "type octile\nheight 3\nwidth 4\nmap\n....\n.T..\n....\n",
    "scen": "version 1\n0\tmaps/small.map\t4\t3\t0\t0\t3\t2\t4.41421\n",
    "boards": f"id\ttiles\toptimal\n7\t{FIFTEEN}\t9\n8\t1 2/0 3\t1\n",
    "rows": "8 6 7\n2 5 4\n3 _ 1\n\n1 2 3\n4 0 5\n",
}
