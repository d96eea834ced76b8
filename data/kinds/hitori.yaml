# Hitori: shade cells until no number shows twice in a row or a column.
kind: model
parameters:
  numbers: {min: 0, shape: [h, w]}
variables:
  shaded: {min: 0, max: 1, shape: [h, w]}
define:
  no_repeats(line, cells): all(sum(places[n]) >= len(places[n]) - 1
                               for places in [by_label([line], [cells])] for n in places
                               if len(places[n]) > 1)
rules:
  - No number is unshaded twice in a row:
      all(no_repeats(line, cells) for line, cells in zip(numbers, shaded))
  - No number is unshaded twice in a column:
      all(no_repeats(line, cells) for line, cells in zip(zip(*numbers), zip(*shaded)))
  - No two shaded cells share a side:
      all(not (a and b) for line in shaded + zip(*shaded) for a, b in windows(line, 2))
  - The unshaded cells are connected: connected([[not cell for cell in row] for row in shaded])
draw: [text: numbers, shade: shaded]
