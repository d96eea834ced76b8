# One of the two 3x3 boards that need 31 moves, the most that any does. It has 40 shortest plans.
kind: sliding
name: hardest-8
board:
  - [8, 6, 7]
  - [2, 5, 4]
  - [3, 0, 1]
