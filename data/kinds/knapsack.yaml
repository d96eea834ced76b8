# Knapsack: take the items of the greatest worth that the sack can hold.
kind: model
parameters:
  weights: {min: 1, shape: [n]}
  worth: {min: 1, shape: [n]}
  capacity: {min: 0}
variables:
  take: {min: 0, max: 1, shape: [n]}
rules:
  - The items taken weigh no more than the capacity:
      sum(w * t for w, t in zip(weights, take)) <= capacity
maximize: sum(v * t for v, t in zip(worth, take))
draw:
  - text: [weights, worth]
  - {text: '["weight", "worth"]', side: left}
  - {shade: [take, take], colour: green, says: The items taken}
