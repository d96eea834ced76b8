# No tile moves twice in any three moves. Without that rule, a torus would allow a plan of 3.
kind: sliding
name: resting-tiles
board: [[1, 2, 3], [5, 4, 0]]
rules:
  - torus
  - require: all(distinct(three) for three in windows(tiles, 3))
expect: {cost: 13}
