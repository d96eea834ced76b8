# Four nodes and one-way roads: two paths.
kind: maze
name: diamond
start: 1
goal: 4
directed: true
edges:
  - [1, 2]
  - [1, 3]
  - [2, 4]
  - [3, 4]
