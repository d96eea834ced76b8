title: Hand-written solvers against CP-SAT
description: >
  CP-SAT runs each puzzle's one declarative model. What does a solver written for that puzzle alone
  gain over it, and does a textbook algorithm gain anything?
puzzles:
  - section: Typed mazes
    generate: typed_maze
    parameters: {size: [8, 14, 20, 26]}
    count: 10
    task: unique
  - section: Sudoku
    file: ../bank.jsonl
    task: unique
  - section: Sliding puzzles
    generate: sliding
    parameters: {size: 4x4, distance: [10, 15, 20, 25, 30]}
    count: 6
    task: best
solvers: [cpsat, dfs, pruned, backtrack, dlx, bitboard, bfs, ida]
timeout: 2
