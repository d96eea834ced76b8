title: Where typed mazes are hard
description: >
  Each road of a square grid has each of the types A, B and C with some probability, its density. A
  path must cross them in that order and never repeat a node. Sparse mazes plainly have no path, and
  dense ones have many. What lies between?
puzzles:
  - section: 24x24 mazes
    generate: hard_maze
    parameters: {size: 24, density: [0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6, 0.7, 0.8]}
    count: 14
solvers: [cpsat, pruned, dfs]
task: one
timeout: 1
