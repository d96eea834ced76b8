# Fillomino: divide the grid into regions. Each cell holds the size of its region.
kind: model
parameters:
  clues: {min: 1, shape: [h, w], blank: true}
variables:
  sizes: {min: 1, max: largest, shape: [h, w]}
define:
  blanks: "[[clue is None for clue in row] for row in clues]"
  # A region holds a given number, or else lies within one stretch of blank cells.
  largest: min(h * w, max([1] + [clues[r][c] or group_size(blanks)[r][c]
                                 for r in range(h) for c in range(w)]))
rules:
  - A given number stays:
      all(sizes[r][c] == clues[r][c] for r in range(h) for c in range(w) if clues[r][c] is not None)
  - Each group of equal numbers has that many cells: group_size(sizes) == sizes
draw: [{board: clues, style: dashed}, text: clues, text: sizes, regions: sizes]
