title: Where typed mazes are hard
description: >
  Each road of a square grid has each of the types A, B and C with some probability, its density. A
  path must cross them in that order and never repeat a node. Sparse mazes plainly have no path, and
  dense ones have many. What lies between?
puzzles:
  - section: 30x30 mazes
    generate: hard_maze
    parameters: {size: 30, density: [0.36, 0.40, 0.44, 0.48, 0.52, 0.56, 0.60, 0.68]}
    count: 8
solvers: [cpsat, pruned, dfs]
task: one
timeout: 1
