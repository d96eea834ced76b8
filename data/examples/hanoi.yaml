# The Tower of Hanoi: move every disc to the last peg. peg[d] holds disc d, and disc 0 is smallest.
kind: plan
name: hanoi
parameters:
  discs: {min: 1}
state:
  peg: {min: 0, max: 2, shape: [discs], start: 0}
define:
  middle(p): p * (2 * discs + 1) + discs
  level(d): discs - sum(p == peg[d] for p in peg[d + 1:])
actions:
  move:
    for: {disc: range(discs), to: range(3)}
    when: peg[disc] != to and all(peg[d] != peg[disc] and peg[d] != to for d in range(disc))
    set: {"peg[disc]": to}
goal: all(p == 2 for p in peg)
discs: 3
draw:
  - {board: [discs + 1, 6 * discs + 3], style: none}
  - lines: "[[(0, middle(p)), (discs, middle(p))] for p in range(3)]"
  - pieces: range(discs)
    at: "[[(level(d), middle(peg[d]) + x) for x in range(-d, d + 1)] for d in range(discs)]"
    colour: each
