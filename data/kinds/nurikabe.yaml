# Nurikabe: shade one sea with no pools, so that each number lies in an island of that size.
kind: model
parameters:
  clues: {min: 1, shape: [h, w], blank: true}
variables:
  shaded: {min: 0, max: 1, shape: [h, w]}
define:
  numbered: "[[clue is not None for clue in row] for row in clues]"
rules:
  - A number is not shaded:
      all(not shaded[r][c] for r in range(h) for c in range(w) if clues[r][c] is not None)
  - No 2x2 block is all shaded:
      all(sum(left + right) < 4
          for rows in windows(shaded, 2) for left, right in windows(zip(*rows), 2))
  - A number is the size of its island:
      all(group_size(shaded)[r][c] == clues[r][c]
          for r in range(h) for c in range(w) if clues[r][c] is not None)
  - Each island holds one number:
      all(shaded[r][c] or group_sum(shaded, numbered)[r][c] == 1
          for r in range(h) for c in range(w))
  - The shaded cells are connected: connected(shaded)
draw: [text: clues, shade: shaded]
