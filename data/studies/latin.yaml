title: Three encodings of the Latin square
description: >
  A Latin square with holes is declared once, with an all-different constraint for each line. It can
  also be encoded by inequalities between pairs, or by Booleans that say where each number is. Three
  solvers count the completions under each. Is one encoding the best for all of them?
puzzles:
  - section: Latin squares of order 9
    generate: latin/holes.py:with_holes
    parameters: {order: 9, holes: [39, 43, 47]}
    count: 3
solvers:
  - {solver: cpsat, model: [latin/square.yaml, latin/pairwise.yaml, latin/booleans.yaml]}
  - {solver: lcg, model: [latin/square.yaml, latin/pairwise.yaml, latin/booleans.yaml]}
  - name: gecode
    solver: minizinc,solver=gecode
    model: [latin/square.yaml, latin/pairwise.yaml, latin/booleans.yaml]
task: count
metrics: [nodes]
cpu_limit: 10
