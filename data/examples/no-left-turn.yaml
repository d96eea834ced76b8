# Drive from S to G with no left turn and no U-turn. To go left, go round a block to the right.
kind: maze
name: no-left-turn
grid: |
  ##...
  ##.#.
  G....
  ##.##
  ##S##
rules:
  - path: trail
  - No left turn and no U-turn:
      all((a, b) not in zip("ULDR", "LDRU") for a, b in windows(headings, 2))
expect: {cost: 12}
