# Eight queens as a plain model: q[r] is the column of the queen in row r. There are 92 solutions.
kind: model
name: queens
task: count
variables:
  q: {min: 1, max: 8, shape: [8]}
rules:
  - require: distinct(q)
  - require: distinct(q[r] + r for r in range(8))
  - require: distinct(q[r] - r for r in range(8))
draw:
  - board: [8, 8]
  - {text: q, at: "[(r, q[r] - 1) for r in range(8)]", as: ♛}
