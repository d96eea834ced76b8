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
      all(sum(left + right) <= 1
          for rows in windows(star, 2) for left, right in windows(zip(*rows), 2))
draw: [regions: regions, {text: star, as: ★}]
