# The roads with a wolf on them are left out, and one path is left.
kind: maze
name: red-riding-hood
start: 1
goal: 7
edges:
  - [1, 2]
  - [2, 4]
  - [1, 3]
  - [3, 6]
  - [4, 5]
  - [6, 7]
