# Tile 3 must move first. It could go straight back, but no tile may move twice in three moves.
kind: sliding
name: resting-tiles
board: [[1, 2], [0, 3]]
goal: [[2, 3], [1, 0]]
rules:
  - Tile 3 moves first: tiles[0] == 3
  - No tile moves twice in three moves: all(distinct(three) for three in windows(tiles, 3))
expect: {cost: 9}
