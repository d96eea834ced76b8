# A two-way road makes a loop, which a search must not circle for ever.
kind: maze
name: diamond-loop
start: 1
goal: 4
directed: true
edges:
  - [1, 2]
  - [1, 3]
  - [2, 4]
  - [3, 4]
  - [2, 3]
  - [3, 2]
