# Hitori: shade cells until no number shows twice in a row or a column.
kind: model
parameters:
  numbers: {min: 0, shape: [h, w]}
variables:
  shaded: {min: 0, max: 1, shape: [h, w]}
rules:
  - No number is unshaded twice in a row:
      all(shaded[r][a] or shaded[r][b] for r in range(h) for b in range(w) for a in range(b)
          if numbers[r][a] == numbers[r][b])
  - No number is unshaded twice in a column:
      all(shaded[a][c] or shaded[b][c] for c in range(w) for b in range(h) for a in range(b)
          if numbers[a][c] == numbers[b][c])
  - No two shaded cells share a side:
      all(not (shaded[r][c] and other)
          for r in range(h) for c in range(w) for other in neighbours(shaded, r, c))
  - The unshaded cells are connected: connected([[not cell for cell in row] for row in shaded])
