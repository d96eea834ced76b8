# Yin-Yang: fill the grid with black and white stones, so that each colour is connected.
kind: model
parameters:
  stones: {choices: [white, black], shape: [h, w], blank: true}
variables:
  shaded: {min: 0, max: 1, shape: [h, w]}
define:
  rim: shaded[0] + [row[-1] for row in shaded] + shaded[-1][::-1] + [row[0] for row in shaded][::-1]
rules:
  - A given stone keeps its colour:
      all(shaded[r][c] == (stones[r][c] == "black")
          for r in range(h) for c in range(w) if stones[r][c] is not None)
  - No 2x2 block is of one colour:
      all(0 < sum(left + right) < 4
          for rows in windows(shaded, 2) for left, right in windows(zip(*rows), 2))
  - The black stones are connected: connected(shaded)
  - The white stones are connected: connected([[not cell for cell in row] for row in shaded])
  # The rest follows from the last two rules, and saves solvers much work.
  - No 2x2 block is a chessboard, which would cut one colour in two:
      all(-2 < a + d - (b + c) < 2
          for rows in windows(shaded, 2) for (a, b), (c, d) in windows(zip(*rows), 2))
  - The colour changes at most twice around the rim: sum(a != b for a, b in windows(rim, 2)) <= 2
draw: [{circles: shaded, colour: {"0": white, "1": black}}, circles: stones]
