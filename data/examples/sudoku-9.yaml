# A classic grid with one solution.
kind: sudoku
name: sudoku-9
grid: |
  .7.1..5..
  ..4.9.7..
  6...5...4
  ..98..45.
  ....4....
  .65..13..
  8...7...2
  ..2.1.8..
  ..7..8.1.
