# Only the top row matters: a ? is any tile that the goal does not place, or the blank.
kind: sliding
name: top-row
board: [[4, 1, 3], [0, 2, 5]]
goal: 1 2 3/? ? ?
expect: {cost: 3}
