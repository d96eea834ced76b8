# N queens: place n queens so that none attacks another. q[r] is the column in row r, from 1.
kind: model
parameters:
  n: {min: 1}
variables:
  q: {min: 1, max: n, shape: [n]}
rules:
  - No two queens share a column: distinct(q)
  - No two queens share a rising diagonal: distinct(q[r] + r for r in range(n))
  - No two queens share a falling diagonal: distinct(q[r] - r for r in range(n))
draw:
  - board: [n, n]
  - {shade: "[[(r + c) % 2 for c in range(n)] for r in range(n)]", colour: grey}
  - {text: q, at: "[(r, q[r] - 1) for r in range(n)]", as: ♛}
