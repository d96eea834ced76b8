# The tank holds 3. A road of type A passes a pump, which fills it; any other road burns 1.
kind: maze
name: fuel
start: home
goal: coast
edges:
  - [home, mill, B]
  - [mill, ford, B]
  - [ford, pass, B]
  - [pass, coast, B]
  - [mill, depot, A, 2]
  - [depot, ford, B]
  - [ford, inn, B]
  - [inn, pass, A, 3]
  - [home, inn, B, 4]
rules:
  - The tank holds 3; an A road fills it, and any other burns 1: >
      all(fuel >= 0 for fuel in
          accumulate(types, lambda f, t: 3 if t == "A" else f - 1, initial=3))
expect: {cost: 6}
