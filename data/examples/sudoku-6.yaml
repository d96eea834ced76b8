# A 6x6 grid, whose boxes are two high and three wide.
kind: sudoku
name: sudoku-6
grid: |
  2..41.
  ......
  6..2..
  ..3..6
  ......
  .65..2
