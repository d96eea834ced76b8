# Latin square completion, with a Boolean for each cell and number. Each line has each number once.
kind: model
parameters:
  clues: {min: 1, max: n, shape: [n, n], blank: true}
variables:
  x: {min: 1, max: n, shape: [n, n]}
rules:
  - require: all(x[r][c] == clues[r][c] for r in range(n) for c in range(n) if clues[r][c])
  - require: all(sum(cell == v for cell in row) == 1 for row in x for v in range(1, n + 1))
  - require: all(sum(row[c] == v for row in x) == 1 for c in range(n) for v in range(1, n + 1))
