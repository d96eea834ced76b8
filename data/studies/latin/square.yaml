# Latin square completion: fill the blanks, so that no number repeats in a row or a column.
kind: model
parameters:
  clues: {min: 1, max: n, shape: [n, n], blank: true}
variables:
  x: {min: 1, max: n, shape: [n, n]}
rules:
  - require: all(x[r][c] == clues[r][c] for r in range(n) for c in range(n) if clues[r][c])
  - require: all(distinct(row) for row in x)
  - require: all(distinct(row[c] for row in x) for c in range(n))
