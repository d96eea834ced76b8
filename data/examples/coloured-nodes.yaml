# Cross the grid so that any three nodes in a row along the path have three colours.
kind: maze
name: coloured-nodes
grid: |
  S...
  ....
  ...G
data:
  colour:
    {r1c1: red,   r1c2: green, r1c3: red,   r1c4: green,
     r2c1: green, r2c2: green, r2c3: blue,  r2c4: blue,
     r3c1: blue,  r3c2: red,   r3c3: blue,  r3c4: red}
rules:
  - Any three nodes in a row have three colours:
      all(distinct(colour[n] for n in three) for three in windows(nodes, 3))
draw: [shade: colour]
expect: {cost: 9}
