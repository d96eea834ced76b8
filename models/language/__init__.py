"""The rule language: Python expressions that are parsed and interpreted, never executed.

`parse` reads a rule's text. `translate` turns it into constraints, and `evaluate` works it out on a
solution's plain values. Those two share nothing but `parse`, so that each is a check on the other.
"""
