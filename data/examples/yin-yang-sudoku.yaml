# Shade some cells as you fill in the digits. A solution has `values` beside its `grid`.
kind: sudoku
name: yin-yang-sudoku
grid: .2../1.../...4/...1
variables:
  shaded: {min: 0, max: 1, shape: [4, 4]}
rules:
  - No 2x2 square is of one colour: >-
      all(0 < sum(shaded[r][c : c + 2] + shaded[r + 1][c : c + 2]) < 4
          for r in range(3) for c in range(3))
  - The first digit of a row counts its shaded cells: >-
      all(grid[r][0] == sum(shaded[r]) for r in range(4))
  - The shaded digits of the second column add up to 6: >-
      sum(grid[r][1] for r in range(4) if shaded[r][1]) == 6
  - The shaded cells are connected: connected(shaded)
  - So are the others: connected([[not s for s in line] for line in shaded])
draw: [shade: shaded]
