# With 0 among the digits, a blank is a dot.
kind: sudoku
name: zero-to-eight
digits: {min: 0, max: 8}
grid: |
  .5.60..78
  62..84.53
  7..52...6
  8...3.615
  .3.4.6.27
  21.85743.
  .0...85.4
  .7..6530.
  .6.2.078.
rules:
  - arrow: [r1c1, r2c2, r3c3, r4c4]
  - cage: {cells: [r8c8, r8c9, r9c9], sum: 3}
