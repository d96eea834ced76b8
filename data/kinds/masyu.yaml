# Masyu: draw one loop through every pearl, straight through the white and turning on the black.
kind: model
parameters:
  pearls: {choices: [white, black], shape: [h, w], blank: true}
variables:
  across: {min: 0, max: 1, shape: [h, w - 1]}
  down: {min: 0, max: 1, shape: [h - 1, w]}
define:
  east(r, c): 0 <= c < w - 1 and across[r][c]
  south(r, c): 0 <= r < h - 1 and down[r][c]
rules:
  - The loop goes straight through a white pearl, and turns just before or after it:
      all(east(r, c - 1) and east(r, c) and not (east(r, c - 2) and east(r, c + 1))
          or south(r - 1, c) and south(r, c) and not (south(r - 2, c) and south(r + 1, c))
          for r in range(h) for c in range(w) if pearls[r][c] == "white")
  - The loop turns on a black pearl, and goes straight just before and after it:
      all((east(r, c - 2) and east(r, c - 1) or east(r, c) and east(r, c + 1))
          and (south(r - 2, c) and south(r - 1, c) or south(r, c) and south(r + 1, c))
          for r in range(h) for c in range(w) if pearls[r][c] == "black")
  - The lines form one closed loop: loop(across, down)
draw: [circles: pearls, links: across, links: down]
