# A 3x3 board a few moves from the goal. The letters of a plan name the way that the blank goes.
kind: sliding
name: easy-8
board:
  - [4, 1, 3]
  - [7, 2, 6]
  - [0, 5, 8]
