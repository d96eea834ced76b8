# Nonogram: shade cells so that each row and column has runs of the given lengths, in order.
kind: model
parameters:
  rows: {min: 0, shape: [h, any]}
  columns: {min: 0, shape: [w, any]}
variables:
  shaded: {min: 0, max: 1, shape: [h, w]}
define:
  lengths(clue): "[length for length in clue if length > 0]"  # an empty line's clue may be 0
rules:
  - A row has the runs that its clue lists:
      all(runs(line) == lengths(clue) for line, clue in zip(shaded, rows))
  - A column has the runs that its clue lists:
      all(runs(line) == lengths(clue) for line, clue in zip(zip(*shaded), columns))
draw: [shade: shaded, {text: rows, side: left}, {text: columns, side: top}]
