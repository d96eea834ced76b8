"""`kind: plan`: a state, the actions that change it, and a goal."""
