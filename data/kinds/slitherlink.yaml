# Slitherlink: join the dots into one loop. A number counts the lines around its cell.
kind: model
parameters:
  clues: {min: 0, max: 4, shape: [h, w], blank: true}
variables:
  across: {min: 0, max: 1, shape: [h + 1, w]}
  down: {min: 0, max: 1, shape: [h, w + 1]}
rules:
  - A number counts the lines around its cell:
      all(across[r][c] + across[r + 1][c] + down[r][c] + down[r][c + 1] == clues[r][c]
          for r in range(h) for c in range(w) if clues[r][c] is not None)
  - The lines form one closed loop: loop(across, down)
draw: [{board: clues, style: dots}, text: clues, edges: across, edges: down]
