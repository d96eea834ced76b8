# Star Battle: put the same number of stars in each row, column and region. No two stars touch.
kind: model
parameters:
  stars: {min: 1, default: 1}
  regions: {shape: [n, n]}
variables:
  star: {min: 0, max: 1, shape: [n, n]}
define:
  region: by_label(regions, star)
rules:
  - Each row has its number of stars: all(sum(row) == stars for row in star)
  - Each column has its number of stars: all(sum(column) == stars for column in zip(*star))
  - Each region has its number of stars: all(sum(region[label]) == stars for label in region)
  - No two stars touch, even at a corner:
      all(sum(star[r][c:c + 2] + star[r + 1][c:c + 2]) <= 1
          for r in range(n - 1) for c in range(n - 1))
draw: [regions: regions, {text: star, as: ★}]
