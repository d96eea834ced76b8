"""Techniques for rules that say more than that some cells differ, whoever wrote them.

No technique knows any rule by name. `reading` cuts the model into *clues*, and a clue reasons from
its *fillings*: the ways to fill its own few cells. Read `clue`, then `deductions` and `what_if`.
"""
