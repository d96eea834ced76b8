# No tile moves twice in any three moves.
kind: sliding
name: resting-tiles
board: [[4, 1, 3], [7, 2, 6], [0, 5, 8]]
rules:
  - require: all(distinct(three) for three in windows(tiles, 3))
expect: {cost: 6}
