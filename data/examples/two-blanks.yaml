# A sliding puzzle with two blanks, written 0. A tile slides from one cell to a blank beside it.
kind: plan
name: two-blanks
parameters:
  tiles: {min: 0, shape: [h, w]}
  target: {min: 0, shape: [h, w]}
state:
  board: {min: 0, max: "max(max(row) for row in tiles)", shape: [h, w], start: tiles}
data:
  down: {U: -1, D: 1, L: 0, R: 0}
  right: {U: 0, D: 0, L: -1, R: 1}
actions:
  slide:
    for: {r: range(h), c: range(w), way: [U, D, L, R]}
    when: 0 <= r + down[way] < h and 0 <= c + right[way] < w
          and board[r][c] != 0 and board[r + down[way]][c + right[way]] == 0
    set: {"board[r][c]": 0, "board[r + down[way]][c + right[way]]": "board[r][c]"}
goal: board == target
draw: [pieces: board]
tiles: 4 1 3 / 0 2 0
target: 1 2 3 / 4 0 0
