"""Times Pumpkin on the lowered models on standard input. The argument is the limit in seconds."""

import importlib
import json
import sys
import time
from typing import Any

pumpkin: Any = importlib.import_module("pumpkin_solver")
c: Any = importlib.import_module("pumpkin_solver.constraints")
LINEAR = {"<=": c.LessThanOrEquals, "==": c.Equals, "!=": c.NotEquals}


def timed(data: dict[str, Any], seconds: float) -> tuple[bool, float]:
    started, model = time.process_time(), pumpkin.Model()
    tag, x, truths = model.new_constraint_tag(), [], {}
    for index, (low, high, values) in enumerate(data["domains"]):
        if 0 <= low <= high <= 1:
            truths[index] = model.new_boolean_variable()
            truths[~index] = truths[index].negate()
            x.append(model.boolean_as_integer(truths[index]))
            values = [low] if low == high else None
        else:
            x.append(model.new_integer_variable(low, high))
        for hole in set(range(min(low, 0), max(high, 1) + 1)).difference(values) if values else ():
            model.add_constraint(c.NotEquals([x[index]], hole, tag))
    for kind, each in data["constraints"]:
        scope = [x[variable] for variable in each.get("variables", each.get("items", ()))]
        if kind == "Linear":
            terms = [
                term.scaled(weight) for term, weight in zip(scope, each["weights"], strict=True)
            ]
            constraint = LINEAR[each["relation"]](terms, each["bound"], tag)
        elif kind == "Clause":
            constraint = c.Clause([truths[literal] for literal in each["literals"]], tag)
        elif kind == "Element":
            constraint = c.Element(x[each["index"]], scope, x[each["target"]], tag)
        elif kind == "Table":
            constraint = c.Table(scope, each["rows"], tag)
        else:
            constraint = c.AllDifferent(scope, tag)
        if each.get("guard") is None:
            model.add_constraint(constraint)
        else:
            model.add_implication(constraint, truths[each["guard"]])
    if data["minimize"] is None:
        outcome, wanted = model.satisfy(timeout=seconds), "Satisfiable"
    else:
        outcome, wanted = model.optimise(x[data["minimize"]], timeout=seconds), "Optimal"
    assert "Unsatisfiable" not in type(outcome).__name__
    return wanted in type(outcome).__name__, time.process_time() - started


print(json.dumps([timed(data, float(sys.argv[1])) for data in json.load(sys.stdin)]))
