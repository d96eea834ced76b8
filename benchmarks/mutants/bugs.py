"""The bugs, each a change to one piece of text, with a small puzzle that it should spoil."""

from __future__ import annotations

from typing import Any, NamedTuple

Data = dict[str, Any]


class Bug(NamedTuple):
    file: str
    right: str
    wrong: str
    puzzle: Data

    def __str__(self) -> str:
        return f"{self.file}, {self.wrong!r}"


def model(rule: str = "x != y", **keys: Any) -> Data:
    wide, narrow = {"min": -2, "max": 2}, {"min": 0, "max": 2, "shape": [3]}
    variables = {"x": wide, "y": wide} if "x" in rule.replace("max", "") else {"q": narrow}
    return {"kind": "model", "variables": variables, "rules": [{"require": rule}]} | keys


def wide_model(rule: str) -> Data:
    """Its variables have too many values for a table, so the rule is lowered piece by piece."""
    return model(
        rule,
        variables={
            "x": {"min": -13, "max": 13},
            "y": {"min": -13, "max": 13},
            "z": {"min": 0, "max": 9},
        },
        rules=[{"require": "z == 3 and y == 4"}, {"require": rule}],
    )


def plan(effects: Data, cost: str = "1") -> Data:
    """Get from [0, 1] to [2, 1] by an action with these effects, or by adding 1 at a cost of 3."""
    actions = {
        "act": {"for": {"i": "range(2)"}, "set": effects, "cost": cost},
        "add": {"set": {"a[0]": "a[0] + 1"}, "cost": 3},
    }
    state = {"a": {"min": 0, "max": 2, "shape": [2], "start": [0, 1]}}
    keys = {"state": state, "actions": actions, "goal": "a == [2, 1]"}
    return {"kind": "plan", "rules": [{"max_moves": 3}]} | keys  # free actions need a limit


def bits(rule: str) -> Data:
    """A rule on Booleans is never made a table, so its global constraints are rewritten."""
    return model(rule, variables={"q": {"min": 0, "max": 1, "shape": [3]}})


def maze(*rules: Any) -> Data:
    edges = [
        [1, 2, "A", 1],
        [2, 3, "B", 2],
        [3, 4, "A", 1.5],
        [1, 3, "A", 4],
        [2, 4, "B", 5],
        [1, 4, "B", 9],
    ]
    return {"kind": "maze", "start": 1, "goal": 4, "edges": edges, "rules": list(rules)}


def sliding(*rules: Any, board: str = "0 1/3 2") -> Data:
    return {"kind": "sliding", "board": board, "rules": [*rules, {"max_moves": 4}]}


def sudoku(*rules: Any) -> Data:
    return {"kind": "sudoku", "grid": "1234/..../..../....", "rules": list(rules)}


ZIGZAG = model("all((b - a) * (c - b) < 0 for a, b, c in windows(q, 3))")
RISING = model("all(a < b for a, b in windows(q, 2))")
NAMED = model(
    "q", define={"low(a)": "a < 1"}, rules=[{"low": "q[1]"}, {"require": "q[0] < q[1] + q[2]"}]
)
CALLED = sudoku({"require": "greater(r2c1, r2c2) or renban(r3c1, r4c1)"})
THERMO = sudoku({"thermo": ["r2c1", "r3c1", "r3c2"]})
WEIGHTED = sliding({"weights": {1: 3}})

ALTERNATING = maze({"require": "all(a != b for a, b in windows(types, 2))"}) | {"task": "count"}

BY_FILE: dict[str, list[tuple[str, str, Data]]] = {
    "models/language/translate/folding.py": [
        (
            "self._step(before, letter)",
            "self._step(letter, before)",
            model("reduce(lambda s, a: 2 * s + a, q, 0) == 4"),
        ),
    ],
    "models/language/translate/sorting.py": [
        ("n <= place", "n < place", model("sorted(q)[1] == 2 - q[0]")),
    ],
    "models/language/translate/monitors.py": [
        ("window[len(window) == width :]", "window[: width - 1]", ALTERNATING),
    ],
    "models/language/evaluate/watching.py": [
        ("held[len(ends) :]", "held[: width - 1]", ALTERNATING),
    ],
    "models/language/translate/translator.py": [
        (
            "(earlier, result) if is_or else (result, earlier)",
            "(earlier, result)",
            model("(x and y) == 2"),
        ),
        ("            left = right\n", "", model("0 <= x < y")),
        (
            "choose(test, then, otherwise,",
            "choose(test, otherwise, then,",
            model("(x if y > 0 else 1) == 2"),
        ),
        ("found[index] if", "found[index - 1] if", NAMED),
    ],
    "models/language/translate/operators.py": [
        ("ast.LtE: operator.le", "ast.LtE: operator.lt", model("x <= y")),
        ("2, index + size", "2, index + size - 1", model("[5, 6, 7][x] == 6 + y")),
        ("(first <= i, i < last)", "(first <= i, i <= last)", model("sum(q[:q[0]]) == 2")),
    ],
    "models/language/translate/functions.py": [
        ("length - width + 1,", "length - width,", ZIGZAG),
        ("(first, *others), -1,", "(first, *others), 1,", model("min(q) == 0")),
        ("constant(start))", "0)", model("sum(i * a for i, a in enumerate(q, 1)) == 4")),
    ],
    "models/language/translate/stamping.py": [
        (
            "constraint.relation, constraint.bound)",
            "constraint.relation, constraint.bound + 1)",
            THERMO,
        ),
    ],
    "models/language/evaluate/evaluator.py": [
        ("            left = right\n", "", model("0 <= x < y")),
        ("isinstance(node.op, ast.Or)", "isinstance(node.op, ast.And)", model("x > 0 or y > 0")),
        ("value[int(index)]", "value[int(index) - 1]", NAMED),
    ],
    "models/language/evaluate/operators.py": [
        ("ast.Mod: operator.mod", "ast.Mod: lambda a, b: abs(a) % b", model("x % 3 == y")),
        ("return base**exponent", "return base**exponent + 1", model(maximize="x ** 2 + y")),
    ],
    "models/language/evaluate/functions.py": [
        ("len(items) + 1)", "len(items))", RISING),
        ("== len(items)", ">= len(items) - 1", model("distinct(q)")),
    ],
    "models/core/expressions.py": [
        ("_at_most(self, other, 1)", "_at_most(self, other, 0)", RISING),
        (
            "_at_most(0, condition.args[0], 1)",
            "_at_most(0, condition.args[0], 0)",
            model("not x < y"),
        ),
    ],
    "models/core/flattener.py": [
        (".op], -constant", ".op], constant", model("x + y <= 1")),
        ("self.variable(-args[0])", "self.variable(args[0])", wide_model("abs(x + y + z) == 2")),
    ],
    "models/core/tabulation.py": [
        ("np.remainder", "np.fmod", model("x % 3 == y")),
    ],
    "models/core/constraints/product.py": [
        ('"==", -low)', '"==", 1 - low)', wide_model("x * y + z == 11")),
    ],
    "models/core/constraints/maximum.py": [
        ("out.post(Clause(reaches))", "pass", wide_model("max(x, y, z) == 6")),
    ],
    "models/core/constraints/forest.py": [
        (
            '"<=", -1, guard=pick',
            '"<=", -2, guard=pick',
            bits("connected([[1, q[0], 1, 1], [1, q[1], 1, 1]])"),
        ),
    ],
    "models/core/constraints/reach.py": [
        (
            "steps - 1) >= 0",
            "steps - 1) > 0",
            model("group_size([q])[0][0] == 3"),
        ),
    ],
    "models/core/constraints/runs.py": [
        ("[-2:]", "[-1:]", bits("runs(q) == [2]")),
    ],
    "models/language/evaluate/globals.py": [
        ("one[1] <= other[0]", "one[1] < other[0]", model("no_overlap(q, [1, 1, 1])")),
    ],
    "models/core/dfa.py": [
        ("ends[least:]", "ends[least + 1 :]", maze({"order": "A B? A"})),
        ("last if least else entry", "last", maze({"order": "A* B"})),
        ("ring if cycle.starts_anywhere else ring[:1]", "ring", maze({"cycle": ["A", "B"]})),
        (" and edge_type not in avoided", "", maze({"avoid": ["B"]})),
    ],
    "models/core/path.py": [
        ("self.length <= max_length", "self.length < max_length", maze({"max_length": 2})),
        ("types[edge] == wanted", "types[edge] != wanted", maze({"require": "uses('A') == 2"})),
    ],
    "models/maze/model.py": [
        ("kind=terms.path", "kind='simple'", maze({"path": "walk"}, {"max_length": 3})),
        ("blocked=maze.blocked", "blocked=()", maze() | {"blocked": [2]}),
    ],
    "models/maze/rules/nodes.py": [
        (
            "path.before(self.key, self.door)",
            "path.before(self.door, self.key)",
            maze({"before": [2, 3]}),
        ),
        ("self.key not in nodes[:", "self.key in nodes[:", maze({"before": [2, 3]})),
    ],
    "models/maze/derivatives.py": [
        ("if least == 0:", "if least <= 1:", maze({"order": "A+ B"})),
    ],
    "models/maze/verify.py": [
        (
            '"length": len(route.edges)',
            '"length": len(route.nodes)',
            maze({"require": "length == 2"}),
        ),
        ('for edge in solution["edges"]))', 'for edge in solution["edges"][1:]))', maze()),
    ],
    "models/sudoku/grids.py": [
        ("(top + r) * size + left + c for", "(top + r) * size + left // 2 + 2 * c for", sudoku()),
        ("size + c + right)", "size + c)", sudoku("anti_knight")),
    ],
    "models/sudoku/rules/geometry.py": [
        ("(c - 1) // width + 1", "(c - 1) % width + 1", sudoku()),
    ],
    "models/sudoku/model.py": [
        (
            "digit[cell] == given",
            "digit[cell] >= given",
            sudoku() | {"grid": "12.4/.1../..../...."},
        ),
    ],
    "models/sudoku/verify.py": [
        (
            "cell(r, c) for r in numbers",
            "cell(c, r) for r in numbers",
            sudoku({"require": "col(1)[1] == 3"}),
        ),
    ],
    "models/sudoku/rules/calls.py": [
        ('"a": cells[0], "b": cells[1]', '"a": cells[1], "b": cells[0]', CALLED),
    ],
    "models/sudoku/rules/checked_calls.py": [
        ("tuple(range(len(held)))", "tuple(range(len(held)))[::-1]", CALLED),
    ],
    "models/sudoku/tuned/implied.py": [
        (
            "houses, sum(digits),",
            "houses, sum(range(len(digits) + 1)),",
            sudoku({"cage": {"cells": ["r2c1", "r2c2", "r2c3"], "sum": 5}})
            | {"grid": "0123/..../..../....", "digits": {"min": 0, "max": 3}},
        ),
    ],
    "models/sudoku/rules/arguments.py": [
        (
            "step = -1 if",
            "step = 1 if",
            sudoku({"skyscraper": {"line": "r2", "clue": 2, "from_end": True}}),
        ),
    ],
    "data/rules/sudoku.yaml": [
        (
            "all(a < b for a, b in windows(cells, 2))",
            "all(a <= b for a, b in windows(cells, 2))",
            sudoku({"thermo": ["r2c1", "r3c2"]}),
        ),
        (
            "held[1] - held[0] >= 1\n\nslow",
            "held[1] - held[0] > 1\n\nslow",
            sudoku({"thermo": ["r3c1", "r2c1"]}),
        ),
        (
            "and (not has_total or sum(cells) == total)",
            "and (not has_total or sum(cells) <= total)",
            sudoku({"cage": {"cells": ["r3c1", "r3c2"], "sum": 5}}),
        ),
        ("over: apart(1, 2)", "over: apart(1, 3)", sudoku("anti_knight")),
    ],
    "models/sliding/model.py": [
        ("board[move.start] == BLANK, *not_yet", "board[move.start] != BLANK, *not_yet", sliding()),
    ],
    "models/core/plan.py": [
        ("self._require(flag, self.at(step, action.when), label)", "pass", sliding()),
    ],
    "models/directions.py": [
        ('"L": (0, -1), "R": (0, 1)', '"L": (0, 1), "R": (0, -1)', sliding()),
    ],
    "models/sliding/rules/torus.py": [
        ("column % puzzle.width", "column", sliding("torus", board="0 2 1")),
    ],
    "models/sliding/rules/multi_tile.py": [
        ("groupby(replay.letters)", "replay.letters", sliding("multi_tile", board="0 1 2")),
    ],
    "models/plan/model.py": [
        ("for each in (place, place - length)", "for each in (place,)", plan({"a[i - 2]": 2})),
        ("value == earlier", "True", plan({"a[0]": 0, "a[i]": 2})),
    ],
    "models/plan/verify.py": [
        ("in written[:-1]:", "in written[:0]:", plan({"a[0]": 0, "a[i]": 2})),
        ("or price < 0:", "or price < 1:", plan({"a[0]": 2}, cost="i")),
    ],
    "models/sliding/rules/weights.py": [
        ("weights.get(tile, 1) - 1 for", "weights.get(tile, 1) for", WEIGHTED),
    ],
    "models/sliding/verify.py": [
        (
            "Counter(replay.tiles)",
            "Counter(replay.tiles[1:])",
            sliding({"require": "moved(1) == 1"}),
        ),
    ],
}
BUGS = [Bug(file, *change) for file, changes in BY_FILE.items() for change in changes]
