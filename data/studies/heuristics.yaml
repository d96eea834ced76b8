title: Three heuristics for A*
description: >
  A sharper heuristic expands fewer nodes, but costs more at each. One plain A*, in a file that knows
  nothing of Kenzan, solves 8-puzzles with three of them. Does the one with the fewest nodes take
  the least time?
puzzles:
  - {section: 8-puzzle, generate: sliding, parameters: {size: 3x3, distance: 12}, expect: {cost: 12}}
  - {section: 8-puzzle, generate: sliding, parameters: {size: 3x3, distance: 16}, expect: {cost: 16}}
  - {section: 8-puzzle, generate: sliding, parameters: {size: 3x3, distance: 20}, expect: {cost: 20}}
  - {section: 8-puzzle, generate: sliding, parameters: {size: 3x3, distance: 24}, expect: {cost: 24}}
solvers:
  - {name: Manhattan, function: "astar/astar.py:manhattan", fresh: true}
  - {name: linear conflict, function: "astar/astar.py:linear_conflict", fresh: true}
  - {name: misplaced tiles, function: "astar/astar.py:misplaced", fresh: true}
task: best
metrics: [nodes, added_bytes]
repeats: 2
cpu_limit: 5
