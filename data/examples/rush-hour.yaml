# Rush Hour: slide the cars along their lanes until car 0 reaches the right edge of the 6x6 lot.
kind: plan
name: rush-hour
parameters:
  cars: {min: 0, max: 5, choices: [across, down], shape: [n, 4]}  # way, lane, first cell, size
state:
  at: {min: 0, max: 4, shape: [n], start: "[car[2] for car in cars]"}
define:
  size(i): cars[i][3]
  covers(j, cell): at[j] <= cell < at[j] + size(j)
  blocks(j, i, cell): |  # whether car j stands on this cell of car i's lane
    cars[j][1] == cars[i][1] and covers(j, cell) if cars[j][0] == cars[i][0]
    else cars[j][1] == cell and covers(j, cars[i][1])
  place(i, cell): (cars[i][1], cell) if cars[i][0] == "across" else (cell, cars[i][1])
actions:
  slide:
    for: {i: range(n), to: range(7 - size(i))}
    when: at[i] != to and all(not (blocks(j, i, cell) and min(at[i], to) <= cell < max(at[i], to) + size(i))
                              for j in range(n) if j != i for cell in range(6))
    set: {"at[i]": to}
goal: at[0] == 6 - size(0)
draw: [board: [6, 6], {text: '"→"', at: "[place(0, 6)]"},
       {pieces: range(n), colour: {0: red},
        at: "[[place(i, at[i] + k) for k in range(size(i))] for i in range(n)]"}]
cars: [[across, 2, 0, 2], [down, 2, 1, 2], [down, 4, 0, 3], [across, 0, 1, 2], [across, 3, 2, 3]]
