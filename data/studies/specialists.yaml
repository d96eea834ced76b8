title: Hand-written solvers against CP-SAT
description: >
  CP-SAT runs each puzzle's one declarative model. What does a solver written for that puzzle alone
  gain over it, and does a textbook algorithm gain anything?
puzzles:
  - {section: Typed mazes, generate: typed_maze, parameters: {size: [6, 10, 14, 18]}, count: 8, task: unique}
  - {section: Sudoku, generate: sudoku, parameters: {rating: [1-2, 3-4, 5-6.5, 7-8]}, count: 10}
  - {section: Sliding puzzles, generate: sliding, parameters: {size: 4x4, distance: [10, 16, 22, 28, 34]}, count: 5, task: best}
solvers: [cpsat, dfs, pruned, backtrack, dlx, bitboard, bfs, ida]
timeout: 3
