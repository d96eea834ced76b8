# A chaos construction: the regions are not drawn, and finding them is part of the puzzle.
kind: sudoku
name: chaos
grid: .3../..34/.1../...2
box: none
variables:
  region: {min: 1, max: 4, shape: [4, 4]}
define:
  cells: '[(r, c) for r in range(size) for c in range(size)]'
rules:
  - A region has the number of the row that holds its 1: >-
      all(region[r][c] == r + 1 for r, c in cells if grid[r][c] == 1)
  - A digit on the diagonal counts the cells of its row that are in its region: >-
      all(grid[i][i] == sum(n == region[i][i] for n in region[i]) for i in range(size))
  - No cell is a region alone: all(region[r][c] in neighbours(region, r, c) for r, c in cells)
  - No digit repeats in a region: >-
      all(region[r][c] != region[y][x] for r, c in cells for y, x in cells[: r * size]
          if grid[r][c] == grid[y][x])
  - Each region is connected: >-
      all(connected([[n == number for n in line] for line in region]) for number in range(1, 5))
draw: [regions: region]
