title: Two encodings of the sliding puzzle
description: >
  The textbook model has an integer board for each step. The tuned one has a Boolean for each tile,
  cell and step, and counts the moves that take a tile away from home. CP-SAT runs both, on
  15-puzzles ever farther from the goal, and must prove its plan the shortest.
puzzles:
  - section: 15-puzzle
    generate: sliding
    parameters: {size: 4x4, distance: [6, 10, 14, 18, 22, 26, 30]}
    count: 6
solvers:
  - {name: textbook, solver: cpsat, options: {encoding: textbook}}
  - {name: tuned, solver: cpsat, options: {encoding: tuned}}
task: best
timeout: 4
