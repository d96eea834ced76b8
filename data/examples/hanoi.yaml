# The Tower of Hanoi: move every disc to the last peg. peg[d] holds disc d, and disc 0 is smallest.
kind: plan
name: hanoi
parameters:
  discs: {min: 1}
state:
  peg: {min: 0, max: 2, shape: [discs], start: 0}
actions:
  move:
    for: {disc: range(discs), to: range(3)}
    when: peg[disc] != to and all(peg[d] != peg[disc] and peg[d] != to for d in range(disc))
    set: {"peg[disc]": to}
goal: all(p == 2 for p in peg)
discs: 3
