# Star Battle: put the same number of stars in each row, column and region. No two stars touch.
kind: model
parameters:
  stars: {min: 1, default: 1}
  regions: {shape: [n, n]}
variables:
  star: {min: 0, max: 1, shape: [n, n]}
define:
  labels: |
    reduce(lambda seen, label: seen if label in seen else seen + [label],
           [label for row in regions for label in row], [])
rules:
  - Each row has its number of stars: all(sum(star[r]) == stars for r in range(n))
  - Each column has its number of stars: all(sum(row[c] for row in star) == stars for c in range(n))
  - Each region has its number of stars:
      all(sum(star[r][c] for r in range(n) for c in range(n) if regions[r][c] == region) == stars
          for region in labels)
  - No two stars touch, even at a corner:
      all(sum(star[r][c:c + 2] + star[r + 1][c:c + 2]) <= 1
          for r in range(n - 1) for c in range(n - 1))
