# The same wood with other numbers on its nodes.
kind: maze
name: red-riding-hood-renumbered
start: 3
goal: 4
edges:
  - [3, 7]
  - [3, 6]
  - [7, 1]
  - [1, 5]
  - [6, 2]
  - [2, 4]
