# Latin square completion, with an inequality for each two cells of a line.
kind: model
parameters:
  clues: {min: 1, max: n, shape: [n, n], blank: true}
variables:
  x: {min: 1, max: n, shape: [n, n]}
rules:
  - require: all(x[r][c] == clues[r][c] for r in range(n) for c in range(n) if clues[r][c])
  - require: all(x[k][a] != x[k][b] for k in range(n) for a in range(n) for b in range(a))
  - require: all(x[a][k] != x[b][k] for k in range(n) for a in range(n) for b in range(a))
