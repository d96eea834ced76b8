# Travelling salesman: the shortest round trip. next[i] is the city after city i, from 0.
kind: model
parameters:
  distances: {min: 0, shape: [n, n]}
variables:
  next: {min: 0, max: n - 1, shape: [n]}
rules:
  - One tour visits every city: circuit(next)
minimize: sum(distances[i][next[i]] for i in range(n))
draw:
  - text: distances
  - {text: range(n), side: left}
  - {text: range(n), side: top}
  - {shade: 1, at: enumerate(next), colour: green, says: "The legs, from a row to a column"}
  - {note: "accumulate(next, lambda city, _: next[city], initial=0)", says: The tour}
